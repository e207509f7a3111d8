import { bucketed, quantile, range } from '../math/vector';
import { sampleProbabilities } from './curves';
import type { Sweep } from './metrics';
import { binsOf } from './steps';

/** Two-class probabilities by table row, and the rows that have them. */
export interface Scored {
  probabilities: Float64Array;
  rows: Int32Array;
}

/** Three digits of the distance to the nearer end. */
function rounded(probability: number): number {
  const digits = 2 - Math.floor(Math.log10(Math.min(probability, 1 - probability)));
  return Number(probability.toFixed(Math.min(15, digits)));
}

export function sweepThresholds(
  { probabilities, rows }: Scored,
  y: Int32Array,
  positive: number,
  own: number,
): number[] {
  const spread = bucketed(rows, y, 2)
    .filter((side) => side.length > 0)
    .map((side) => sampleProbabilities(probabilities, 2, side, positive))
    .flatMap((sample) => range(100).map((i) => rounded(quantile(sample, (i + 0.5) / 100))));
  return [...new Set([...range(101).map((i) => i / 100), own, ...spread])].sort((a, b) => a - b);
}

function countsAbove({ probabilities, rows }: Scored, y: Int32Array, positive: number, thresholds: number[]) {
  const edges = Float64Array.from(thresholds);
  const binOf = binsOf(edges);
  // [2 * thresholds passed + is positive], then summed from the top.
  const counts = new Int32Array(2 * edges.length + 2);
  for (let i = 0; i < rows.length; i++) {
    counts[2 * binOf(probabilities[2 * rows[i] + positive]) + +(y[rows[i]] === positive)]++;
  }
  for (let at = counts.length - 3; at >= 0; at--) counts[at] += counts[at + 2];
  return {
    positives: counts[1],
    truePositives: thresholds.map((_, i) => counts[2 * i + 3]),
    falsePositives: thresholds.map((_, i) => counts[2 * i + 2]),
  };
}

export function sweepOf(
  heldOut: Scored,
  trained: Scored,
  y: Int32Array,
  positive: number,
  thresholds: number[],
): Sweep {
  const { truePositives, falsePositives } = countsAbove(heldOut, y, positive, thresholds);
  const own = countsAbove(trained, y, positive, thresholds);
  const trainingError = own.truePositives.map(
    (tp, i) => (own.positives - tp + own.falsePositives[i]) / trained.rows.length,
  );
  return { thresholds, truePositives, falsePositives, trainingError };
}
