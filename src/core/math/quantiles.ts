import { quantile } from './vector';

/** The cells of these rows that are not missing. */
export function filledCells(values: Float64Array, rows: Int32Array): Float64Array {
  const cells = new Float64Array(rows.length);
  let filled = 0;
  for (let i = 0; i < rows.length; i++) {
    cells[filled] = values[rows[i]];
    filled += +(cells[filled] === cells[filled]);
  }
  return cells.subarray(0, filled);
}

const SAMPLE = 8192;

/** The quantile, if it lies from `low` to `high`: then only the values between those need sorting. */
function bracketed(values: Float64Array, share: number, low: number, high: number): number | undefined {
  const inside: number[] = [];
  let below = 0;
  for (let i = 0; i < values.length; i++) {
    below += +(values[i] < low);
    if (+(values[i] >= low) & +(values[i] <= high)) inside.push(values[i]);
  }
  const place = (values.length - 1) * share - below;
  if (place < 0 || place > inside.length - 1) return undefined;
  const sorted = Float64Array.from(inside).sort();
  const under = sorted[Math.floor(place)];
  return under + (place % 1) * (sorted[Math.ceil(place)] - under);
}

/** R's default quantiles, exactly, of one or more values. Among many values, a sample brackets each first. */
export function quantiles(values: Float64Array, shares: number[]): number[] {
  if (values.length > 4 * SAMPLE) {
    const sample = new Float64Array(SAMPLE).map((_, i) => values[Math.floor((i * values.length) / SAMPLE)]).sort();
    const bound = (share: number) => (share < 0 ? -Infinity : share > 1 ? Infinity : quantile(sample, share));
    const found = shares.map((share) => bracketed(values, share, bound(share - 0.02), bound(share + 0.02)));
    if (found.every((value) => value !== undefined)) return found;
  }
  const sorted = values.toSorted();
  return shares.map((share) => quantile(sorted, share));
}

/** The median of the cells that are not missing, or 0 when all are. */
export function median(values: Float64Array, rows: Int32Array): number {
  const cells = filledCells(values, rows);
  return cells.length ? quantiles(cells, [0.5])[0] : 0;
}
