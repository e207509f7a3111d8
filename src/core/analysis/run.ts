import type { Study } from '../evaluate/study';
import type { Tuned } from '../evaluate/threshold-rule';
import { range } from '../math/vector';
import { decide, type Scores } from '../models/scores';
import type { Outcome, Trial } from './trial';

export interface Predictions {
  probabilities(row: number): number[];
  predicted(row: number): number;
}

export function predictionsOf(
  { classes, positive }: Study,
  { probabilities }: Scores,
  threshold: (row: number) => number,
): Predictions {
  return {
    probabilities: (row) => Array.from(probabilities.subarray(row * classes.length, (row + 1) * classes.length)),
    predicted: (row) => decide(probabilities, row, classes.length, positive, threshold(row)),
  };
}

/** One model at its thresholds. */
export interface Run {
  outcome: Outcome;
  /** The penalty, regularization or k of each fold's fit and of the shown one. */
  settled: { folds: number[]; shown: number };
  /** Null with more than two classes. `unmet` counts the fits whose rule no threshold could meet. */
  thresholds: { folds: number[]; shown: number; unmet: number } | null;
  /** By table row. */
  heldOut: Predictions & { rows: Int32Array };
}

export function runOf({ study, folds, scored }: Trial, outcome: Outcome, threshold: number | Tuned[]): Run {
  const tuned = typeof threshold === 'number' ? range(folds.count).map(() => ({ threshold, met: true })) : threshold;
  const thresholds = {
    folds: tuned.slice(0, folds.count).map((one) => one.threshold),
    shown: tuned.at(-1)!.threshold,
    unmet: tuned.filter(({ met }) => !met).length,
  };
  return {
    outcome,
    settled: { folds: outcome.fits.map(({ setting }) => setting), shown: outcome.setup.shown.setting },
    thresholds: study.positive === null ? null : thresholds,
    heldOut: { rows: scored, ...predictionsOf(study, outcome.heldOut, (row) => thresholds.folds[folds.of[row]]) },
  };
}
