// The automatic cp: the smallest tree whose held-out Brier score is nearly the best.
import { argMax, range, sum } from '../../math/vector';
import { brierLoss } from '../../metrics/scores';
import { SMOOTHING } from './definition';
import { childFor, leafCount, nodeProbabilities, numberedNodes, type CodedColumns, type TreeNode } from './nodes';
import { prunedByBrier } from './prune-brier';

/** Ascending, ten to a decade, from 0.001 to 1. No split survives the last. */
export const CP_GRID = range(31).map((i) => Number((10 ** (i / 10 - 3)).toPrecision(2)));

/** A tree with more leaves is no longer read, and the forest is the better tool. Each class is allowed two. */
const mostLeaves = (classes: number) => Math.max(50, 2 * classes);

/** Held-out rows of one class that end at one node, and the loss of each at every cp of the grid. */
export interface LossGroup {
  rows: number;
  losses: number[];
}

export function lossGroups(root: TreeNode, columns: CodedColumns, y: Uint8Array, rows: Int32Array): LossGroup[] {
  const classes = root.counts.length;
  const ending = new Map<number, number[]>();
  for (const row of rows) {
    let [node, id] = [root, 1];
    for (let child; (child = childFor(node, columns, row)); node = child) id = 2 * id + +(child === node.fork!.right);
    if (!ending.has(id)) ending.set(id, new Array<number>(classes).fill(0));
    ending.get(id)![y[row]]++;
  }
  const probabilities = nodeProbabilities(root, SMOOTHING);
  const nodes = numberedNodes(root);
  const subtrees = CP_GRID.map((cp) => numberedNodes(prunedByBrier(root, cp)));
  return [...ending]
    .sort(([a], [b]) => a - b)
    .flatMap(([id, counts]) => {
      const scores = subtrees.map((kept) => {
        while (!kept.has(id)) id >>= 1;
        return probabilities.get(nodes.get(id)!)!;
      });
      return counts.flatMap((count, k) =>
        count > 0 ? { rows: count, losses: scores.map((own) => brierLoss(own, 0, classes, k)) } : [],
      );
    });
}

/** How many standard errors a smaller tree may fall behind the best. */
const ALLOWANCE = 0.5;

/**
 * `tree` is grown on all the training rows, at the least cp. The standard error is that of the difference from the best,
 * row by row. The usual one, of the score itself, is so wide for a rare class that it would allow no split at all.
 */
export function chosenCp(tree: TreeNode, groups: LossGroup[]): number {
  const sizes = CP_GRID.map((cp) => leafCount(prunedByBrier(tree, cp)));
  // Each subtree stands at the middle of the costs that give it. At either end, the inner trees could be its neighbour.
  const allowed = [...new Set(sizes)]
    .filter((size) => size <= mostLeaves(tree.counts.length))
    .map((size) => (size === 1 ? sizes.length - 1 : (sizes.indexOf(size) + sizes.lastIndexOf(size)) >> 1));
  const total = (of: (losses: number[]) => number) => sum(groups.map(({ rows, losses }) => rows * of(losses)));
  const best = allowed[argMax(allowed.map((i) => -total((losses) => losses[i])))];
  const rows = total(() => 1) || 1;
  const isNearBest = (i: number) => {
    const behind = total((losses) => losses[i] - losses[best]);
    const scatter = total((losses) => (losses[i] - losses[best] - behind / rows) ** 2);
    return behind <= ALLOWANCE * Math.sqrt(scatter);
  };
  return CP_GRID[allowed.findLast(isNearBest)!];
}
