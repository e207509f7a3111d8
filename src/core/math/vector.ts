export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

export function mean(values: ArrayLike<number>): number {
  return sum(values) / values.length;
}

/** The sample variance, over n − 1. */
export function variance(values: ArrayLike<number>): number {
  const centre = mean(values);
  let total = 0;
  for (let i = 0; i < values.length; i++) total += (values[i] - centre) ** 2;
  return total / (values.length - 1);
}

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

/** The index of the largest value; the first on a tie. */
export function argMax(values: ArrayLike<number>): number {
  let best = 0;
  for (let i = 1; i < values.length; i++) if (values[i] > values[best]) best = i;
  return best;
}

export function range(length: number): number[] {
  return Array.from({ length }, (_, i) => i);
}

/** R's default quantile (type 7) of ascending values. */
export function quantile(sorted: ArrayLike<number>, share: number): number {
  const place = (sorted.length - 1) * share;
  const below = Math.floor(place);
  return below === place ? sorted[below] : sorted[below] + (place - below) * (sorted[below + 1] - sorted[below]);
}

/** At most `most` of the rows, evenly spaced. */
export function spaced(rows: Int32Array, most: number): Int32Array {
  if (rows.length <= most) return rows;
  return Int32Array.from({ length: most }, (_, i) => rows[Math.floor(((i + 0.5) * rows.length) / most)]);
}

export const sharedFloats = (length: number) => new Float64Array(new SharedArrayBuffer(8 * length));
export const sharedInts = (length: number) => new Int32Array(new SharedArrayBuffer(4 * length));
