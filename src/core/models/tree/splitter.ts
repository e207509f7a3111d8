import { sum } from '../../math/vector';
import type { Checkpoint } from '../../task-context';
import type { TreeLimits } from './definition';
import { classWeights, TwoSides } from './gini';
import { bestSubset } from './level-split';
import { largerSide, LEFT, NEITHER, RIGHT, sideBy, sideByAny, type Split } from './nodes';
import { bestCut } from './number-split';
import type { Candidate, SearchedNode } from './search';
import type { SortedRows, RowSpan } from './sorted-rows';
import { surrogatesOf, type PrimarySides } from './surrogates';

/** A node that may yet be split. */
export interface OpenNode extends RowSpan {
  counts: number[];
  depth: number;
}

export interface Growing extends TreeLimits, Pick<SearchedNode, 'y' | 'skipsMissing'> {
  classes: number;
  /** Whether a row that the tree will score may have no side by this feature, so that its splits need surrogates. */
  mayLack(feature: number): boolean;
}

/** A fall in impurity that is less than this share of the largest so far is taken for rounding. */
const NEGLIGIBLE = 1e-10;

/** Splits one tree's nodes by Gini impurity, as rpart does. It uses up the order of `sorted`. */
export class Splitter {
  readonly root: OpenNode;
  private readonly two: TwoSides;
  private readonly sideOfRow: Uint8Array;
  private readonly spare: Int32Array;
  private largestFall = 0;

  constructor(
    private readonly sorted: SortedRows,
    private readonly growing: Growing,
    private readonly checkpoint: Checkpoint,
  ) {
    this.root = this.nodeOf(0, sorted.size, 0);
    this.two = new TwoSides(classWeights(this.root.counts));
    this.sideOfRow = new Uint8Array(growing.y.length);
    this.spare = new Int32Array(sorted.size);
  }

  /** Undefined where the limits allow no split, or none helps. */
  split(open: OpenNode): { splits: Split[]; left: OpenNode; right: OpenNode } | undefined {
    const { sorted, two, sideOfRow } = this;
    const { y, minSplit, minLeaf, maxDepth, skipsMissing, mayLack } = this.growing;
    const { from, to, depth, counts } = open;
    if (to - from < minSplit || depth >= maxDepth) return undefined;
    const checkpoint = () => this.checkpoint(from / sorted.size);
    const node = { from, to, counts, sorted, y, minLeaf, skipsMissing, two };
    const primary = this.primaryOf(node, checkpoint);
    if (!primary) return undefined;

    const sides = this.sidesBy(primary, open);
    const unplaced = to - from - sides.left - sides.right;
    const surrogates = unplaced > 0 || mayLack(primary.feature) ? surrogatesOf(node, primary, sides) : [];
    const sizes = [0, sides.left, sides.right];
    for (let i = from; unplaced > 0 && i < to; i++) {
      const row = sorted.lists[i];
      if (sideOfRow[row] !== NEITHER) continue;
      sideOfRow[row] = sideByAny(surrogates, sorted, row) || largerSide(sides.left, sides.right);
      sizes[sideOfRow[row]]++;
    }
    sorted.divide(open, sideOfRow, this.spare, checkpoint);
    const middle = from + sizes[LEFT];
    return {
      splits: [primary, ...surrogates],
      left: this.nodeOf(from, middle, depth + 1),
      right: this.nodeOf(middle, middle + sizes[RIGHT], depth + 1),
    };
  }

  private nodeOf(from: number, to: number, depth: number): OpenNode {
    const [{ lists }, { y, classes }] = [this.sorted, this.growing];
    const counts = new Array<number>(classes).fill(0);
    for (let i = from; i < to; i++) counts[y[lists[i]]]++;
    return { from, to, depth, counts };
  }

  /** The split that lowers the impurity most, and the earlier column's on a tie. */
  private primaryOf(node: SearchedNode, checkpoint: () => void): Split | undefined {
    const { features } = this.sorted;
    const perCheckpoint = Math.ceil(200_000 / sum(node.counts));
    let best: Candidate | undefined;
    for (let feature = 0; feature < features.length; feature++) {
      if (feature % perCheckpoint === 0) checkpoint();
      const toBeat = best?.merit ?? 0;
      const found = features[feature].type === 'numeric' ? bestCut(node, feature, toBeat) : bestSubset(node, feature);
      if (!found || found.merit <= toBeat) continue;
      this.largestFall = Math.max(this.largestFall, found.merit);
      if (found.merit > NEGLIGIBLE * this.largestFall) best = found;
    }
    return best?.split;
  }

  private sidesBy(primary: Split, { from, to }: RowSpan): PrimarySides {
    const { sorted, sideOfRow } = this;
    const sizes = [0, 0, 0];
    for (let i = from; i < to; i++) sizes[(sideOfRow[sorted.lists[i]] = sideBy(primary, sorted, sorted.lists[i]))]++;
    return { sideOfRow, left: sizes[LEFT], right: sizes[RIGHT] };
  }
}
