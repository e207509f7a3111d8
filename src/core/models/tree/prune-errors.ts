// rpart's pruning, which happens as the tree grows: a branch stays if it saves more than α errors for each of its splits.
// It is not quite the optimal cost-complexity pruning, since it stops at nodes whose ancestors leave them little to save.
import { sum } from '../../math/vector';
import type { TreeNode } from './nodes';
import type { OpenNode, Splitter } from './splitter';

interface Branch {
  node: TreeNode;
  /** The errors and splits that are left of it at the α where it collapses. */
  errors: number;
  splits: number;
  /** That α. */
  complexity: number;
}

const errorsOf = ({ counts }: TreeNode) => sum(counts) - Math.max(...counts);

function savedPerSplit(errors: number, children: Branch[]): number {
  return (errors - sum(children.map((child) => child.errors))) / (sum(children.map(({ splits }) => splits)) + 1);
}

/** `ceiling` is the most that a branch here could be worth, given its ancestors. */
function branchAt(splitter: Splitter, open: OpenNode, alpha: number, ceiling: number): Branch {
  const { counts } = open;
  const errors = errorsOf(open);
  const leaf = { node: { counts }, errors, splits: 0, complexity: alpha };
  const bound = Math.min(errors, ceiling);
  const divided = bound > alpha && splitter.split(open);
  if (!divided) return leaf;

  const left = branchAt(splitter, divided.left, alpha, bound - alpha);
  const estimate = Math.max(savedPerSplit(errors, [left]), errors - errorsOf(left.node));
  const right = branchAt(splitter, divided.right, alpha, Math.min(estimate, ceiling) - alpha);

  // A child that would collapse before this node counts as a leaf, the weaker one first.
  const children = right.complexity > left.complexity ? [left, right] : [right, left];
  for (const [i, child] of children.entries()) {
    if (savedPerSplit(errors, children) <= child.complexity) break;
    children[i] = { ...child, errors: errorsOf(child.node), splits: 0 };
  }
  const complexity = savedPerSplit(errors, children);
  if (complexity <= alpha) return { ...leaf, complexity };
  return {
    node: { counts, fork: { splits: divided.splits, left: left.node, right: right.node } },
    errors: children[0].errors + children[1].errors,
    splits: children[0].splits + children[1].splits + 1,
    complexity,
  };
}

/** rpart's tree. α is `cp` times the root's errors. */
export function grownByErrors(splitter: Splitter, cp: number): TreeNode {
  const errors = errorsOf(splitter.root);
  return branchAt(splitter, splitter.root, cp * errors, errors).node;
}
