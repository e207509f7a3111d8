// Cost-complexity pruning on the Brier score. A split can improve that without changing any predicted class, so the
// branches that find a rare class stay.
import { sum } from '../../math/vector';
import { impurityOf } from './gini';
import type { TreeNode } from './nodes';
import type { OpenNode, Splitter } from './splitter';

/** How much a child's own class shares lower its rows' summed squared error, from that at its parent's shares. */
function savedBy(child: TreeNode, parent: TreeNode): number {
  const [size, parentSize] = [sum(child.counts), sum(parent.counts)];
  return size * sum(child.counts.map((count, k) => (count / size - parent.counts[k] / parentSize) ** 2));
}

/** The subtree whose saving most exceeds α for each split, and by how much. */
function bestSubtree(node: TreeNode, alpha: number): { node: TreeNode; surplus: number } {
  const { counts, fork } = node;
  if (!fork) return { node, surplus: 0 };
  const [left, right] = [bestSubtree(fork.left, alpha), bestSubtree(fork.right, alpha)];
  const surplus = savedBy(fork.left, node) + savedBy(fork.right, node) - alpha + left.surplus + right.surplus;
  if (surplus <= 0) return { node: { counts }, surplus: 0 };
  return { node: { counts, fork: { splits: fork.splits, left: left.node, right: right.node } }, surplus };
}

/** α is `cp` times the root's squared error. */
export function prunedByBrier(root: TreeNode, cp: number): TreeNode {
  return bestSubtree(root, cp * impurityOf(root.counts)).node;
}

export function grownByBrier(splitter: Splitter, cp: number): TreeNode {
  const alpha = cp * impurityOf(splitter.root.counts);
  const grown = (open: OpenNode): TreeNode => {
    // No branch can save more than its node's whole error.
    const divided = impurityOf(open.counts) > alpha && splitter.split(open);
    if (!divided) return { counts: open.counts };
    return { counts: open.counts, fork: { ...divided, left: grown(divided.left), right: grown(divided.right) } };
  };
  return prunedByBrier(grown(splitter.root), cp);
}
