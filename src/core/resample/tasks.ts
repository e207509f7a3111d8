import type { Derivation } from '../formula/derivation';
import { aucOf } from '../metrics/auc';
import type { HeldOut } from '../metrics/score-metrics';
import { place, type Scores } from '../metrics/scores';
import type { ThresholdRule } from '../metrics/threshold-rule';
import { fitterOf } from '../models/fitters';
import type { Fit, FitRecord, Tuning } from '../models/model';
import { predict, type ProbabilityModel } from '../predict/fitted-model';
import { portableCoding } from '../prepare/coding';
import { portableExpansion } from '../prepare/expansion';
import { classMoments, mergedByClass, type Moments } from '../prepare/moments';
import { rowsByFold, splitRows, type Folds } from '../prepare/row-sets';
import type { Rows, Terms } from '../prepare/terms';
import { learnBasisOfReasons } from '../reasons/learn-basis';
import { ROW_REASONS } from '../reasons/reason';
import { strongestReasons } from '../reasons/reasons';
import { subProgress, type Checkpoint } from '../task-context';
import { ASSESSMENT, type Assessed } from './assessment';
import { modelFrom, trainingOn, type Dataset } from './dataset';
import type { Dependents } from './dependents';
import { scoreGrid, type Grid } from './grid';
import { localEffects, type Move } from './local-effects';
import { refitAuc, type Refit } from './refit';
import { addedByFold, eachChunk } from './row-chunks';
import { finalModelOf, finalRows, fitFold, trainingFor, type FittedSetup, type Setup } from './setup';
import { shuffledRanks, type Shuffle } from './shuffle';
import { tuneThreshold } from './threshold-rule';

// The pieces of work that any thread can do. Inputs and outputs are plain data. Scores alone are written to `out`,
// since returning them makes LDA on a million rows over a tenth slower. It starts as zeros, and no two runs write one
// cell, so that threads which share no memory can merge their copies.

/** Where one of `parts` equal shares starts and ends. */
function spanOf(length: number, part: number, parts: number): [number, number] {
  return [Math.floor((length * part) / parts), Math.floor((length * (part + 1)) / parts)];
}

const shareOf = (rows: Int32Array, part: number, parts: number) => rows.subarray(...spanOf(rows.length, part, parts));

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
    eachChunk(input.parts[part], checkpoint, (chunk, subCheckpoint) => {
      rowsByFold(input.folds, chunk).forEach((rows, fold) => {
        const own = classMoments(input.terms, { ...input.dataset, rows }, subCheckpoint);
        totals[fold] = totals[fold] ? mergedByClass([totals[fold], own]) : own;
      });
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

  /** One of the fitter's `foldPasses` over one part of the rows. `before` is [fold][array]. */
  foldPass(
    input: FittedSetup & { pass: number; before: Float64Array[][]; parts: Int32Array[][] },
    part: number,
    checkpoint: Checkpoint,
  ) {
    const { dataset, folds, spec, finalFit, before } = input;
    const training = trainingOn(dataset, dataset.rows);
    const pass = fitterOf(spec).foldPasses!(finalFit, training)[input.pass];
    return eachChunk(input.parts[part], checkpoint, (rows, subCheckpoint) =>
      pass({ ...training, rows }, folds, before, subCheckpoint),
    ).reduce(addedByFold);
  },

  fitFold(setup: FittedSetup & { sums: Float64Array[][] }, fold: number, checkpoint: Checkpoint) {
    const { record, model } = fitFold(setup, fold, checkpoint);
    return { record, model };
  },

  /** Scores one part of the rows by the final fit, and each of them by its own fold's fit. */
  scoreFolds(
    input: FittedSetup & { models: ProbabilityModel[]; parts: Int32Array[][]; out: Scores & { trained: Float64Array } },
    part: number,
    checkpoint: Checkpoint,
  ) {
    const { dataset, folds, models, out } = input;
    const { features } = dataset;
    const final = finalModelOf(input, checkpoint);
    eachChunk(input.parts[part], checkpoint, (chunk, subCheckpoint) => {
      // This comes first, since rows in order reach the cache quickest.
      place(predict(final, { features, rows: chunk }, subCheckpoint).probabilities, chunk, out.trained);
      rowsByFold(folds, chunk).forEach((rows, fold) => {
        placeScores(predict(models[fold], { features, rows }, subCheckpoint), rows, out);
      });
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
    scoreGrid(finalModelOf(input, checkpoint), dataset.features, grid, spanOf(nodes, part, parts), out, checkpoint);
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

  assess: (input: Assessed, part: number, checkpoint: Checkpoint): unknown => ASSESSMENT[part](input, checkpoint),

  tuningCurve(setup: FittedSetup, _index: number, checkpoint: Checkpoint) {
    return fitterOf(setup.spec).tuningCurve?.(setup.finalFit, trainingOn(setup.dataset, finalRows(setup)), checkpoint);
  },

  portableModel(setup: FittedSetup, _index: number, checkpoint: Checkpoint): ProbabilityModel {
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
