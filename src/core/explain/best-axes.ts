import { argMax, quantile, range, spaced, sum } from '../math/vector';
import { countBelow } from '../metrics/steps';
import type { Dataset } from '../resample/dataset';
import { byRelevance } from '../prepare/relevance';
import type { Column } from '../table/column';
import { isInBand } from './number-scale';
import { rowScale } from './scales';

const SAMPLED_ROWS = 4000;
const STEPS = 72;
/** Of the columns that say most about the class, `binned` are tried alone and beside the best, and `paired` in all pairs. */
const CANDIDATES = { binned: 100, paired: 16 };
/** A number has up to ten bins, and fewer where a pair's cells would hold under this many rows each. */
const ROWS_A_CELL = 8;

/** Each row's bin, or -1 where the chart would not show it. */
interface Bins {
  of: Int32Array;
  count: number;
}

function binsOf(column: Column, rows: Int32Array): Bins {
  const scale = rowScale(column, rows, STEPS);
  const { axis, place, band } = scale;
  // A band's rows are a bin of their own, so that they do not take up all the others.
  const inBand = (node: number) => isInBand(scale, node);
  const places = Float64Array.from(rows, place);
  const binned = (count: number, bin: (value: number) => number) => ({
    of: Int32Array.from(places, (value) => (Number.isNaN(value) ? -1 : inBand(value) ? count : bin(value))),
    count: count + Number(band !== undefined),
  });
  if (axis.type === 'categorical') return binned(axis.levels.length, (level) => level);
  const sorted = places.filter((value) => !Number.isNaN(value) && !inBand(value)).sort();
  const count = Math.max(2, Math.min(10, Math.floor(Math.sqrt(sorted.length / ROWS_A_CELL))));
  const edges = range(count - 1).map((i) => quantile(sorted, (i + 1) / count));
  return binned(count, (value) => countBelow(edges, value));
}

/**
 * The generalised cross-validation error of predicting the probabilities by their means in the cells of two binnings,
 * so that a finer grid does not win by luck. `centred` is [row * classes + class]. Rows with no bin stay unexplained.
 */
function unexplained(centred: Float64Array, total: number, a: Bins, b?: Bins): number {
  const rows = a.of.length;
  const classes = centred.length / rows;
  const sizes = new Int32Array(a.count * (b?.count ?? 1));
  const sums = new Float64Array(sizes.length * classes);
  for (let i = 0; i < rows; i++) {
    const other = b ? b.of[i] : 0;
    if (a.of[i] < 0 || other < 0) continue;
    const cell = other * a.count + a.of[i];
    sizes[cell]++;
    for (let k = 0; k < classes; k++) sums[cell * classes + k] += centred[i * classes + k];
  }
  const between = sum(sums.map((value, at) => (value * value) / (sizes[Math.floor(at / classes)] || 1)));
  const degrees = rows - sizes.filter(Boolean).length;
  return degrees > 0 ? (total - between) / degrees ** 2 : Infinity;
}

/**
 * The two features, by position, whose grid explains most of the held-out `probabilities` of these rows: first the one
 * that explains more alone. The same analysis of variance serves numbers, categories and any count of classes.
 */
export function bestAxes(dataset: Dataset, scored: Int32Array, probabilities: Float64Array): number[] {
  const rows = spaced(scored, SAMPLED_ROWS);
  const classes = dataset.classes.length;
  const means = range(classes).map(
    (k) => sum(Array.from(rows, (row) => probabilities[row * classes + k])) / rows.length,
  );
  const centred = new Float64Array(rows.length * classes).map(
    (_, at) => probabilities[rows[Math.floor(at / classes)] * classes + (at % classes)] - means[at % classes],
  );
  const total = sum(centred.map((value) => value * value));

  const ranked = byRelevance(dataset, rows)
    .slice(0, CANDIDATES.binned)
    .map((feature) => {
      const bins = binsOf(dataset.features[feature], rows);
      return { feature, bins, left: unexplained(centred, total, bins) };
    })
    .sort((a, b) => a.left - b.left || 0);
  const pairs = ranked.flatMap((a, i) => ranked.slice(i + 1, i ? CANDIDATES.paired : undefined).map((b) => [a, b]));
  const best = pairs[argMax(pairs.map(([a, b]) => -unexplained(centred, total, a.bins, b.bins)))] ?? ranked;
  return best.map(({ feature }) => feature);
}
