import { shuffled } from '../math/random';
import { decide } from '../metrics/scores';
import type { Plan } from '../plan/plan';
import { classCounts } from '../prepare/row-sets';
import type { Histogram, Points, ScoredRow } from '../report/held-out';
import type { CellRows, Question } from '../report/questions';
import type { ThresholdedFit } from '../resample/thresholded-fit';
import { cellValue } from '../table/column';
import { rowFilter } from './row-filter';

const MOST_POINTS = 1500;
/** Shared equally among the classes, the fewest points that each should have. */
const RARE_POINTS = 160;
const BINS = 40;

function scoredRow(
  { lines, y, classes, positive }: Plan,
  thresholded: ThresholdedFit,
  row: number,
  predicted: number,
): ScoredRow {
  const probability = thresholded.resampled.heldOut.probabilities[row * classes.length + (positive ?? predicted)];
  return { line: lines[row], truth: y[row], predicted, probability };
}

/**
 * The held-out rows that are drawn: all or a sample, in random order, so that a sorted file's last class hides none.
 * With `favourRare`, a class that the sample leaves few of gets more, which come last and so lie on top.
 */
export function drawnRows({ y, classes, seed }: Plan, { heldOut }: ThresholdedFit, favourRare = false): Int32Array {
  const order = shuffled(heldOut.rows, seed);
  const sample = order.slice(0, MOST_POINTS);
  if (!favourRare || order.length === sample.length) return sample;
  const lacking = classCounts({ y, classes }, sample).map((count) => RARE_POINTS / classes.length - count);
  return Int32Array.of(...sample, ...order.subarray(MOST_POINTS).filter((row) => lacking[y[row]]-- > 0));
}

/** `place` gives the i-th drawn row's position, or NaN where it has none. */
export function pointsOf(
  plan: Plan,
  thresholded: ThresholdedFit,
  rows: Int32Array,
  place: (row: number, i: number) => [number, number],
): Points {
  const placed = Array.from(rows, (row, i) => {
    const [x, y] = place(row, i);
    return { ...scoredRow(plan, thresholded, row, thresholded.heldOut.predicted(row)), x, y };
  });
  return {
    rows: placed.filter(({ x, y }) => !Number.isNaN(x + y)),
    sampled: rows.length,
    favoursRare: rows.length > MOST_POINTS,
    total: thresholded.heldOut.rows.length,
  };
}

/** Counts all held-out rows; `values` follow them. Those beyond the ends fall in the outer bins. */
export function histogramOf(
  { y, classes }: Plan,
  thresholded: ThresholdedFit,
  values: Float64Array,
  min: number,
  max: number,
): Histogram {
  const counts = classes.map(() => new Array<number>(BINS).fill(0));
  thresholded.heldOut.rows.forEach((row, i) => {
    const bin = Math.floor((BINS * (values[i] - min)) / (max - min));
    if (!Number.isNaN(bin)) counts[y[row]][Math.max(0, Math.min(BINS - 1, bin))]++;
  });
  return { min, max, counts };
}

/** The class given to each held-out row at this threshold, or at the run's own. */
export function predictor(
  { classes, positive }: Plan,
  thresholded: ThresholdedFit,
  threshold?: number,
): (row: number) => number {
  const { probabilities } = thresholded.resampled.heldOut;
  return threshold === undefined
    ? thresholded.heldOut.predicted
    : (row) => decide(probabilities, row, classes.length, positive, threshold);
}

export function cellRows(plan: Plan, thresholded: ThresholdedFit, question: Question<'cellRows'>): CellRows {
  const { features, classes } = plan;
  const { threshold, limit } = question;
  const predict = predictor(plan, thresholded, threshold);
  const confidence = (row: number) =>
    'leaf' in question ? -row : thresholded.resampled.heldOut.ranks[row * classes.length + question.predicted];
  const all = thresholded.heldOut.rows.filter(rowFilter(plan, thresholded, question, predict));
  const least =
    new Float64Array(all.length)
      .map((_, i) => confidence(all[i]))
      .sort()
      .at(-limit) ?? -Infinity;
  const top = all.filter((row) => confidence(row) >= least).sort((a, b) => confidence(b) - confidence(a) || a - b);
  const rows = Array.from(top.subarray(0, limit), (row) => ({
    ...scoredRow(plan, thresholded, row, predict(row)),
    values: features.map((column) => cellValue(column, row)),
  }));
  return { features: features.map(({ name }) => name), rows, total: all.length };
}
