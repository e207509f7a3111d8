import type { Derivation } from '../formula/derivation';
import { aucOf } from '../metrics/auc';
import { pooledResults, type HeldOut } from '../metrics/score-metrics';
import { place, type Scores } from '../metrics/scores';
import type { ThresholdRule } from '../metrics/threshold-rule';
import { fitterOf } from '../models/fitters';
import type { Fit, FitRecord, Tuning } from '../models/model';
import type { ModelSpec } from '../models/registry';
import { predict, type ProbabilityModel } from '../predict/fitted-model';
import { portableCoding } from '../prepare/coding';
import { portableExpansion } from '../prepare/expansion';
import { classMoments, mergedByClass, type Moments } from '../prepare/moments';
import { splitRows, type Folds } from '../prepare/row-sets';
import type { Rows, Terms } from '../prepare/terms';
import { learnBasisOfReasons } from '../reasons/learn-basis';
import { ROW_REASONS } from '../reasons/reason';
import { strongestReasons } from '../reasons/reasons';
import { subProgress, type Checkpoint } from '../task-context';
import { modelFrom, trainingOn, type Dataset } from './dataset';
import type { Dependents } from './dependents';
import { momentsOutside, type FoldMoments } from './fold-moments';
import { scoreGrid, type Grid } from './grid';
import { localEffects, type Move } from './local-effects';
import { refitAuc, type Refit } from './refit';
import { eachFoldIn } from './row-chunks';
import { shuffledRanks, type Shuffle } from './shuffle';
import { tuneThreshold } from './threshold-rule';

// The pieces of work that any thread can do. Inputs and outputs are plain data. Scores alone are written to `out`, since
// returning them makes LDA on a million rows over a tenth slower. It starts as zeros, and no two runs write
// one cell, so that threads which share no memory can merge their copies.

/** A model, and the folds that it is fitted on. */
export interface Setup {
  dataset: Dataset;
  folds: Folds;
  spec: ModelSpec;
  moments?: FoldMoments;
}

export interface FittedSetup extends Setup {
  /** The fit that is described, and that scores new rows. */
  finalFit: Fit;
}

/** With one split, the final fit is that split's. Otherwise it uses all rows. */
export function finalRows({ dataset, folds }: Pick<Setup, 'dataset' | 'folds'>): Int32Array {
  return folds.count === 1 ? splitRows(folds, dataset.rows, 0).train : dataset.rows;
}

function trainingFor({ dataset, folds, moments }: Setup, rows: Int32Array, fold: number | null) {
  return trainingOn(dataset, rows, moments && momentsOutside(dataset, folds, moments, fold));
}

function finalModelOf(setup: FittedSetup, checkpoint: Checkpoint): ProbabilityModel {
  const { dataset, spec, finalFit } = setup;
  return modelFrom(dataset, spec, finalFit, trainingOn(dataset, finalRows(setup)), checkpoint);
}

/** Every fold on this thread splits its rows into this array, since allocating one is slower than the split. */
let room = new Int32Array(0);

/** With `tuned`, repeats an earlier fit without a new search. Its rows last until this thread's next fold. */
function fitFold(setup: Setup & { finalFit?: Fit }, fold: number, checkpoint: Checkpoint, tuned?: Tuning) {
  const { dataset, folds, spec, finalFit } = setup;
  if (room.length < 2 * dataset.rows.length) room = new Int32Array(2 * dataset.rows.length);
  const { train, test } = splitRows(folds, dataset.rows, fold, room);
  const training = trainingFor(setup, train, fold);
  const fitter = fitterOf(spec);
  const options = tuned ? fitter.settled(spec.options, tuned, train.length) : spec.options;
  const start = finalFit && { fit: finalFit, others: test };
  // Under a design the final fit has other columns than a fold's, so it is no start.
  const fit =
    start && folds.count === 1
      ? start.fit
      : fitter.fit(training, options, checkpoint, dataset.design ? undefined : start);
  const record: FitRecord = { tuned: fit.tuned, remarks: fit.remarks };
  return { record, train, test, model: modelFrom(dataset, spec, fit, training, checkpoint) };
}

function shareOf(rows: Int32Array, part: number, parts: number): Int32Array {
  return rows.subarray(Math.floor((rows.length * part) / parts), Math.floor((rows.length * (part + 1)) / parts));
}

function placeScores({ probabilities, ranks }: Scores, rows: Int32Array, out: Scores): void {
  place(probabilities, rows, out.probabilities);
  place(ranks, rows, out.ranks);
}

function fitFinal(setup: Setup, _index: number, checkpoint: Checkpoint): Fit {
  return fitterOf(setup.spec).fit(trainingFor(setup, finalRows(setup), null), setup.spec.options, checkpoint);
}

/** `fitShare` is how much of a fold's time goes to fitting it. */
type HoldOut = Setup & { finalFit?: Fit; out: Scores; fitShare: number };

/** Fits a fold and scores it. */
function holdOut(input: HoldOut, fold: number, checkpoint: Checkpoint): FitRecord {
  const { dataset, fitShare } = input;
  const { record, test, model } = fitFold(input, fold, subProgress(checkpoint, 0, fitShare));
  const scores = predict(model, { features: dataset.features, rows: test }, subProgress(checkpoint, fitShare, 1));
  placeScores(scores, test, input.out);
  return record;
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

  fitFinal,

  firstRound(setup: Setup, _index: number, checkpoint: Checkpoint) {
    return fitterOf(setup.spec).rounds!.first(trainingFor(setup, finalRows(setup), null), checkpoint);
  },

  /** One round's sums over one of `parts` equal shares of the final fit's rows. */
  roundPass(input: Setup & { fit: Fit; parts: number }, part: number, checkpoint: Checkpoint) {
    const training = trainingOn(input.dataset, finalRows(input));
    const rows = shareOf(training.rows, part, input.parts);
    return fitterOf(input.spec).rounds!.pass(input.fit, { ...training, rows }, checkpoint);
  },

  describe(setup: FittedSetup, _index: number, checkpoint: Checkpoint) {
    const { dataset, spec, finalFit } = setup;
    return fitterOf(spec).describe(finalFit, trainingOn(dataset, finalRows(setup)), spec.options, checkpoint);
  },

  fitFold(setup: FittedSetup, fold: number, checkpoint: Checkpoint) {
    const { record, model } = fitFold(setup, fold, checkpoint);
    return { record, model };
  },

  /** Scores one part of the rows, each by its own fold's fit. */
  scoreFolds(
    input: Pick<Setup, 'dataset' | 'folds'> & { models: ProbabilityModel[]; parts: Int32Array[][]; out: Scores },
    part: number,
    checkpoint: Checkpoint,
  ) {
    const { dataset, models } = input;
    eachFoldIn(input.parts[part], input.folds, checkpoint, (rows, fold, subCheckpoint) => {
      placeScores(predict(models[fold], { features: dataset.features, rows }, subCheckpoint), rows, input.out);
    });
  },

  holdOut,

  /** The final fit first, and then `holdOut` of each fold, so that no thread waits for the former. */
  fitFinalAndHoldOut: (input: HoldOut, run: number, checkpoint: Checkpoint): FitRecord =>
    run === 0 ? fitFinal(input, run, checkpoint) : holdOut(input, run - 1, checkpoint),

  /** Scores one of `parts` equal shares of the rows with the final fit. */
  score(input: FittedSetup & { sample: Rows; parts: number; out: Scores }, part: number, checkpoint: Checkpoint) {
    const { features } = input.sample;
    const rows = shareOf(input.sample.rows, part, input.parts);
    placeScores(predict(finalModelOf(input, checkpoint), { features, rows }, checkpoint), rows, input.out);
  },

  /** Scores one of `parts` equal shares of a grid's nodes with the final fit. */
  scoreGrid(
    input: FittedSetup & { grid: Grid; nodes: number; parts: number; out: Float64Array },
    part: number,
    checkpoint: Checkpoint,
  ) {
    const { dataset, grid, nodes, parts, out } = input;
    const edge = (at: number) => Math.floor((nodes * at) / parts);
    scoreGrid(finalModelOf(input, checkpoint), dataset.features, grid, [edge(part), edge(part + 1)], out, checkpoint);
  },

  /** A null `fold` is the final fit's training rows. */
  tuneThreshold(
    input: Setup & { rule: ThresholdRule; fits: { fold: number | null; tuned: Tuning }[] },
    index: number,
    checkpoint: Checkpoint,
  ) {
    const { dataset, folds, spec, rule } = input;
    const { fold, tuned } = input.fits[index];
    const rows = fold === null ? finalRows(input) : splitRows(folds, dataset.rows, fold).train;
    return tuneThreshold(dataset, rows, spec, tuned, rule, checkpoint);
  },

  shuffleColumns(input: Refit & { finalFit: Fit; shuffle: Shuffle }, fold: number, checkpoint: Checkpoint) {
    const { rows, donors } = input.shuffle;
    const own = (_: number, i: number) => input.folds.of[rows[i]] === fold;
    const shuffle = { ...input.shuffle, rows: rows.filter(own), donors: donors.filter(own) };
    if (shuffle.rows.length === 0) return undefined;
    const { model } = fitFold(input, fold, subProgress(checkpoint, 0, 0.2), input.tunings?.[fold]);
    return shuffledRanks(input.dataset.features, model, shuffle, subProgress(checkpoint, 0.2, 1));
  },

  /** The strongest reasons of one part's rows, by the fit of the fold that holds them out. */
  foldReasons(
    input: FittedSetup & { derivation: Derivation; parts: { fold: number; rows: Int32Array }[] },
    part: number,
    checkpoint: Checkpoint,
  ) {
    const { dataset, derivation } = input;
    const { fold, rows } = input.parts[part];
    const { train, model } = fitFold(input, fold, checkpoint);
    const fitted = () => checkpoint(1);
    const reasons = learnBasisOfReasons(model, { ...dataset, derivation, rows: train }, fitted);
    const explained = { ...model, positive: dataset.positive, reasons };
    const reasonsAt = strongestReasons(explained, { features: dataset.features, rows }, ROW_REASONS, fitted);
    return Array.from(rows, (_, place) => reasonsAt(place));
  },

  /** `moves` follow `columns`, which are positions among the features. */
  localEffects: (
    input: {
      model: ProbabilityModel;
      features: Dataset['features'];
      dependents: Dependents;
      columns: number[];
      moves: Move[][];
    },
    index: number,
    checkpoint: Checkpoint,
  ) => localEffects(input, input.columns[index], input.moves[index], checkpoint),

  refitAuc: (input: Refit & { subsets: number[][] }, index: number, checkpoint: Checkpoint) =>
    refitAuc(input, input.subsets[index], checkpoint),

  auc: ({ dataset, ranked }: { dataset: Dataset; ranked: HeldOut }, _index: number, checkpoint: Checkpoint) =>
    aucOf(dataset, ranked.folds, ranked.scores.ranks, checkpoint),

  pooled: (
    { dataset, heldOut, ranked }: { dataset: Dataset; heldOut: HeldOut; ranked?: HeldOut },
    _index: number,
    checkpoint: Checkpoint,
  ) => pooledResults(dataset, heldOut, ranked, checkpoint),

  tuningCurve(setup: FittedSetup, _index: number, checkpoint: Checkpoint) {
    return fitterOf(setup.spec).tuningCurve?.(setup.finalFit, trainingOn(setup.dataset, finalRows(setup)), checkpoint);
  },

  /** The final fit as a model that can score any table. */
  finalModel(setup: FittedSetup, _index: number, checkpoint: Checkpoint): ProbabilityModel {
    const { dataset, spec, finalFit } = setup;
    const rows = finalRows(setup);
    const training = trainingOn(dataset, rows);
    const model = modelFrom(dataset, spec, finalFit, training, checkpoint);
    const codings = model.codings.map((coding, j) => {
      checkpoint(j / model.codings.length);
      return portableCoding(coding, training.features[j], rows);
    });
    const parameters = fitterOf(setup.spec).portable?.(model.parameters, () => checkpoint(1)) ?? model.parameters;
    return { ...model, codings, parameters, ...(model.expansion && { expansion: portableExpansion(model.expansion) }) };
  },
};
