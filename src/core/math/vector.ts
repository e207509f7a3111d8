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

export function addMultiple(to: Float64Array, vector: ArrayLike<number>, multiple: number): void {
  for (let j = 0; j < to.length; j++) to[j] += multiple * vector[j];
}

/** The index of the largest value; the first on a tie. */
export function argMax(values: ArrayLike<number>): number {
  let best = 0;
  for (let i = 1; i < values.length; i++) if (values[i] > values[best]) best = i;
  return best;
}

export function range(length: number): number[] {
  const values: number[] = [];
  for (let i = 0; i < length; i++) values.push(i);
  return values;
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
  const some = new Int32Array(most);
  for (let i = 0; i < most; i++) some[i] = rows[Math.floor(((i + 0.5) * rows.length) / most)];
  return some;
}

/** The rows of each of `count` keys, in order. Rows whose key is -1 are in none. */
export function bucketed(rows: Int32Array, keys: Int32Array, count: number): Int32Array[] {
  const { length } = rows;
  const next = new Int32Array(count + 2);
  for (let i = 0; i < length; i++) next[keys[rows[i]] + 2]++;
  for (let key = 1; key < next.length; key++) next[key] += next[key - 1];
  const sorted = new Int32Array(length);
  for (let i = 0; i < length; i++) {
    const row = rows[i];
    sorted[next[keys[row] + 1]++] = row;
  }
  return range(count).map((key) => sorted.subarray(next[key], next[key + 1]));
}
