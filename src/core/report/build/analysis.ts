import { MODEL_TITLES, type ModelName } from '../../models/registry';
import type { Plan } from '../../plan/plan';
import type { Folds } from '../../prepare/row-sets';
import { Fault } from '../../problem';
import type { Resampling } from '../../resample/resampling';
import { withThresholds, type ThresholdedFit } from '../../resample/thresholded-fit';
import { paced, type TaskContext } from '../../task-context';
import { BY_SIMPLICITY } from '../choice';
import type { ModelReport, Report } from '../report';
import { reportOf } from './assemble';
import { dominantNotes } from './dominant';
import { modelReport } from './model-report';

/** A report, with the rows and the live models behind it. */
export interface Analysis {
  plan: Plan;
  resampling: Resampling;
  folds: Folds;
  report: Report;
  /** Throws the fault of a model that failed. */
  thresholded(model: ModelName): ThresholdedFit;
}

/** One model's part in an analysis. */
export interface Entry {
  report: ModelReport;
  thresholded?: ThresholdedFit;
}

async function entryOf(plan: Plan, resampling: Resampling, name: ModelName, context: TaskContext): Promise<Entry> {
  const spec = { name, options: plan.options[name] };
  try {
    const resampled =
      resampling.known(spec) ?? (await resampling.fit(spec, paced(context, `Fitting ${MODEL_TITLES[name]}`)));
    const { threshold } = plan;
    const tuning = paced(context, `Choosing ${MODEL_TITLES[name]}'s threshold`);
    const thresholded = withThresholds(
      resampling,
      resampled,
      typeof threshold === 'number' ? threshold : await resampling.tune(resampled, threshold, tuning),
    );
    return { thresholded, report: modelReport(plan, thresholded) };
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    return { report: { name, status: 'failed', error: error.message, fixes: error.problem.fixes } };
  }
}

/**
 * Yields the analysis so far each time a model is done. The simplest, which are also the quickest, come first. One
 * model's fault leaves the others' results.
 */
export async function* analyses(
  plan: Plan,
  resampling: Resampling,
  models: ModelName[],
  context: TaskContext,
): AsyncGenerator<Analysis> {
  const done = new Map<ModelName, Entry>();
  for (const name of BY_SIMPLICITY.filter((model) => models.includes(model))) {
    done.set(name, await entryOf(plan, resampling, name, context));
    const entries = models.flatMap((model) => done.get(model) ?? []);
    const pending = models.filter((model) => !done.has(model));
    const report = reportOf(plan, resampling, entries);
    // The first model alone is asked, so that the note costs little and stays as it is when the others arrive.
    const first = [...done.values()].find(({ thresholded }) => thresholded)?.thresholded;
    const checking = paced(context, 'Checking the columns');
    if (first) report.notes.push(...(await dominantNotes(plan, plan.excluded, resampling, first, checking)));
    yield {
      plan,
      resampling,
      folds: resampling.folds,
      report: { ...report, ...(pending.length > 0 && { pending }) },
      thresholded(model) {
        const entry = entries.find(({ report }) => report.name === model);
        if (entry?.thresholded) return entry.thresholded;
        throw new Fault(
          entry?.report.status === 'failed' ? entry.report.error : `${MODEL_TITLES[model]} is not fitted yet.`,
        );
      },
    };
  }
}
