// What the searches for a node's split share.
import type { TwoSides } from './gini';
import type { Split } from './nodes';
import type { SortedRows, RowSpan } from './sorted-rows';

export interface SearchedNode extends RowSpan {
  sorted: SortedRows;
  /** Each table row's class. Bytes keep a million of them in the processor's cache. */
  y: Uint8Array;
  counts: number[];
  minLeaf: number;
  /** False when a category's missing cells are a level like any other. */
  skipsMissing: boolean;
  /** Working space. */
  two: TwoSides;
}

/** A split and its worth: the fall in impurity, or for a surrogate, the rows on which it agrees. */
export interface Candidate {
  split: Split;
  merit: number;
}

/** Halfway between two cells, unless rounding would put the lower on the wrong side. */
export function cutBetween(low: number, high: number): number {
  const middle = low / 2 + high / 2;
  return middle > low ? middle : high;
}
