import { classCounts } from '../evaluate/folds';
import { comparisonsOf } from '../evaluate/paired-tests';
import type { Plan } from '../plan/plan';
import type { Report } from '../report/report';
import { counted, listed } from '../wording';
import type { Entry } from './analysis';
import { baselineOf } from './baseline';
import { choiceOf } from './choice';
import { dataNotes, modelNotes } from './notes';
import type { Trial } from './trial';

function validationLabel({ validation }: Plan, folds: number): string {
  switch (validation.method) {
    case 'cv':
      return `${folds}-fold CV`;
    case 'holdout':
      return `${Number((100 * validation.testFraction).toFixed(1))}% holdout`;
    case 'split':
      return `tested on ${validation.column} = ${listed(validation.values, 3)}`;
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

function aucLabel({ folds, rankedFolds }: Trial, used: number): string {
  if (rankedFolds !== folds) return `mean of a separate ${rankedFolds.count}-fold CV`;
  if (folds.count === 1) return folds.inSample ? 'on the training rows' : 'on the test rows';
  return used === folds.count ? `mean of ${used} folds` : `mean of the ${counted(used, 'fold')} with two classes`;
}

export function reportOf(plan: Plan, trial: Trial, entries: Entry[]): Report {
  const { classes, positive, threshold, y } = plan;
  const runs = entries.flatMap(({ run }) => run ?? []);
  const contenders = runs.map(({ outcome, heldOut }) => ({
    name: outcome.setup.recipe.name,
    auc: outcome.results.auc,
    isRight: (row: number) => heldOut.predicted(row) === y[row],
  }));
  const comparisons = comparisonsOf(contenders, trial.scored);
  const baseline = baselineOf(plan, trial);
  const models = entries.map(({ report }) => report);
  return {
    version: 1,
    data: {
      file: plan.file,
      rowsRead: plan.rowsRead,
      rowsUsed: plan.rows.length,
      response: plan.response,
      classes,
      classCounts: classCounts(plan, plan.rows),
      positive: positive === null ? null : classes[positive],
      features: plan.features.map(({ name, type }) => ({ name, type })),
      reading: plan.reading,
    },
    validation: {
      method: plan.validation.method,
      label: validationLabel(plan, trial.folds.count),
      folds: trial.folds.count,
      rowsScored: trial.scored.length,
      rowsTrained: trial.trained.length,
      aucLabel: aucLabel(trial, contenders.at(0)?.auc?.folds.length ?? trial.folds.count),
      separateCurves: trial.rankedFolds !== trial.folds,
    },
    thresholdRule: typeof threshold === 'number' ? undefined : threshold,
    baseline,
    notes: [...plan.notes, ...dataNotes(trial), ...modelNotes(plan, entries, baseline)],
    models,
    comparisons,
    choice: choiceOf(models, comparisons, trial.folds.inSample === true),
  };
}
