// Numbers that lie far from the rest of their column: codes for a missing cell, such as -999, and outliers.
import { filledCells } from '../math/quantiles';
import { mean, spaced, sum } from '../math/vector';

export type Range = [low: number, high: number];

/** A value is far when it lies over this many times the other values' range away from them. */
export const RANGES_AWAY = 5;
/** A value that more of the rows have is meant, as 999 is for "never". */
export const MEANT_SHARE = 1 / 5;
/** More far values than this are a part of the distribution. */
const MOST_OUTLIERS = 5;
const SAMPLE_ROWS = 1000;

/** The largest 32-bit or 64-bit float, however it was rounded. Rasters and sensors write it for "no data". */
export function isFloatLimit(value: number): boolean {
  const size = Math.abs(value);
  return (size >= 3.4e38 && size <= 3.403e38) || size >= 1.79e308;
}

/** -9, 99, -999, 9999.9 and the like. Not 9, an ordinary count, nor 99.99, an ordinary price. */
export function isAllNines(value: number): boolean {
  const least = value < 0 ? 9 : Number.isInteger(value) ? 99 : 999;
  const size = Math.abs(value);
  return size >= least && Math.floor(size) % 10 === 9 && /^9+(\.9+)?$/.test(String(size));
}

const distance = (value: number, [low, high]: Range) => Math.max(low - value, value - high);

/** Among values that are never negative, such as ages, one range away is far enough for -99. */
export function isFar(value: number, range: Range): boolean {
  const ranges = value < 0 && range[0] >= 0 && isAllNines(value) ? 1 : RANGES_AWAY;
  return distance(value, range) > ranges * (range[1] - range[0]);
}

interface Spread {
  /** Of the values that are not far. */
  range: Range;
  /** Each far value's rows. */
  far: Map<number, number>;
}

/**
 * Splits a column's values into the bulk and the far ones, so that one wild cell cannot hide another. The bulk grows
 * from the middle: first on a sample, so that the pass over all rows has few cells to set aside.
 */
export function spreadOf(values: Float64Array, rows: Int32Array, isCode: (value: number) => boolean): Spread {
  const few = spaced(rows, SAMPLE_ROWS);
  const isPlain = (value: number) => !Number.isNaN(value) && !isCode(value);
  const sample = filledCells(values, few).filter(isPlain).sort();
  const first = sample.length > 0 ? sample[0] : values[rows.find((row) => isPlain(values[row])) ?? -1];
  if (first === undefined) return { range: [-Infinity, Infinity], far: new Map() };
  const middle = (share: number) => sample[Math.floor(share * sample.length)] ?? first;
  const { range } = grown([middle(0.3), middle(0.7)], values, few, isCode);
  return grown(range, values, rows, isCode);
}

/** One pass: takes in the values that are near the range as it stands, and counts the others. */
function widened(range: Range, values: Float64Array, rows: Int32Array): Spread {
  const far = new Map<number, number>();
  let low = range[0];
  let high = range[1];
  const least = low - RANGES_AWAY * (high - low);
  const most = high + RANGES_AWAY * (high - low);
  for (let i = 0; i < rows.length; i++) {
    const value = values[rows[i]];
    if (value < low) {
      if (value < least || (value < 0 && isAllNines(value))) far.set(value, (far.get(value) ?? 0) + 1);
      else low = value;
    } else if (value > high) {
      if (value > most) far.set(value, (far.get(value) ?? 0) + 1);
      else high = value;
    }
  }
  return { range: [low, high], far };
}

function grown(start: Range, values: Float64Array, rows: Int32Array, isCode: (value: number) => boolean): Spread {
  const { range: near, far } = widened(start, values, rows);
  let [low, high] = near;
  for (;;) {
    const range: Range = [low, high];
    let joining = [...far.keys()].filter((value) => !isFar(value, range));
    if (joining.length === 0) {
      const others = [...far.keys()].filter((value) => !isCode(value));
      const areFew =
        others.length <= MOST_OUTLIERS && sum(others.map((value) => far.get(value)!)) <= MEANT_SHARE * rows.length;
      // One value has no range by which to call another far.
      if (others.length === 0 && low === high) return { range: [-Infinity, Infinity], far: new Map() };
      if (areFew && low < high) return { range, far };
      joining = [others.reduce((a, b) => (distance(b, range) < distance(a, range) ? b : a))];
    }
    for (const value of joining) {
      [low, high] = [Math.min(low, value), Math.max(high, value)];
      far.delete(value);
    }
  }
}

const TAIL = { fewest: 3, most: 20 };

/**
 * The chance that a tail as long as the bulk's gives a value this far out; undefined where too few cells show a tail.
 * In a Pareto tail of index 1/g, the next value is over r times the last with a chance of r^(-1/g). Hill's estimate of
 * g is the mean log ratio of the last k values to the one before them.
 */
export function tailChance(
  far: number,
  [low, high]: Range,
  values: Float64Array,
  rows: Int32Array,
): number | undefined {
  // Sizes are measured from the bulk's other end.
  const size = (value: number) => (far > high ? value - low : high - value);
  const largest: number[] = [];
  let least = 0;
  for (let i = 0; i < rows.length; i++) {
    const value = values[rows[i]];
    if (!(value >= low && value <= high && size(value) > least)) continue;
    largest.splice(largest.findLastIndex((other) => other >= size(value)) + 1, 0, size(value));
    if (largest.length > 2 * TAIL.most) least = largest.pop()!;
  }
  const k = largest.length >> 1;
  if (k < TAIL.fewest) return undefined;
  const g = mean(largest.slice(0, k).map((one) => Math.log(one / largest[k])));
  return (size(far) / largest[0]) ** (-1 / g);
}
