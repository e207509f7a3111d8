import { range } from '../math/vector';
import { decide, type Scores } from '../metrics/scores';
import type { Dataset } from './dataset';
import type { ResampledFit, Resampling } from './resampling';
import type { Tuned } from './threshold-rule';

export interface Predictions {
  probabilities(row: number): number[];
  predicted(row: number): number;
}

export function predictionsOf(
  { classes, positive }: Dataset,
  { probabilities }: Scores,
  threshold: (row: number) => number,
): Predictions {
  return {
    probabilities: (row) => Array.from(probabilities.subarray(row * classes.length, (row + 1) * classes.length)),
    predicted: (row) => decide(probabilities, row, classes.length, positive, threshold(row)),
  };
}

/** One model at its thresholds. */
export interface ThresholdedFit {
  resampled: ResampledFit;
  /** The penalty, regularization or k of each fold's fit and of the shown one. */
  settled: { folds: number[]; shown: number };
  /** Null with more than two classes. `unmet` counts the fits whose rule no threshold could meet. */
  thresholds: { folds: number[]; shown: number; unmet: number } | null;
  /** By table row. */
  heldOut: Predictions & { rows: Int32Array };
}

export function withThresholds(
  { dataset, folds, scored }: Resampling,
  resampled: ResampledFit,
  threshold: number | Tuned[],
): ThresholdedFit {
  const tuned = typeof threshold === 'number' ? range(folds.count).map(() => ({ threshold, met: true })) : threshold;
  const thresholds = {
    folds: tuned.slice(0, folds.count).map((one) => one.threshold),
    shown: tuned.at(-1)!.threshold,
    unmet: tuned.filter(({ met }) => !met).length,
  };
  return {
    resampled,
    settled: { folds: resampled.fits.map(({ setting }) => setting), shown: resampled.setup.shown.setting },
    thresholds: dataset.positive === null ? null : thresholds,
    heldOut: { rows: scored, ...predictionsOf(dataset, resampled.heldOut, (row) => thresholds.folds[folds.of[row]]) },
  };
}
