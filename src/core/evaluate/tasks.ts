import { neighbourCurve, type KnnFit } from '../models/knn/knn';
import type { Fit } from '../models/model';
import { modelOf, type Recipe } from '../models/registry';
import type { Scores } from '../models/scores';
import type { ThresholdRule } from '../plan/plan';
import { classMoments } from '../terms/moments';
import type { Rows, Terms } from '../terms/terms';
import { stretch, type Pulse } from '../watch';
import { momentsOutside, type FoldMoments } from './fold-moments';
import { splitRows, type Folds } from './folds';
import { shuffleLosses, type Shuffle } from './importance';
import { scorerOf, trainingOn, type Study } from './study';
import { tuneThreshold } from './threshold-rule';

// The pieces of work that any thread can do. Inputs and outputs are plain data; big outputs go to shared memory.

/** A model, and the folds that it is fitted on. */
export interface Setup {
  study: Study;
  folds: Folds;
  recipe: Recipe;
  moments?: FoldMoments;
}

/** With one split, the model that is shown is that split's. Otherwise it is fitted on all rows. */
export function shownRows({ study, folds }: Pick<Setup, 'study' | 'folds'>): Int32Array {
  return folds.count === 1 ? splitRows(folds, study.rows, 0).train : study.rows;
}

function trainingFor({ study, folds, moments }: Setup, rows: Int32Array, fold: number | null) {
  return trainingOn(study, rows, moments && momentsOutside(study, folds, moments, fold));
}

export function shownScorer(setup: Setup & { shown: Fit }) {
  return scorerOf(setup.study, setup.recipe, setup.shown, trainingOn(setup.study, shownRows(setup)));
}

/** With a `setting`, repeats an earlier fit of this fold without tuning it again. */
function fitFold(setup: Setup & { shown: Fit }, fold: number, pulse: Pulse, setting?: number) {
  const { study, folds, recipe, shown } = setup;
  const { train, test } = splitRows(folds, study.rows, fold);
  const training = trainingFor(setup, train, fold);
  const model = modelOf(recipe);
  const options = setting === undefined ? recipe.options : model.settled(recipe.options, setting, train.length);
  const fit = folds.count === 1 ? shown : model.fit(training, options, pulse, { fit: shown, others: test });
  return { fit, test, score: scorerOf(study, recipe, fit, training) };
}

/** Copies the scores of some rows to their places among all. */
function place(scores: Scores, rows: Int32Array, classes: number, out: Scores): void {
  for (let i = 0; i < rows.length; i++) {
    for (let k = 0; k < classes; k++) {
      out.probabilities[rows[i] * classes + k] = scores.probabilities[i * classes + k];
      out.ranks[rows[i] * classes + k] = scores.ranks[i * classes + k];
    }
  }
}

export const TASKS = {
  foldMoments(input: { study: Study; folds: Folds; terms: Terms; complete: Int32Array }, fold: number, pulse: Pulse) {
    const rows = splitRows(input.folds, input.complete, fold).test;
    return classMoments(input.terms, { ...input.study, rows }, pulse);
  },

  fitShown(setup: Setup, _index: number, pulse: Pulse) {
    const model = modelOf(setup.recipe);
    const training = trainingFor(setup, shownRows(setup), null);
    const fit = model.fit(training, setup.recipe.options, pulse);
    return { fit, ...model.describe(fit, training, setup.recipe.options, stretch(pulse, 1, 1)) };
  },

  /** `fitShare` is how much of a fold's time goes to fitting it. */
  holdOut(input: Setup & { shown: Fit; out: Scores; fitShare: number }, fold: number, pulse: Pulse): Fit {
    const { study, fitShare } = input;
    const { fit, test, score } = fitFold(input, fold, stretch(pulse, 0, fitShare));
    const scores = score({ features: study.features, rows: test }, stretch(pulse, fitShare, 1));
    place(scores, test, study.classes.length, input.out);
    return { setting: fit.setting, remarks: fit.remarks };
  },

  /** Scores one of `parts` equal stretches of the rows with the shown model. */
  score(input: Setup & { shown: Fit; sample: Rows; parts: number; out: Scores }, part: number, pulse: Pulse) {
    const { features, rows: all } = input.sample;
    const rows = all.subarray(
      Math.floor((all.length * part) / input.parts),
      Math.floor((all.length * (part + 1)) / input.parts),
    );
    place(shownScorer(input)({ features, rows }, pulse), rows, input.study.classes.length, input.out);
  },

  /** A null `fold` is the shown model's training rows. */
  tuneThreshold(
    input: Setup & { rule: ThresholdRule; fits: { fold: number | null; setting: number }[] },
    index: number,
    pulse: Pulse,
  ) {
    const { study, folds, recipe, rule } = input;
    const { fold, setting } = input.fits[index];
    const rows = fold === null ? shownRows(input) : splitRows(folds, study.rows, fold).train;
    return tuneThreshold(study, rows, recipe, setting, rule, pulse);
  },

  shuffleColumns(input: Setup & { shown: Fit; settings: number[]; shuffle: Shuffle }, fold: number, pulse: Pulse) {
    const { rows, donors } = input.shuffle;
    const own = (_: number, i: number) => input.folds.of[rows[i]] === fold;
    const shuffle = { ...input.shuffle, rows: rows.filter(own), donors: donors.filter(own) };
    if (shuffle.rows.length === 0) return undefined;
    const { score } = fitFold(input, fold, stretch(pulse, 0, 0.2), input.settings[fold]);
    return shuffleLosses(input.study, score, shuffle, stretch(pulse, 0.2, 1));
  },

  neighbourCurve(input: Setup & { shown: KnnFit }, _index: number, pulse: Pulse) {
    return neighbourCurve(input.shown, trainingOn(input.study, shownRows(input)), pulse);
  },
};
