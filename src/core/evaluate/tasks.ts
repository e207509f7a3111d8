import { neighbourCurve, type KnnFit } from '../models/knn/knn';
import type { Fit } from '../models/model';
import { modelOf, type Recipe } from '../models/registry';
import { place, type Scores } from '../models/scores';
import type { ThresholdRule } from '../plan/plan';
import { classMoments, mergedByClass, type Moments } from '../terms/moments';
import type { Rows, Terms } from '../terms/terms';
import { stretch, type Pulse } from '../watch';
import { aucOf } from './auc';
import { momentsOutside, type FoldMoments } from './fold-moments';
import { rowsByFold, splitRows, type Folds } from './folds';
import { refitAuc, type Refit } from './refit';
import { pooledResults, type HeldOut } from './score-metrics';
import { shuffledRanks, type Shuffle } from './shuffle';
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

let room = new Int32Array(0);

/** With a `setting`, repeats an earlier fit without tuning it again. Its rows last until this thread's next fold. */
function fitFold(setup: Setup & { shown: Fit }, fold: number, pulse: Pulse, setting?: number) {
  const { study, folds, recipe, shown } = setup;
  if (room.length < 2 * study.rows.length) room = new Int32Array(2 * study.rows.length);
  const { train, test } = splitRows(folds, study.rows, fold, room);
  const training = trainingFor(setup, train, fold);
  const model = modelOf(recipe);
  const options = setting === undefined ? recipe.options : model.settled(recipe.options, setting, train.length);
  const fit = folds.count === 1 ? shown : model.fit(training, options, pulse, { fit: shown, others: test });
  return { fit, test, present: training.present, score: scorerOf(study, recipe, fit, training) };
}

/** Visits each fold's rows in each stretch of one part. */
function eachFoldIn(
  stretches: Int32Array[],
  folds: Folds,
  pulse: Pulse,
  visit: (rows: Int32Array, fold: number, beat: Pulse) => void,
) {
  stretches.forEach((rows, i) => {
    const beat = () => pulse(i / stretches.length);
    rowsByFold(folds, rows).forEach((own, fold) => visit(own, fold, beat));
  });
}

function placeScores({ probabilities, ranks }: Scores, rows: Int32Array, out: Scores): void {
  place(probabilities, rows, out.probabilities);
  place(ranks, rows, out.ranks);
}

export const TASKS = {
  /** The moments of one part of the rows: [fold][class]. */
  foldMoments(input: { study: Study; folds: Folds; terms: Terms; parts: Int32Array[][] }, part: number, pulse: Pulse) {
    const totals: Moments[][] = [];
    eachFoldIn(input.parts[part], input.folds, pulse, (rows, fold, beat) => {
      const own = classMoments(input.terms, { ...input.study, rows }, beat);
      totals[fold] = totals[fold] ? mergedByClass([totals[fold], own]) : own;
    });
    return totals;
  },

  fitShown(setup: Setup, _index: number, pulse: Pulse) {
    return modelOf(setup.recipe).fit(trainingFor(setup, shownRows(setup), null), setup.recipe.options, pulse);
  },

  describe(setup: Setup & { shown: Fit }, _index: number, pulse: Pulse) {
    const { study, recipe, shown } = setup;
    return modelOf(recipe).describe(shown, trainingOn(study, shownRows(setup)), recipe.options, pulse);
  },

  fitFold(setup: Setup & { shown: Fit }, fold: number, pulse: Pulse) {
    const { fit, present } = fitFold(setup, fold, pulse);
    return { fit, present };
  },

  /** Scores one part of the rows, each by its own fold's fit. Not for KNN, whose scores need its training rows. */
  scoreFolds(
    input: Setup & { fits: { fit: Fit; present: number[] }[]; parts: Int32Array[][]; out: Scores },
    part: number,
    pulse: Pulse,
  ) {
    const { study, recipe } = input;
    const whole = trainingOn(study, study.rows);
    const scorers = input.fits.map(({ fit, present }) => scorerOf(study, recipe, fit, { ...whole, present }));
    eachFoldIn(input.parts[part], input.folds, pulse, (rows, fold, beat) => {
      placeScores(scorers[fold]({ features: study.features, rows }, beat), rows, input.out);
    });
  },

  /** Fits a fold and scores it. `fitShare` is how much of a fold's time goes to fitting it. */
  holdOut(input: Setup & { shown: Fit; out: Scores; fitShare: number }, fold: number, pulse: Pulse): Fit {
    const { study, fitShare } = input;
    const { fit, test, score } = fitFold(input, fold, stretch(pulse, 0, fitShare));
    const scores = score({ features: study.features, rows: test }, stretch(pulse, fitShare, 1));
    placeScores(scores, test, input.out);
    return { setting: fit.setting, remarks: fit.remarks };
  },

  /** Scores one of `parts` equal stretches of the rows with the shown model. */
  score(input: Setup & { shown: Fit; sample: Rows; parts: number; out: Scores }, part: number, pulse: Pulse) {
    const { features, rows: all } = input.sample;
    const rows = all.subarray(
      Math.floor((all.length * part) / input.parts),
      Math.floor((all.length * (part + 1)) / input.parts),
    );
    placeScores(shownScorer(input)({ features, rows }, pulse), rows, input.out);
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

  shuffleColumns(input: Refit & { shown: Fit; shuffle: Shuffle }, fold: number, pulse: Pulse) {
    const { rows, donors } = input.shuffle;
    const own = (_: number, i: number) => input.folds.of[rows[i]] === fold;
    const shuffle = { ...input.shuffle, rows: rows.filter(own), donors: donors.filter(own) };
    if (shuffle.rows.length === 0) return undefined;
    const { score } = fitFold(input, fold, stretch(pulse, 0, 0.2), input.settings?.[fold]);
    return shuffledRanks(input.study.features, score, shuffle, stretch(pulse, 0.2, 1));
  },

  refitAuc: (input: Refit & { subsets: number[][] }, index: number, pulse: Pulse) =>
    refitAuc(input, input.subsets[index], pulse),

  auc: ({ study, ranked }: { study: Study; ranked: HeldOut }, _index: number, pulse: Pulse) =>
    aucOf(study, ranked.folds, ranked.scores.ranks, pulse),

  pooled: (
    { study, heldOut, ranked }: { study: Study; heldOut: HeldOut; ranked?: HeldOut },
    _index: number,
    pulse: Pulse,
  ) => pooledResults(study, heldOut, ranked, pulse),

  neighbourCurve(input: Setup & { shown: KnnFit }, _index: number, pulse: Pulse) {
    return neighbourCurve(input.shown, trainingOn(input.study, shownRows(input)), pulse);
  },
};
