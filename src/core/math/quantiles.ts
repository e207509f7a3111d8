import { quantile } from './vector';

/** The cells of these rows that are not missing, written to the start of `cells`. */
export function filledCells(
  values: Float64Array,
  rows: Int32Array,
  cells = new Float64Array(rows.length),
): Float64Array {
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

/** Moves the value of ascending rank `rank` to that place, with none greater before it: Hoare's selection. */
function select(values: Float64Array, rank: number): number {
  for (let low = 0, high = values.length - 1; low < high;) {
    const pivot = values[rank];
    let i = low;
    let j = high;
    while (i <= j) {
      while (values[i] < pivot) i++;
      while (values[j] > pivot) j--;
      if (i > j) break;
      const value = values[i];
      values[i++] = values[j];
      values[j--] = value;
    }
    if (j < rank) low = i;
    if (rank < i) high = j;
  }
  return values[rank];
}

/** A wide table needs a median for each column and fold, so short columns share this room and are not sorted. */
const room = new Float64Array(2048);

/** The median of the cells that are not missing, or 0 when all are. */
export function median(values: Float64Array, rows: Int32Array): number {
  const isShort = rows.length <= room.length;
  const cells = filledCells(values, rows, isShort ? room : undefined);
  if (cells.length === 0) return 0;
  if (!isShort) return quantiles(cells, [0.5])[0];
  const middle = cells.length >> 1;
  const upper = select(cells, middle);
  if (cells.length % 2 === 1) return upper;
  let lower = cells[0];
  for (let i = 1; i < middle; i++) lower = Math.max(lower, cells[i]);
  return lower + (upper - lower) / 2;
}
