import { comparisonsOf } from '../../metrics/paired-tests';
import type { ModelId } from '../../models/identity';
import type { Plan } from '../../plan/plan';
import { classCounts } from '../../prepare/row-sets';
import { mostTerms } from '../../prepare/terms';
import { relevantFirst } from '../../resample/relevant-first';
import type { Resampling } from '../../resample/resampling';
import { percent } from '../../text/format';
import { counted, listed, shortened } from '../../text/wording';
import type { Report } from '../report';
import { MANY_TERMS } from '../summary-tables';
import type { Entry } from './analysis';
import { baselineOf } from './baseline';
import { cellNotesFor } from './cell-notes';
import { choiceOf } from './choice';
import { dataNotes, modelNotes } from './notes';
import { orderNotes } from './order-note';

function validationLabel({ validation, rows }: Plan, { folds: { count: folds }, scored }: Resampling): string {
  switch (validation.method) {
    case 'cv':
      return `${folds}-fold CV`;
    case 'holdout':
      return `${Number((100 * validation.testFraction).toFixed(1))}% holdout`;
    case 'time':
      return `tested on the ${validation.orderedBy ? 'latest' : 'last'} ${percent(scored.length / rows.length)}${validation.orderedBy ? ` by ${validation.orderedBy}` : ' of the file'}`;
    case 'split':
      if ('where' in validation) return `tested on ${shortened(validation.where.text)}`;
      return `tested on ${validation.column} = ${listed(validation.values.map(shortened), 3)}`;
    case 'groups':
      return `${folds}-fold CV by ${validation.column}`;
    case 'file':
      return `tested on ${validation.file}`;
    case 'loo':
      return 'leave-one-out';
    case 'training':
      return 'training error';
  }
}

function testFileCounts({ validation, rowsRead }: Plan, { scored }: Resampling) {
  if (validation.method !== 'file') return undefined;
  return { testFile: validation.file, testRows: scored.length, testRowsRead: rowsRead - validation.firstTestRow };
}

function keptTogether({ validation }: Plan): string | undefined {
  if (!('together' in validation) || !validation.together) return undefined;
  const { subjects, copies } = validation.together;
  const names = subjects.map(({ name }) => name);
  const kinds = names.length > 0 ? [`rows of each ${listed(names, 2)}`] : [];
  return `${listed(copies ? ['copies', ...kinds] : kinds)} kept together`;
}

function aucLabel({ folds, rankedFolds }: Resampling, used: number): string {
  if (rankedFolds !== folds) return `mean of a separate ${rankedFolds.count}-fold CV`;
  if (folds.count === 1) return folds.inSample ? 'on the training rows' : 'on the test rows';
  return used === folds.count ? `mean of ${used} folds` : `mean of the ${counted(used, 'fold')} with two classes`;
}

function relevanceOrder(resampling: Resampling): number[] | undefined {
  return mostTerms(resampling.dataset.features) > MANY_TERMS ? relevantFirst(resampling) : undefined;
}

export function reportOf(plan: Plan, resampling: Resampling, entries: Entry[], pending: ModelId[]): Report {
  const { classes, positive, threshold, y } = plan;
  const contenders = entries.flatMap(({ report: { name }, thresholded }) =>
    thresholded
      ? {
          name,
          auc: thresholded.resampled.results.auc,
          isRight: (row: number) => thresholded.heldOut.predicted(row) === y[row],
        }
      : [],
  );
  const comparisons = comparisonsOf(contenders, resampling.scored);
  const baseline = resampling.cache.of(baselineOf, () => baselineOf(plan, resampling));
  const models = entries.map(({ report }) => report);
  return {
    version: 1,
    data: {
      file: plan.file,
      rowsRead: plan.rowsRead,
      rowsUsed: plan.rows.length,
      filter: plan.filter && { formula: plan.filter.text, rowsLeftOut: plan.filter.dropped },
      ...testFileCounts(plan, resampling),
      response: plan.response,
      classes,
      classCounts: resampling.cache.of(classCounts, () => classCounts(plan, plan.rows)),
      positive: positive === null ? null : classes[positive],
      features: plan.features.map(({ name, type }) => ({ name, type })),
      byRelevance: relevanceOrder(resampling),
      terms: plan.design?.terms.map((term) => term.map((v) => plan.design!.variables[v].name).join(':')),
      reading: plan.reading,
    },
    validation: {
      method: plan.validation.method,
      label: validationLabel(plan, resampling),
      keptTogether: keptTogether(plan),
      folds: resampling.folds.count,
      rowsScored: resampling.scored.length,
      rowsTrained: resampling.trained.length,
      aucLabel: aucLabel(resampling, contenders.at(0)?.auc?.folds.length ?? resampling.folds.count),
      separateCurves: resampling.rankedFolds !== resampling.folds,
    },
    thresholdRule: typeof threshold === 'number' ? undefined : threshold,
    baseline,
    notes: [
      ...orderNotes(models),
      ...cellNotesFor(
        models.map(({ name }) => name),
        plan,
        [...plan.notes, ...dataNotes(resampling)],
      ),
      ...modelNotes(plan, entries, baseline),
    ],
    models,
    comparisons,
    ...(pending.length > 0
      ? { pending }
      : { choice: choiceOf(models, comparisons, resampling.folds.inSample === true) }),
  };
}
