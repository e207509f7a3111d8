import { sortValues } from '../math/sort-values';

/** The scores of one class's rows and of the others', each ascending. */
export interface Sides {
  positives: Float64Array;
  negatives: Float64Array;
}

/**
 * Walks down the distinct scores. `visit` gets the counts of each side's rows at or above the score, and the next
 * lower score, which is -Infinity at the end.
 */
export function eachStep(
  { positives, negatives }: Sides,
  visit: (tp: number, fp: number, score: number, next: number) => void,
): void {
  let p = positives.length;
  let n = negatives.length;
  const top = () => Math.max(p > 0 ? positives[p - 1] : -Infinity, n > 0 ? negatives[n - 1] : -Infinity);
  for (let score = top(); p + n > 0;) {
    while (p > 0 && positives[p - 1] >= score) p--;
    while (n > 0 && negatives[n - 1] >= score) n--;
    const next = top();
    visit(positives.length - p, negatives.length - n, score, next);
    score = next;
  }
}

/** How many of the ascending values are below `value`; with `orEqual`, not above it. */
export function countBelow(sorted: ArrayLike<number>, value: number, orEqual = false): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < value || (orEqual && sorted[middle] === value)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Class k's column of `scores`, [row * classes + class], on these rows, split by whether the row is of class k. */
export function sidesOf(scores: Float64Array, y: Int32Array, rows: Int32Array, k: number): Sides {
  const classes = scores.length / y.length;
  const both = new Float64Array(rows.length);
  let front = 0;
  let back = rows.length;
  for (let i = 0; i < rows.length; i++) both[y[rows[i]] === k ? front++ : --back] = scores[rows[i] * classes + k];
  return { positives: sortValues(both.subarray(0, front)), negatives: sortValues(both.subarray(front)) };
}

const CELLS = 1024;

/** `countBelow` for many probabilities: a table gives the count at the start of each of a thousand cells. */
export function binsOf(edges: Float64Array): (probability: number) => number {
  const starts = new Int32Array(CELLS + 1).map((_, cell) => countBelow(edges, cell / CELLS));
  return (probability) => {
    let bin = starts[(probability * CELLS) | 0];
    while (bin < edges.length && edges[bin] < probability) bin++;
    return bin;
  };
}
