import { range } from '../math/vector';
import { aucOf, type Auc } from '../metrics/auc';
import { place } from '../metrics/scores';
import { fitterOf } from '../models/fitters';
import type { Tuning } from '../models/model';
import { predict } from '../predict/fitted-model';
import { designOn } from '../prepare/expansion';
import { narrowed } from '../prepare/moments';
import { holdsTwoClasses, splitRows } from '../prepare/row-sets';
import { subProgress, type Checkpoint } from '../task-context';
import { modelFrom, trainingOn } from './dataset';
import { momentsOutside, type FoldMoments } from './fold-moments';
import type { Setup } from './setup';

export interface Refit extends Setup {
  /** What each fold's fit tuned. Without these, each fit follows the spec's options. */
  tunings?: Tuning[];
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

/** The held-out AUC of a model that is fitted on each fold with only the features `kept`, which ascend, and their terms. */
export function refitAuc(
  { folds, spec, tunings, ...whole }: Refit,
  kept: number[],
  checkpoint: Checkpoint,
): Auc | undefined {
  const features = kept.map((feature) => whole.dataset.features[feature]);
  const dataset = {
    ...whole.dataset,
    features,
    design: whole.dataset.design && designOn(whole.dataset.design, features),
  };
  const isEmpty = kept.length === 0 || (whole.dataset.design && !dataset.design);
  const moments = whole.moments && momentsOn(whole.moments, kept);
  const fitter = fitterOf(spec);
  const ranks = new Float64Array(dataset.y.length * dataset.classes.length);
  for (let fold = 0; fold < folds.count; fold++) {
    const subCheckpoint = subProgress(checkpoint, fold / folds.count, (fold + 1) / folds.count);
    const { train, test } = splitRows(folds, dataset.rows, fold);
    // With nothing to learn from, the fold's rows all tie.
    if (isEmpty || test.length === 0 || !holdsTwoClasses(dataset, train)) continue;
    const training = trainingOn(dataset, train, moments && momentsOutside(dataset, folds, moments, fold));
    const options = tunings ? fitter.settled(spec.options, tunings[fold], train.length) : spec.options;
    const fit = fitter.fit(training, options, subProgress(subCheckpoint, 0, 0.5));
    const scoring = subProgress(subCheckpoint, 0.5, 1);
    const model = modelFrom(dataset, spec, fit, training, scoring);
    place(predict(model, { features: dataset.features, rows: test }, scoring).ranks, test, ranks);
  }
  return aucOf(dataset, folds, ranks, () => checkpoint(1), true);
}
