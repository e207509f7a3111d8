import { range } from '../math/vector';
import { decide, type Scores } from '../metrics/scores';
import type { Tuning } from '../models/model';
import type { Dataset } from './dataset';
import type { ResampledFit, Resampling } from './resampling';
import type { TunedThreshold } from './threshold-rule';

export interface Predictions {
  probabilities(row: number): number[];
  predicted(row: number): number;
}

function predictionsOf(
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
  /** What each fold's fit tuned, and what the final fit did. */
  tuned: { folds: Tuning[]; finalFit: Tuning };
  /** Null with more than two classes. `unmet` counts the fits whose rule no threshold could meet. */
  thresholds: { folds: number[]; finalFit: number; unmet: number } | null;
  /** By table row. `counts` are each class's rows. */
  heldOut: Predictions & { rows: Int32Array; counts: number[] };
}

export function withThresholds(
  { dataset, folds, scored, scoredCounts }: Resampling,
  resampled: ResampledFit,
  threshold: number | TunedThreshold[],
): ThresholdedFit {
  const tuned = typeof threshold === 'number' ? range(folds.count).map(() => ({ threshold, met: true })) : threshold;
  const thresholds = {
    folds: tuned.slice(0, folds.count).map((one) => one.threshold),
    finalFit: tuned.at(-1)!.threshold,
    unmet: tuned.filter(({ met }) => !met).length,
  };
  return {
    resampled,
    tuned: { folds: resampled.fits.map((fit) => fit.tuned), finalFit: resampled.setup.finalFit.tuned },
    thresholds: dataset.positive === null ? null : thresholds,
    heldOut: {
      rows: scored,
      counts: scoredCounts,
      ...predictionsOf(dataset, resampled.heldOut, (row) => thresholds.folds[folds.of[row]]),
    },
  };
}
