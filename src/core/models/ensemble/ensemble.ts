// The many trees of a forest or of boosting, and how rows go down them.
import { codesOf, levelFor, valuesOf, type Coding } from '../../prepare/coding';
import type { Rows } from '../../prepare/terms';
import type { Column } from '../../table/column';
import type { Checkpoint } from '../../task-context';

/** Which rows go left. An `atMost` of −∞ sends only the missing cells there. */
export type Split = { feature: number; atMost: number; missingLeft: boolean } | { feature: number; levels: number[] };

/** Node 0 is the root. */
export interface EnsembleTree {
  /** By node: an index into the ensemble's splits, or `LEAF`. */
  nodes: Int32Array;
  /** By node: its left child, which the right one follows. For a leaf, its place among the leaves. */
  next: Int32Array;
  /** By leaf: how many rows it was grown from. */
  rows: Int32Array;
  /** [leaf * width + output] */
  values: Float64Array;
}

export const LEAF = -1;

export interface Ensemble {
  /** The trees ask the same few questions many times over, so each is listed once. */
  splits: Split[];
  trees: EnsembleTree[];
  /** How many values a leaf has. */
  width: number;
}

/** Enough rows to share the cost of visiting a node, and few enough for the cache. */
const BLOCK_ROWS = 16_384;
const BLOCK_CELLS = 1_000_000;

/** A number's cells, or a category's levels. */
function gathered(column: Column, coding: Coding, rows: Int32Array): Float64Array {
  const cells = new Float64Array(rows.length);
  if (coding.type === 'numeric') {
    const values = valuesOf(column);
    for (let i = 0; i < rows.length; i++) cells[i] = values[rows[i]];
  } else {
    const codes = codesOf(column);
    for (let i = 0; i < rows.length; i++) cells[i] = levelFor(coding, codes[rows[i]]);
  }
  return cells;
}

/** A split in one shape for both kinds. A category's levels are the bits of two words. */
function testOf(split: Split) {
  const words = [0, 0];
  if ('levels' in split) for (const level of split.levels) words[level >> 5] |= 1 << level;
  const { atMost, missingLeft } = 'levels' in split ? { atMost: NaN, missingLeft: false } : split;
  return { feature: split.feature, isNumber: !('levels' in split), atMost, missingLeft, low: words[0], high: words[1] };
}

/** Moves the places that go left to the front of `order[from..to)`, and gives where the others start. It never branches on a cell. */
function partition(test: ReturnType<typeof testOf>, cells: Float64Array, order: Int32Array, from: number, to: number) {
  const { isNumber, atMost, low, high } = test;
  const missing = +test.missingLeft;
  let middle = from;
  for (let i = from; i < to; i++) {
    const place = order[i];
    const cell = cells[place];
    order[i] = order[middle];
    order[middle] = place;
    middle += isNumber ? +(cell <= atMost) | (missing & +(cell !== cell)) : ((cell < 32 ? low : high) >>> cell) & 1;
  }
  return middle;
}

/**
 * The sum over the trees of each row's leaf's values: [row * width + output]. With `perRow`, a leaf's values are first
 * divided by its rows. Rows go down a tree together, which spares the processor a guess at every node.
 */
export function leafSums(
  { splits, trees, width }: Ensemble,
  codings: Coding[],
  { features, rows }: Rows,
  perRow: boolean,
  checkpoint: Checkpoint,
): Float64Array {
  const tests = splits.map(testOf);
  const used = new Set(splits.map(({ feature }) => feature));
  const blockRows = Math.min(BLOCK_ROWS, Math.ceil(BLOCK_CELLS / used.size));
  const sums = new Float64Array(rows.length * width);
  for (let first = 0; first < rows.length; first += blockRows) {
    const block = rows.subarray(first, first + blockRows);
    const cells = new Array<Float64Array>(features.length);
    for (const feature of used) cells[feature] = gathered(features[feature], codings[feature], block);
    const order = block.map((_, i) => i);
    trees.forEach(({ nodes, next, rows: sizes, values }, t) => {
      checkpoint((first + (block.length * t) / trees.length) / rows.length);
      for (const waiting = [0, 0, block.length]; waiting.length > 0;) {
        let to = waiting.pop()!;
        const from = waiting.pop()!;
        let node = waiting.pop()!;
        while (nodes[node] !== LEAF) {
          const test = tests[nodes[node]];
          const middle = partition(test, cells[test.feature], order, from, to);
          node = next[node];
          if (middle === from) node++;
          else if (middle < to) {
            waiting.push(node + 1, middle, to);
            to = middle;
          }
        }
        const leaf = next[node];
        for (let k = 0; k < width; k++) {
          const value = values[leaf * width + k] / (perRow ? sizes[leaf] : 1);
          if (value !== 0) for (let i = from; i < to; i++) sums[(first + order[i]) * width + k] += value;
        }
      }
    });
  }
  return sums;
}
