import type { BinnedFeature } from '../../prepare/bins';

/** Gains smaller than this are rounding. */
const LEAST_GAIN = 1e-9;

/**
 * Finds a node's best cut by Gini: the greatest Σ (count of a class)² / size, summed over the two sides. Most nodes
 * hold a few rows, so it visits only the bins and classes that those hold.
 */
export class CutSearch {
  /** The open node's rows, in all and by class, each counted as often as it was drawn. */
  size = 0;
  readonly counts: Int32Array;
  /** The best cut so far sends this feature's bins up to `last` left. It is -1 while there is none. */
  feature = -1;
  last = 0;
  /** Undefined when the node has no missing cell of that feature. */
  missingLeft: boolean | undefined;

  private best = NaN;
  private from = 0;
  private to = 0;
  /** The classes in the open node. */
  private readonly present: Uint8Array;
  private presentCount = 0;
  /** The open node's rows, each as its weight * 256 + its class. */
  private readonly entries: Int32Array;
  /** [bin * classes + class], all zero between features. */
  private readonly histogram: Int32Array;
  /** A bit for each bin in use. */
  private readonly seen = new Int32Array(8);
  private readonly used = new Uint8Array(257);
  private readonly left: Int32Array;

  constructor(
    private readonly classes: number,
    private readonly labels: Uint8Array,
    private readonly weights: Uint8Array,
    private readonly places: Int32Array,
  ) {
    this.counts = new Int32Array(classes);
    this.present = new Uint8Array(classes);
    this.entries = new Int32Array(labels.length);
    this.histogram = new Int32Array(256 * classes);
    this.left = new Int32Array(classes);
  }

  get isMixed(): boolean {
    return this.presentCount > 1;
  }

  /** Starts on the node that holds `places[from..to)`. */
  open(from: number, to: number): void {
    const { counts, classes, labels, weights, places, entries, present } = this;
    for (let k = 0; k < classes; k++) counts[k] = 0;
    for (let i = from; i < to; i++) {
      const label = labels[places[i]];
      const weight = weights[places[i]];
      entries[i] = (weight << 8) | label;
      counts[label] += weight;
    }
    let [size, squares, count] = [0, 0, 0];
    for (let k = 0; k < classes; k++) {
      size += counts[k];
      squares += counts[k] * counts[k];
      if (counts[k] > 0) present[count++] = k;
    }
    this.size = size;
    this.presentCount = count;
    this.from = from;
    this.to = to;
    this.best = squares / size + LEAST_GAIN;
    this.feature = -1;
  }

  tryFeature(feature: number, binned: BinnedFeature): void {
    const { used, histogram, classes, present, presentCount } = this;
    const count = this.tally(binned);
    const hasMissing = binned.cuts !== undefined && used[0] === 0;
    this.scan(feature, 0, count, hasMissing || undefined);
    // The second scan never reaches the missing cells, which leaves them on the right.
    if (hasMissing) this.scan(feature, 1, count, false);
    for (let i = 0; i < count; i++) {
      for (let j = 0; j < presentCount; j++) histogram[used[i] * classes + present[j]] = 0;
    }
  }

  /** Fills the histogram, lists the bins in use, and gives their number. */
  private tally({ cells, bins }: BinnedFeature): number {
    const { from, to, places, entries, histogram, classes, seen, used } = this;
    let count = 0;
    if (to - from > 2 * bins) {
      for (let i = from; i < to; i++) histogram[cells[places[i]] * classes + (entries[i] & 255)] += entries[i] >> 8;
      for (let bin = 0, at = 0; bin < bins; bin++) {
        let any = 0;
        for (let k = 0; k < classes; k++) any |= histogram[at++];
        if (any) used[count++] = bin;
      }
      return count;
    }
    for (let i = from; i < to; i++) {
      const bin = cells[places[i]];
      histogram[bin * classes + (entries[i] & 255)] += entries[i] >> 8;
      seen[bin >> 5] |= 1 << bin;
    }
    for (let word = 0; word << 5 < bins; word++) {
      for (let bits = seen[word]; bits !== 0; bits &= bits - 1)
        used[count++] = (word << 5) + 31 - Math.clz32(bits & -bits);
      seen[word] = 0;
    }
    return count;
  }

  /** Moves the used bins from `first` on to the left, one by one. A cut lies midway in the gap that the node's rows leave. */
  private scan(feature: number, first: number, count: number, missingLeft: boolean | undefined): void {
    const { used, histogram, classes, present, presentCount, counts, left, size } = this;
    for (let j = 0; j < presentCount; j++) left[j] = 0;
    for (let i = first; i < count - 1; i++) {
      let leftSize = 0;
      let leftSquares = 0;
      let rightSquares = 0;
      for (let j = 0, at = used[i] * classes; j < presentCount; j++) {
        const own = (left[j] += histogram[at + present[j]]);
        const others = counts[present[j]] - own;
        leftSize += own;
        leftSquares += own * own;
        rightSquares += others * others;
      }
      const rightSize = size - leftSize;
      if (leftSquares * rightSize + rightSquares * leftSize <= this.best * leftSize * rightSize) continue;
      this.best = leftSquares / leftSize + rightSquares / rightSize + LEAST_GAIN;
      this.feature = feature;
      this.last = missingLeft && i === 0 ? 0 : (used[i] + used[i + 1] - 1) >> 1;
      this.missingLeft = missingLeft;
    }
  }
}
