import type { Scores } from '../metrics/scores';
import type { Folds } from '../prepare/row-sets';
import type { Selection } from '../prepare/selection';
import type { Rows } from '../prepare/terms';
import type { Note } from '../problem';
import type { Checkpoint } from '../task-context';
import type { FitSummary } from './registry';

/** The rows that a model may learn from. Every class has at least one of them. */
export interface Training extends Rows {
  y: Int32Array;
  classes: string[];
  positive: number | null;
  /** For each class here, its index among the table's classes. */
  present: number[];
  /** The terms that vary on these rows. */
  selection(checkpoint: Checkpoint): Selection;
  /** Folds within these rows, for tuning. */
  innerFolds(): Folds;
}

/** What every fit holds. A fit is plain data, so that it can pass between threads. */
export interface Fit {
  /** The penalty, regularization or k that it used. */
  setting: number;
  /** What happened in this fit. Messages lack their full stop, so that the folds affected can be added. */
  remarks: Note[];
}

/** The fit on these training rows and some others, which a fold may start from. */
export interface Start<F> {
  fit: F;
  others: Int32Array;
}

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

export interface Model<Options, F extends Fit> {
  fit(training: Training, options: Options, checkpoint: Checkpoint, start?: Start<F>): F;
  scorer(fit: F, training: Training): (rows: Rows, checkpoint: Checkpoint) => Scores;
  describe(fit: F, training: Training, options: Options, checkpoint: Checkpoint): Description;
  /** The options that repeat an earlier fit's setting on `rows` rows, without tuning it again. */
  settled(options: Options, setting: number, rows: number): Options;
  /** The working memory of one fit, in bytes. */
  memory(size: Size): number;
  /** Roughly, the multiplications needed to fit on all rows and to score all rows. */
  effort(size: Size, options: Options): { fit: number; score: number };
}
