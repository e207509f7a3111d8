import { range } from '../math/vector';
import { modelOf } from '../models/registry';
import { place } from '../models/scores';
import { narrowed } from '../terms/moments';
import { stretch, type Pulse } from '../watch';
import { aucOf, type Auc } from './auc';
import { momentsOutside, type FoldMoments } from './fold-moments';
import { holdsTwoClasses, splitRows } from './folds';
import { scorerOf, trainingOn } from './study';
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
export function refitAuc({ folds, recipe, settings, ...whole }: Refit, kept: number[], pulse: Pulse): Auc | undefined {
  const study = { ...whole.study, features: kept.map((feature) => whole.study.features[feature]) };
  const moments = whole.moments && momentsOn(whole.moments, kept);
  const model = modelOf(recipe);
  const ranks = new Float64Array(study.y.length * study.classes.length);
  for (let fold = 0; fold < folds.count; fold++) {
    const beat = stretch(pulse, fold / folds.count, (fold + 1) / folds.count);
    const { train, test } = splitRows(folds, study.rows, fold);
    // With nothing to learn from, the fold's rows all tie.
    if (kept.length === 0 || test.length === 0 || !holdsTwoClasses(study, train)) continue;
    const training = trainingOn(study, train, moments && momentsOutside(study, folds, moments, fold));
    const options = settings ? model.settled(recipe.options, settings[fold], train.length) : recipe.options;
    const fit = model.fit(training, options, stretch(beat, 0, 0.5));
    const score = scorerOf(study, recipe, fit, training);
    place(score({ features: study.features, rows: test }, stretch(beat, 0.5, 1)).ranks, test, ranks);
  }
  return aucOf(study, folds, ranks, () => pulse(1), true);
}
