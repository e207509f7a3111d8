import { dot, range, sum } from '../../math/vector';
import type { BinnedFeature } from '../../prepare/bins';

const ROUNDS = 30;

/**
 * A category's levels along the first principal component of their class shares (Coppersmith, Hong and Hosking), as in
 * ranger. With two classes that is the order of one class's share, which holds the best split of all the rows.
 */
export function levelOrder({ cells, bins }: BinnedFeature, labels: Uint8Array, classes: number): Uint8Array {
  const counts = range(bins).map(() => new Float64Array(classes));
  const overall = new Float64Array(classes);
  for (let i = 0; i < cells.length; i++) {
    counts[cells[i]][labels[i]]++;
    overall[labels[i]]++;
  }
  const sizes = counts.map(sum);
  const gaps = counts.map((own, level) => own.map((count, k) => count / sizes[level] - overall[k] / cells.length));

  // Power iteration, from the level that lies farthest out.
  const spreads = gaps.map((gap, level) => sizes[level] * dot(gap, gap));
  let axis = gaps[spreads.indexOf(Math.max(...spreads))];
  for (let round = 0; round < ROUNDS; round++) {
    const pulls = gaps.map((gap, level) => sizes[level] * dot(gap, axis));
    const pulled = axis.map((_, k) => sum(gaps.map((gap, level) => pulls[level] * gap[k])));
    const length = Math.hypot(...pulled) || 1;
    axis = pulled.map((value) => value / length);
  }
  const along = gaps.map((gap) => dot(gap, axis));
  return Uint8Array.from(range(bins).sort((a, b) => along[a] - along[b]));
}
