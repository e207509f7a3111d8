import type { Scores } from '../metrics/scores';
import type { Coding } from '../prepare/coding';
import type { Folds } from '../prepare/row-sets';
import type { Selection } from '../prepare/selection';
import type { Rows, Term, Terms } from '../prepare/terms';
import type { Note } from '../problem';
import type { Cache } from '../remembered';
import type { Column } from '../table/column';
import type { Checkpoint } from '../task-context';
import type { Contributions } from './contributions';
import type { PlaneNormal, TuningCurve } from './diagnostics';
import type { JsonForm, ModelShape } from './json-form';
import type { FitSummary } from './registry';

/** The rows that a model may learn from. Every class has at least one of them. */
export interface Training extends Rows {
  y: Int32Array;
  classes: string[];
  positive: number | null;
  /** For each class here, its index among the table's classes. */
  present: number[];
  /** For a fit that draws at random. */
  seed: number;
  /** What these rows teach about each feature. */
  codings(): Coding[];
  /** The terms that vary on these rows, with their moments by class. Nothing is computed until this is called. */
  moments(checkpoint: Checkpoint): Selection;
  /** Folds within these rows, for tuning. */
  innerFolds(): Folds;
  /** For work that a fitter's methods share, and that is too large to keep in the fit. */
  cache: Cache;
}

/** The value of each option that can be "auto", such as `{ k: 15 }`, whether it was tuned or given. */
export type Tuning = Record<string, number>;

/** What is kept of each fold's fit. */
export interface FitRecord<T extends Tuning = Tuning> {
  tuned: T;
  /** What happened in this fit. Messages lack their full stop, so that the folds affected can be added. */
  remarks: Note[];
}

/** What every fit holds. A fit is plain data, so that it can pass between threads, and holds no copy of the rows. */
export interface Fit<T extends Tuning = Tuning> extends FitRecord<T> {
  codings: Coding[];
}

/** The fit on these training rows and some others, which a fold may start from. */
export interface Start<F> {
  fit: F;
  others: Int32Array;
  /** This fold's sums from each `FoldPass` in turn, if they were made. */
  sums?: Float64Array[];
}

/**
 * A pass that every fold's fit would make, made for them all from the final fit. It is given the rows a chunk at a
 * time, and gives arrays for each fold, which are added up over the chunks. `before` has those of the earlier passes.
 */
export type FoldPass = (
  chunk: Training,
  folds: Folds,
  before: Float64Array[][],
  checkpoint: Checkpoint,
) => Float64Array[][];

export interface Description {
  summary: FitSummary;
  variant?: string;
  notes: Note[];
}

export interface Size {
  rows: number;
  features: number;
  terms: number;
  classes: number;
}

/** A way to make the final fit in rounds, each a pass over the rows that threads share. `Sums` is plain data. */
export interface Rounds<Options, F, Sums> {
  /** Whether a table of this size gains by it. */
  suits(size: Size, options: Options): boolean;
  /** The fit that the first round improves. Undefined, here or from `next`, leaves the work to `fit`. */
  first(training: Training, checkpoint: Checkpoint): F | undefined;
  /** Sums over the part of the training rows that it is given. */
  pass(fit: F, part: Training, checkpoint: Checkpoint): Sums;
  next(fit: F, parts: Sums[], checkpoint: Checkpoint): { fit: F; done: boolean } | undefined;
}

/** A model's fitting code. `F` is its fit, and `P` the parameters that score rows. */
export interface Fitter<Options, F extends Fit, P> {
  fit(training: Training, options: Options, checkpoint: Checkpoint, start?: Start<F>): F;
  rounds?: Rounds<Options, F, unknown>;
  /** Used on a table of many chunks that lacks no number, since each fold would fill one in its own way. */
  foldPasses?(fit: F, training: Training): FoldPass[];
  /** All that `score` needs of the fit and its training rows, as plain data. */
  parameters(fit: F, training: Training, checkpoint: Checkpoint): P;
  /** Parameters that score alike, for a model that may be saved. */
  portable?(parameters: P, checkpoint: Checkpoint): P;
  /** Scores rows for the shape's classes. Their columns go with the shape's codings. */
  score(parameters: P, shape: ModelShape, sample: Rows, checkpoint: Checkpoint): Scores;
  /** How `score` splits among the columns, for a model where it does. `termMeans` follow `centredTerms`. */
  contributions?(parameters: P, shape: ModelShape, termMeans: number[]): Contributions;
  /** The terms whose contributions are measured from their training means. */
  centredTerms?(parameters: P): Term[];
  json: JsonForm<P>;
  describe(fit: F, training: Training, options: Options, checkpoint: Checkpoint): Description;
  /** The options that repeat an earlier fit's tuning on `rows` rows, without a new search. */
  settled(options: Options, tuned: F['tuned'], rows: number): Options;
  /** How the held-out loss changes with what is tuned. */
  tuningCurve?(fit: F, training: Training, checkpoint: Checkpoint): TuningCurve;
  /** The terms that its summary lists, for a projection along them. */
  terms?(fit: F): Terms;
  /** Each class's fitted normal distribution of two features, to draw over the decision regions. */
  densities?(fit: F, features: number[], training: Training): PlaneNormal[] | undefined;
  /** Whether a row of these columns passes through the node of the fit's diagram that has this id. */
  reaches?(fit: F, features: Column[], node: number): (row: number) => boolean;
  /**
   * True when `fit` calls `training.moments`, and its parameters do not grow with the rows. All folds then share one
   * pass over the rows for their moments, and another for their scores. Only such a fitter's folds are offered a `Start`.
   */
  usesMoments: boolean;
  /** The working memory of one fit, in bytes. */
  memory(size: Size, options: Options): number;
  /**
   * Roughly, the multiplications needed to fit on all rows and to score all rows; 2e8 take about 50 ms. `refit` is a fit
   * with `settled` options, where that is less. They decide which models a default comparison runs, and in what order.
   */
  effort(size: Size, options: Options): { fit: number; refit?: number; score: number };
}
