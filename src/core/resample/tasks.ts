import { aucOf } from '../metrics/auc';
import { pooledResults, type HeldOut } from '../metrics/score-metrics';
import { place, type Scores } from '../metrics/scores';
import type { ThresholdRule } from '../metrics/threshold-rule';
import { modelOf } from '../models/fitters';
import { neighbourCurve, type KnnFit } from '../models/knn/knn';
import type { Fit } from '../models/model';
import type { ModelSpec } from '../models/registry';
import { classMoments, mergedByClass, type Moments } from '../prepare/moments';
import { rowsByFold, splitRows, type Folds } from '../prepare/row-sets';
import type { Rows, Terms } from '../prepare/terms';
import { subProgress, type Checkpoint } from '../task-context';
import { scorerOf, trainingOn, type Dataset } from './dataset';
import { momentsOutside, type FoldMoments } from './fold-moments';
import { refitAuc, type Refit } from './refit';
import { shuffledRanks, type Shuffle } from './shuffle';
import { tuneThreshold } from './threshold-rule';

// The pieces of work that any thread can do. Inputs and outputs are plain data; big outputs go to shared memory.

/** A model, and the folds that it is fitted on. */
export interface Setup {
  dataset: Dataset;
  folds: Folds;
  spec: ModelSpec;
  moments?: FoldMoments;
}

/** With one split, the model that is shown is that split's. Otherwise it is fitted on all rows. */
export function shownRows({ dataset, folds }: Pick<Setup, 'dataset' | 'folds'>): Int32Array {
  return folds.count === 1 ? splitRows(folds, dataset.rows, 0).train : dataset.rows;
}

function trainingFor({ dataset, folds, moments }: Setup, rows: Int32Array, fold: number | null) {
  return trainingOn(dataset, rows, moments && momentsOutside(dataset, folds, moments, fold));
}

export function shownScorer(setup: Setup & { shown: Fit }) {
  return scorerOf(setup.dataset, setup.spec, setup.shown, trainingOn(setup.dataset, shownRows(setup)));
}

let room = new Int32Array(0);

/** With a `setting`, repeats an earlier fit without tuning it again. Its rows last until this thread's next fold. */
function fitFold(setup: Setup & { shown: Fit }, fold: number, checkpoint: Checkpoint, setting?: number) {
  const { dataset, folds, spec, shown } = setup;
  if (room.length < 2 * dataset.rows.length) room = new Int32Array(2 * dataset.rows.length);
  const { train, test } = splitRows(folds, dataset.rows, fold, room);
  const training = trainingFor(setup, train, fold);
  const model = modelOf(spec);
  const options = setting === undefined ? spec.options : model.settled(spec.options, setting, train.length);
  const fit = folds.count === 1 ? shown : model.fit(training, options, checkpoint, { fit: shown, others: test });
  return { fit, test, present: training.present, score: scorerOf(dataset, spec, fit, training) };
}

/** Visits each fold's rows in each stretch of one part. */
function eachFoldIn(
  stretches: Int32Array[],
  folds: Folds,
  checkpoint: Checkpoint,
  visit: (rows: Int32Array, fold: number, subCheckpoint: Checkpoint) => void,
) {
  stretches.forEach((rows, i) => {
    const subCheckpoint = () => checkpoint(i / stretches.length);
    rowsByFold(folds, rows).forEach((own, fold) => visit(own, fold, subCheckpoint));
  });
}

function placeScores({ probabilities, ranks }: Scores, rows: Int32Array, out: Scores): void {
  place(probabilities, rows, out.probabilities);
  place(ranks, rows, out.ranks);
}

export const TASKS = {
  /** The moments of one part of the rows: [fold][class]. */
  foldMoments(
    input: { dataset: Dataset; folds: Folds; terms: Terms; parts: Int32Array[][] },
    part: number,
    checkpoint: Checkpoint,
  ) {
    const totals: Moments[][] = [];
    eachFoldIn(input.parts[part], input.folds, checkpoint, (rows, fold, subCheckpoint) => {
      const own = classMoments(input.terms, { ...input.dataset, rows }, subCheckpoint);
      totals[fold] = totals[fold] ? mergedByClass([totals[fold], own]) : own;
    });
    return totals;
  },

  fitShown(setup: Setup, _index: number, checkpoint: Checkpoint) {
    return modelOf(setup.spec).fit(trainingFor(setup, shownRows(setup), null), setup.spec.options, checkpoint);
  },

  describe(setup: Setup & { shown: Fit }, _index: number, checkpoint: Checkpoint) {
    const { dataset, spec, shown } = setup;
    return modelOf(spec).describe(shown, trainingOn(dataset, shownRows(setup)), spec.options, checkpoint);
  },

  fitFold(setup: Setup & { shown: Fit }, fold: number, checkpoint: Checkpoint) {
    const { fit, present } = fitFold(setup, fold, checkpoint);
    return { fit, present };
  },

  /** Scores one part of the rows, each by its own fold's fit. Not for KNN, whose scores need its training rows. */
  scoreFolds(
    input: Setup & { fits: { fit: Fit; present: number[] }[]; parts: Int32Array[][]; out: Scores },
    part: number,
    checkpoint: Checkpoint,
  ) {
    const { dataset, spec } = input;
    const whole = trainingOn(dataset, dataset.rows);
    const scorers = input.fits.map(({ fit, present }) => scorerOf(dataset, spec, fit, { ...whole, present }));
    eachFoldIn(input.parts[part], input.folds, checkpoint, (rows, fold, subCheckpoint) => {
      placeScores(scorers[fold]({ features: dataset.features, rows }, subCheckpoint), rows, input.out);
    });
  },

  /** Fits a fold and scores it. `fitShare` is how much of a fold's time goes to fitting it. */
  holdOut(input: Setup & { shown: Fit; out: Scores; fitShare: number }, fold: number, checkpoint: Checkpoint): Fit {
    const { dataset, fitShare } = input;
    const { fit, test, score } = fitFold(input, fold, subProgress(checkpoint, 0, fitShare));
    const scores = score({ features: dataset.features, rows: test }, subProgress(checkpoint, fitShare, 1));
    placeScores(scores, test, input.out);
    return { setting: fit.setting, remarks: fit.remarks };
  },

  /** Scores one of `parts` equal stretches of the rows with the shown model. */
  score(input: Setup & { shown: Fit; sample: Rows; parts: number; out: Scores }, part: number, checkpoint: Checkpoint) {
    const { features, rows: all } = input.sample;
    const rows = all.subarray(
      Math.floor((all.length * part) / input.parts),
      Math.floor((all.length * (part + 1)) / input.parts),
    );
    placeScores(shownScorer(input)({ features, rows }, checkpoint), rows, input.out);
  },

  /** A null `fold` is the shown model's training rows. */
  tuneThreshold(
    input: Setup & { rule: ThresholdRule; fits: { fold: number | null; setting: number }[] },
    index: number,
    checkpoint: Checkpoint,
  ) {
    const { dataset, folds, spec, rule } = input;
    const { fold, setting } = input.fits[index];
    const rows = fold === null ? shownRows(input) : splitRows(folds, dataset.rows, fold).train;
    return tuneThreshold(dataset, rows, spec, setting, rule, checkpoint);
  },

  shuffleColumns(input: Refit & { shown: Fit; shuffle: Shuffle }, fold: number, checkpoint: Checkpoint) {
    const { rows, donors } = input.shuffle;
    const own = (_: number, i: number) => input.folds.of[rows[i]] === fold;
    const shuffle = { ...input.shuffle, rows: rows.filter(own), donors: donors.filter(own) };
    if (shuffle.rows.length === 0) return undefined;
    const { score } = fitFold(input, fold, subProgress(checkpoint, 0, 0.2), input.settings?.[fold]);
    return shuffledRanks(input.dataset.features, score, shuffle, subProgress(checkpoint, 0.2, 1));
  },

  refitAuc: (input: Refit & { subsets: number[][] }, index: number, checkpoint: Checkpoint) =>
    refitAuc(input, input.subsets[index], checkpoint),

  auc: ({ dataset, ranked }: { dataset: Dataset; ranked: HeldOut }, _index: number, checkpoint: Checkpoint) =>
    aucOf(dataset, ranked.folds, ranked.scores.ranks, checkpoint),

  pooled: (
    { dataset, heldOut, ranked }: { dataset: Dataset; heldOut: HeldOut; ranked?: HeldOut },
    _index: number,
    checkpoint: Checkpoint,
  ) => pooledResults(dataset, heldOut, ranked, checkpoint),

  neighbourCurve(input: Setup & { shown: KnnFit }, _index: number, checkpoint: Checkpoint) {
    return neighbourCurve(input.shown, trainingOn(input.dataset, shownRows(input)), checkpoint);
  },
};
