import { quantile, range, spaced } from '../math/vector';
import { wilson } from './intervals';
import type { Curves } from './metrics';
import { binsOf, eachStep, type Sides } from './steps';

/** A drawn curve keeps a point each time its two rates have together moved this far. */
const STRIDE = 1 / 300;

/** The counts that the curves are drawn from, and the two areas under the precision-recall curve. */
export function curveOf(sides: Sides) {
  const positives = sides.positives.length;
  const negatives = sides.negatives.length;
  const truePositives = [0];
  const falsePositives = [0];
  const along = (tp: number, fp: number) => tp / (positives || 1) + fp / (negatives || 1);
  const keep = (tp: number, fp: number) => {
    if (tp === truePositives.at(-1) && fp === falsePositives.at(-1)) return;
    truePositives.push(tp);
    falsePositives.push(fp);
  };
  const last = { tp: 0, fp: 0, precision: 1, kept: 0 };
  const areas = { pr_auc: 0, average_precision: 0 };
  eachStep(sides, (tp, fp) => {
    const precision = tp / (tp + fp);
    areas.pr_auc += ((tp - last.tp) / positives) * ((precision + last.precision) / 2);
    areas.average_precision += ((tp - last.tp) / positives) * precision;
    if (along(tp, fp) - last.kept >= STRIDE) {
      // A long step keeps its start as well, so that its slope is true.
      if (along(tp - last.tp, fp - last.fp) >= STRIDE) keep(last.tp, last.fp);
      keep(tp, fp);
      last.kept = along(tp, fp);
    }
    last.tp = tp;
    last.fp = fp;
    last.precision = precision;
  });
  keep(positives, negatives);
  return { counts: { positives, negatives, truePositives, falsePositives }, areas: positives ? areas : undefined };
}

/** Class k's probabilities on a few thousand evenly spaced rows, ascending. */
export function sampleProbabilities(probabilities: Float64Array, classes: number, rows: Int32Array, k: number) {
  return Float64Array.from(spaced(rows, 5000), (row) => probabilities[row * classes + k]).sort();
}

const BINS = 10;

export function calibrationOf(
  probabilities: Float64Array,
  y: Int32Array,
  rows: Int32Array,
  k: number,
): Curves['calibration'] {
  const classes = probabilities.length / y.length;
  const sample = sampleProbabilities(probabilities, classes, rows, k);
  const binOf = binsOf(Float64Array.from(range(BINS - 1), (i) => quantile(sample, (i + 1) / BINS)));
  const [sizes, hits, totals] = range(3).map(() => new Float64Array(BINS));
  for (let i = 0; i < rows.length; i++) {
    const probability = probabilities[rows[i] * classes + k];
    const bin = binOf(probability);
    sizes[bin]++;
    hits[bin] += +(y[rows[i]] === k);
    totals[bin] += probability;
  }
  return range(BINS)
    .filter((bin) => sizes[bin] > 0)
    .map((bin) => ({
      predicted: totals[bin] / sizes[bin],
      observed: hits[bin] / sizes[bin],
      rows: sizes[bin],
      interval: wilson(hits[bin], sizes[bin]),
    }));
}
