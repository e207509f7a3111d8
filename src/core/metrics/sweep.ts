import { bucketed, quantile, range } from '../math/vector';
import { confusionOf } from './confusion';
import { sampleProbabilities } from './curves';
import type { Sweep, Truth } from './metrics';
import { decide } from './scores';
import { binsOf } from './steps';

/** Probabilities by table row, and the rows that have them. */
export interface Scored {
  probabilities: Float64Array;
  rows: Int32Array;
}

export function errorRate({ y, classes, positive }: Truth, { probabilities, rows }: Scored, threshold: number): number {
  let errors = 0;
  for (let i = 0; i < rows.length; i++) {
    errors += +(decide(probabilities, rows[i], classes.length, positive, threshold) !== y[rows[i]]);
  }
  return errors / rows.length;
}

/** Three digits of the distance to the nearer end. */
function rounded(probability: number): number {
  const digits = 2 - Math.floor(Math.log10(Math.min(probability, 1 - probability)));
  return Number(probability.toFixed(Math.min(15, digits)));
}

function sweepThresholds({ probabilities, rows }: Scored, y: Int32Array, positive: number): number[] {
  const spread = bucketed(rows, y, 2)
    .filter((side) => side.length > 0)
    .map((side) => sampleProbabilities(probabilities, 2, side, positive))
    .flatMap((sample) => range(100).map((i) => rounded(quantile(sample, (i + 0.5) / 100))));
  return [...range(101).map((i) => i / 100), ...spread];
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

/** The counts at a few hundred thresholds and at any `others`. There are none with more than two classes. */
export function sweepOf(
  { y, positive }: Truth,
  heldOut: Scored,
  trained: Scored,
  others: number[] = [],
): Sweep | undefined {
  if (positive === null) return undefined;
  const thresholds = [...new Set([...others, ...sweepThresholds(heldOut, y, positive)])].sort((a, b) => a - b);
  const { truePositives, falsePositives } = countsAbove(heldOut, y, positive, thresholds);
  const own = countsAbove(trained, y, positive, thresholds);
  const trainingError = own.truePositives.map(
    (tp, i) => (own.positives - tp + own.falsePositives[i]) / trained.rows.length,
  );
  return { thresholds, truePositives, falsePositives, trainingError };
}

/** The exact counts at a threshold, if the sweep holds it. `sizes` are the held-out rows of each class. */
export function sweptCounts(sweep: Sweep, threshold: number, sizes: number[], positive: number) {
  const i = sweep.thresholds.indexOf(threshold);
  if (i < 0) return undefined;
  const [tp, fp] = [sweep.truePositives[i], sweep.falsePositives[i]];
  const tally = { tp, fp, fn: sizes[positive] - tp, tn: sizes[1 - positive] - fp };
  return { confusion: confusionOf(tally, positive), trainingError: sweep.trainingError[i] };
}
