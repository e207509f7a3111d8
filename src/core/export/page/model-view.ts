import { answer } from '../../explain/answers';
import { diagnosticsOf } from '../../models/registry';
import type { Analysis } from '../../report/build/analysis';
import type { Snapshot } from '../../report/questions';
import type { RegionsChoice } from '../../report/regions';
import type { FittedReport } from '../../report/report';
import { subProgress, type Checkpoint } from '../../task-context';

const ERRORS_PER_CELL = 25;

/** All that an HTML report shows of one model beyond the report. Without `withRows` it holds no row of the table. */
export async function viewOf(
  analysis: Analysis,
  { name: model, confusion, fit }: FittedReport,
  withRows: boolean,
  checkpoint: Checkpoint,
  regions?: RegionsChoice,
) {
  const view: Snapshot['views'][number] = {
    model,
    regions: await answer(analysis, { ...regions, topic: 'regions', model }, () => checkpoint(0)),
    importance: await answer(analysis, { topic: 'importance', model }, subProgress(checkpoint, 0, 0.7)),
    effects: await answer(analysis, { topic: 'effects', model }, subProgress(checkpoint, 0.7, 1)),
  };
  const { projection, tuningCurve } = diagnosticsOf(fit);
  if (projection) view.projection = await answer(analysis, { topic: 'projection', model }, checkpoint);
  if (tuningCurve) view.tuningCurve = await answer(analysis, { topic: 'tuningCurve', model }, checkpoint);
  if (!withRows) {
    view.regions.points.rows = [];
    if (view.projection && 'points' in view.projection) view.projection.points.rows = [];
    return view;
  }
  view.errors = [];
  for (const [truth, counts] of confusion.entries()) {
    for (const [predicted, count] of counts.entries()) {
      if (truth === predicted || count === 0) continue;
      const rows = await answer(
        analysis,
        { topic: 'cellRows', model, truth, predicted, limit: ERRORS_PER_CELL },
        checkpoint,
      );
      view.errors.push({ truth, predicted, rows });
    }
  }
  return view;
}
