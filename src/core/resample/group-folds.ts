// Stratified folds of whole groups. The exported scripts repeat these steps, so every sum is of whole numbers.
import { shuffled } from '../math/random';
import { range, sum } from '../math/vector';
import type { Grouping, Plan } from '../plan/plan';

export type SeededClasses = Pick<Plan, 'y' | 'classes' | 'seed'>;

/** The groups that have any of these rows, ascending, with their rows by class. */
function tally({ y, classes: { length: classes } }: SeededClasses, rows: Int32Array, { group, groups }: Grouping) {
  /** [group × classes + class] */
  const counts = new Int32Array(groups * classes);
  const sizes = new Int32Array(groups);
  const totals = range(classes).fill(0);
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    counts[group[row] * classes + y[row]]++;
    sizes[group[row]]++;
    totals[y[row]]++;
  }
  const present = sizes.map((_, id) => id).filter((id) => sizes[id] > 0);
  // A row weighs more the rarer its class is, so that a rare class is spread as evenly as a common one.
  const weights = totals.map((total) => total && Math.floor((100 * rows.length) / total));
  return { present, counts, sizes, totals, weights };
}

/**
 * Each group's fold. With no more groups than folds, each is a fold. Otherwise they are shuffled and taken from large
 * to small, and each joins the fold that so far holds least of its classes; on a tie the smallest fold, then the first.
 */
export function foldsOfGroups(labels: SeededClasses, rows: Int32Array, grouping: Grouping, folds: number) {
  const { present, counts, sizes, weights } = tally(labels, rows, grouping);
  const foldOf = new Int32Array(grouping.groups);
  if (present.length <= folds) {
    present.forEach((id, fold) => (foldOf[id] = fold));
    return { count: present.length, foldOf };
  }

  const classes = weights.length;
  /** [class × folds + fold] */
  const held = new Float64Array(classes * folds);
  const foldSizes = new Int32Array(folds);
  const overlap = new Float64Array(folds);
  for (const id of largestFirst(shuffled(present, labels.seed), sizes)) {
    overlap.fill(0);
    for (let k = 0; k < classes; k++) {
      const weight = weights[k] * counts[id * classes + k];
      for (let fold = 0; weight > 0 && fold < folds; fold++) overlap[fold] += weight * held[k * folds + fold];
    }
    let best = 0;
    for (let fold = 1; fold < folds; fold++) {
      if ((overlap[fold] - overlap[best] || foldSizes[fold] - foldSizes[best]) < 0) best = fold;
    }
    for (let k = 0; k < classes; k++) held[k * folds + best] += counts[id * classes + k];
    foldSizes[best] += sizes[id];
    foldOf[id] = best;
  }
  return { count: folds, foldOf };
}

/** A stable counting sort, since there can be nearly as many groups as rows. */
function largestFirst(ids: Int32Array, sizes: Int32Array): Int32Array {
  const next = new Int32Array(sizes.reduce((a, b) => Math.max(a, b)) + 1);
  for (const id of ids) next[sizes[id] - 1]++;
  for (let size = next.length - 2; size >= 0; size--) next[size] += next[size + 1];
  const sorted = new Int32Array(ids.length);
  for (const id of ids) sorted[next[sizes[id]]++] = id;
  return sorted;
}

/**
 * 1 for each group that is held out. They are shuffled, and each is taken if it brings the test rows nearer to `wanted`
 * of each class, or gives them their first row of a class; but never if it takes a class's last training row.
 */
export function heldOutGroups(
  labels: SeededClasses,
  rows: Int32Array,
  grouping: Grouping,
  wanted: number[],
): Uint8Array {
  const { present, counts, totals, weights } = tally(labels, rows, grouping);
  const isHeld = new Uint8Array(grouping.groups);
  let held = totals.map(() => 0);
  const distance = (some: number[]) => sum(some.map((count, k) => weights[k] * Math.abs(count - wanted[k])));
  for (const id of shuffled(present, labels.seed)) {
    const more = held.map((count, k) => count + counts[id * totals.length + k]);
    const helps = distance(more) < distance(held) || more.some((count, k) => count > 0 && held[k] === 0);
    if (!helps || more.some((count, k) => count === totals[k])) continue;
    held = more;
    isHeld[id] = 1;
  }
  return isHeld;
}
