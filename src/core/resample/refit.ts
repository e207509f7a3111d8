import { range } from '../math/vector';
import { aucOf, type Auc } from '../metrics/auc';
import { place } from '../metrics/scores';
import { modelOf } from '../models/fitters';
import { narrowed } from '../prepare/moments';
import { holdsTwoClasses, splitRows } from '../prepare/row-sets';
import { subProgress, type Checkpoint } from '../task-context';
import { scorerOf, trainingOn } from './dataset';
import { momentsOutside, type FoldMoments } from './fold-moments';
import type { Setup } from './tasks';

export interface Refit extends Setup {
  /** Each fold's penalty, regularization or k. Without them, each fit follows the recipe. */
  settings?: number[];
}

/** The moments of some features alone, with no new pass over the rows. */
function momentsOn({ terms, parts, incomplete }: FoldMoments, kept: number[]): FoldMoments {
  const places = range(terms.list.length).filter((j) => kept.includes(terms.list[j].feature));
  return {
    terms: {
      codings: kept.map((feature) => terms.codings[feature]),
      list: places.map((j) => ({ ...terms.list[j], feature: kept.indexOf(terms.list[j].feature) })),
    },
    parts: parts.map((byClass) => byClass.map((moments) => narrowed(moments, places))),
    incomplete,
  };
}

/** The held-out AUC of a model that is fitted on each fold with only the features `kept`, which ascend. */
export function refitAuc(
  { folds, spec, settings, ...whole }: Refit,
  kept: number[],
  checkpoint: Checkpoint,
): Auc | undefined {
  const dataset = { ...whole.dataset, features: kept.map((feature) => whole.dataset.features[feature]) };
  const moments = whole.moments && momentsOn(whole.moments, kept);
  const model = modelOf(spec);
  const ranks = new Float64Array(dataset.y.length * dataset.classes.length);
  for (let fold = 0; fold < folds.count; fold++) {
    const subCheckpoint = subProgress(checkpoint, fold / folds.count, (fold + 1) / folds.count);
    const { train, test } = splitRows(folds, dataset.rows, fold);
    // With nothing to learn from, the fold's rows all tie.
    if (kept.length === 0 || test.length === 0 || !holdsTwoClasses(dataset, train)) continue;
    const training = trainingOn(dataset, train, moments && momentsOutside(dataset, folds, moments, fold));
    const options = settings ? model.settled(spec.options, settings[fold], train.length) : spec.options;
    const fit = model.fit(training, options, subProgress(subCheckpoint, 0, 0.5));
    const score = scorerOf(dataset, spec, fit, training);
    place(score({ features: dataset.features, rows: test }, subProgress(subCheckpoint, 0.5, 1)).ranks, test, ranks);
  }
  return aucOf(dataset, folds, ranks, () => checkpoint(1), true);
}
