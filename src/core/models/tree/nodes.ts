// A fitted tree, and how a row goes down it.
import { sum } from '../../math/vector';
import { codesOf, valuesOf, type CategoryCoding, type Coding } from '../../prepare/coding';
import type { Column } from '../../table/column';

/** Where a split sends a row. They are bits, so that a loop can count sides without branching. */
export const [NEITHER, LEFT, RIGHT] = [0, 1, 2];
export const opposite = (side: number) => (LEFT + RIGHT - side) % 3;

interface NumberSplit {
  feature: number;
  cut: number;
  /** The side of the cells under the cut. */
  below: number;
}

interface LevelSplit {
  feature: number;
  /** By the coding's levels. A level that the node's rows lacked has NEITHER, and counts as missing. */
  sides: Uint8Array;
}

export type Split = NumberSplit | LevelSplit;

interface Fork {
  /** The primary split, and then its surrogates from the best. */
  splits: Split[];
  left: TreeNode;
  right: TreeNode;
}

export interface TreeNode {
  /** The training rows of each class. */
  counts: number[];
  fork?: Fork;
}

/** Some columns, with the codings that their codes go with. */
export interface CodedColumns {
  features: Column[];
  codings: Coding[];
}

export function sideBy(split: Split, { features, codings }: CodedColumns, row: number): number {
  if ('cut' in split) {
    const cell = valuesOf(features[split.feature])[row];
    return cell < split.cut ? split.below : cell >= split.cut ? opposite(split.below) : NEITHER;
  }
  const level = (codings[split.feature] as CategoryCoding).levelOf[codesOf(features[split.feature])[row] + 1];
  return level >= 0 ? split.sides[level] : NEITHER;
}

/** By the first of these splits that has a side for the row. */
export function sideByAny(splits: Split[], columns: CodedColumns, row: number): number {
  let side = NEITHER;
  for (let i = 0; i < splits.length && side === NEITHER; i++) side = sideBy(splits[i], columns, row);
  return side;
}

export const largerSide = (left: number, right: number) => (left === right ? NEITHER : left > right ? LEFT : RIGHT);

/** A row that no split can place joins the larger child. As in rpart, it goes no further if they are the same size. */
export function childFor({ fork }: TreeNode, columns: CodedColumns, row: number): TreeNode | undefined {
  if (!fork) return undefined;
  const side = sideByAny(fork.splits, columns, row) || largerSide(sum(fork.left.counts), sum(fork.right.counts));
  return side === NEITHER ? undefined : side === LEFT ? fork.left : fork.right;
}

export function lastNodeFor(root: TreeNode, columns: CodedColumns, row: number): TreeNode {
  let node = root;
  for (let child; (child = childFor(node, columns, row));) node = child;
  return node;
}

export const leafCount = ({ fork }: TreeNode): number => (fork ? leafCount(fork.left) + leafCount(fork.right) : 1);

/** The nodes, each before its children, under rpart's numbers: the root is 1, and n has the children 2n and 2n + 1. */
export function numberedNodes(node: TreeNode, id = 1, all = new Map<number, TreeNode>()): Map<number, TreeNode> {
  all.set(id, node);
  if (!node.fork) return all;
  return numberedNodes(node.fork.right, 2 * id + 1, numberedNodes(node.fork.left, 2 * id, all));
}

/** Each node's probabilities: its class shares, after adding `smoothing` rows in the mix of its parent's probabilities. */
export function nodeProbabilities(root: TreeNode, smoothing: number): Map<TreeNode, number[]> {
  const all = new Map<TreeNode, number[]>();
  const visit = (node: TreeNode, parent?: number[]) => {
    const size = sum(node.counts);
    const own = node.counts.map((count, k) =>
      parent ? (count + smoothing * parent[k]) / (size + smoothing) : count / size,
    );
    all.set(node, own);
    if (node.fork) for (const child of [node.fork.left, node.fork.right]) visit(child, own);
  };
  visit(root);
  return all;
}
