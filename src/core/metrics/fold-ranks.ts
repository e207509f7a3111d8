import { sortValues } from '../math/sort-values';
import { range } from '../math/vector';
import type { Folds } from '../prepare/row-sets';
import type { Truth } from './metrics';

/** The held-out rows, parted by fold and by class. */
interface FoldClasses {
  /** [fold][class] */
  sizes: number[][];
  /** [fold][class]: the rows' ranks for class k, ascending. They hold until the next call. */
  sorted(ranks: Float64Array, k: number): Float64Array[][];
}

// A row's part is (fold + 1) × classes + class, so those that only train come first. Both passes take the rows in order,
// where going fold by fold would read all the memory once for each.

function countParts({ y, rows, classes: { length } }: Truth, of: Int32Array, counts: Int32Array): void {
  for (let i = 0; i < rows.length; i++) counts[(of[rows[i]] + 1) * length + y[rows[i]]]++;
}

/** `next` has the place in `out` at which each part starts. */
function deal(
  { y, rows, classes: { length } }: Truth,
  of: Int32Array,
  ranks: Float64Array,
  next: Int32Array,
  out: Float64Array,
) {
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    out[next[(of[row] + 1) * length + y[row]]++] = ranks[row * length];
  }
}

export function foldClasses(judged: Truth, { count, of }: Folds): FoldClasses {
  const classes = judged.classes.length;
  const counts = new Int32Array((count + 1) * classes);
  countParts(judged, of, counts);
  let before = 0;
  const starts = counts.map((size) => (before += size) - size);
  const byPart = <T>(value: (part: number) => T) =>
    range(count).map((fold) => range(classes).map((k) => value((fold + 1) * classes + k)));
  const dealt = new Float64Array(judged.rows.length);
  const parts = byPart((part) => dealt.subarray(starts[part], starts[part] + counts[part]));
  return {
    sizes: byPart((part) => counts[part]),
    sorted(ranks, k) {
      deal(judged, of, ranks.subarray(k), starts.slice(), dealt);
      return parts.map((byClass) => byClass.map(sortValues));
    },
  };
}
