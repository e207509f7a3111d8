import { range } from '../../math/vector';
import { codesOf, type CategoryCoding } from '../../prepare/coding';
import { MOST_ENUMERATED } from './definition';
import { NEITHER, opposite } from './nodes';
import type { Candidate, SearchedNode } from './search';

/** The subsets of one category's levels in a node. They are reached by moving one level at a time, and the best is kept. */
class Subsets {
  /** [level × classes + class] */
  private readonly counts: Int32Array;
  private readonly sizes: Int32Array;
  private readonly weights: Float64Array;
  private readonly isLeft: Uint8Array;
  private readonly whole: number;
  private readonly classes: number;
  private rows = 0;
  private leftRows = 0;
  private lowest: number;
  /** The levels that the node's rows hold. */
  readonly held: number[];
  best?: { isLeft: Uint8Array; childOfLeft: number; merit: number };

  constructor(
    private readonly node: SearchedNode,
    codes: Int32Array,
    { levels, levelOf }: CategoryCoding,
  ) {
    const { y, two, from, to, skipsMissing } = node;
    const { lists } = node.sorted;
    const classes = (this.classes = node.counts.length);
    const counts = (this.counts = new Int32Array(levels.length * classes));
    const sizes = (this.sizes = new Int32Array(levels.length));
    const weights = (this.weights = new Float64Array(levels.length));
    this.isLeft = new Uint8Array(levels.length);
    two.clear();
    for (let i = from; i < to; i++) {
      const code = codes[lists[i]];
      if (code < 0 && skipsMissing) continue;
      const level = levelOf[code + 1];
      const k = y[lists[i]];
      counts[level * classes + k]++;
      sizes[level]++;
      weights[level] += two.weights[k];
      two.add(k);
    }
    this.held = range(levels.length).filter((level) => sizes[level] > 0);
    for (const level of this.held) this.rows += sizes[level];
    this.whole = this.lowest = two.impurity();
  }

  /** Moves a level to the other side. True if that makes the best subset so far. */
  move(level: number): boolean {
    const { counts, classes } = this;
    const { two, minLeaf } = this.node;
    this.isLeft[level] ^= 1;
    const sign = this.isLeft[level] ? 1 : -1;
    this.leftRows += sign * this.sizes[level];
    two.leftWeight += sign * this.weights[level];
    two.rightWeight -= sign * this.weights[level];
    for (let k = 0; k < classes; k++) {
      two.left[k] += sign * counts[level * classes + k];
      two.right[k] -= sign * counts[level * classes + k];
    }
    if (Math.min(this.leftRows, this.rows - this.leftRows) < minLeaf) return false;
    const impurity = two.impurity();
    if (impurity >= this.lowest) return false;
    this.lowest = impurity;
    this.best = { isLeft: this.isLeft.slice(), childOfLeft: two.childOfLeft(), merit: this.whole - impurity };
    return true;
  }

  /** Moves every level over, in the order of its share of class `k`. With two classes, that meets the best subset. */
  sweep(k: number): void {
    const share = (level: number) => this.counts[level * this.classes + k] / this.weights[level];
    for (const level of this.held.toSorted((a, b) => share(a) - share(b))) this.move(level);
  }

  /** Every subset, in the order of a Gray code. A subset and the rest are one split, so the last level stays. */
  enumerate(): void {
    const moving = this.held.filter((level) => level < this.sizes.length - 1);
    for (let step = 1; step < 2 ** moving.length; step++) this.move(moving[31 - Math.clz32(step & -step)]);
  }

  /** A sweep for each class against the rest. Then, from the best so far, single levels move while that helps. */
  approximate(): void {
    this.node.counts.forEach((count, k) => count > 0 && this.sweep(k));
    // Rounding alone can seem to help for ever, so a round must gain more than that.
    for (let reached = 0; this.best && this.best.merit > reached + 1e-9 * this.rows;) {
      const start = this.best;
      reached = start.merit;
      for (const level of this.held) if (this.isLeft[level] !== start.isLeft[level]) this.move(level);
      for (const level of this.held) if (!this.move(level)) this.move(level);
    }
  }
}

/** The best way to divide a category's levels in two, judged on the rows that have one. */
export function bestSubset(node: SearchedNode, feature: number): Candidate | undefined {
  const { features, codings } = node.sorted;
  const subsets = new Subsets(node, codesOf(features[feature]), codings[feature] as CategoryCoding);
  if (subsets.held.length < 2) return undefined;
  if (node.counts.length === 2) subsets.sweep(0);
  else if (subsets.held.length <= MOST_ENUMERATED) subsets.enumerate();
  else subsets.approximate();
  if (!subsets.best) return undefined;
  const { isLeft, childOfLeft, merit } = subsets.best;
  const sides = new Uint8Array(isLeft.length).fill(NEITHER);
  for (const level of subsets.held) sides[level] = isLeft[level] ? childOfLeft : opposite(childOfLeft);
  return { split: { feature, sides }, merit };
}
