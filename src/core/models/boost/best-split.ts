import type { Draws } from '../../math/random';
import type { BinnedFeature } from '../../prepare/bins';
import { LEAF_PENALTY } from './definition';
import type { BoostSettings } from './settings';

/** A way to split a node. */
export interface BoostCut {
  gain: number;
  feature: number;
  /** A number's bins 1 to `last` go left; or a category's first `last` + 1 `levels`. */
  last: number;
  levels: Uint8Array | undefined;
  /** Undefined when the node has no missing cell of the number. */
  missingLeft: boolean | undefined;
}

/** Less than any row's hessian. */
const NO_ROW = 2 ** -25;

/**
 * Finds, among a few cuts of each feature, the one that lowers the loss most to second order: the greatest
 * Σ G² / (H + λ) over both sides and all outputs, where G and H sum the gradients and hessians.
 */
export class SplitSearch {
  /** The doubles in one bin: G and H for each output. */
  private readonly size: number;
  /** Where the open node's sums over all its rows lie. */
  private total = 0;
  private readonly best: BoostCut = { gain: NaN, feature: -1, last: 0, levels: undefined, missingLeft: undefined };
  private readonly left: Float64Array;
  private readonly levels = new Uint8Array(256);

  /** `memory` holds the histograms, which are summed along each feature's bins. */
  constructor(
    private readonly memory: Float64Array,
    private readonly binned: BinnedFeature[],
    private readonly settings: BoostSettings,
    private readonly draws: Draws,
  ) {
    this.size = 2 * settings.width;
    this.left = new Float64Array(this.size);
  }

  /** `histogram` is the node's place in the memory, and `starts` each feature's within it. */
  find(histogram: number, features: Int32Array, starts: Int32Array): BoostCut | undefined {
    const { best, binned } = this;
    this.total = histogram + starts[1] - this.size;
    const unsplit = this.merit(this.memory, this.total);
    best.gain = unsplit * (1 + 1e-12);
    best.feature = -1;
    for (let j = 0; j < features.length; j++) {
      const { cuts, bins } = binned[features[j]];
      if (cuts) this.tryNumber(features[j], histogram + starts[j], bins);
      else this.tryCategory(features[j], histogram + starts[j], bins);
    }
    const { gain, feature, last, levels, missingLeft } = best;
    return feature < 0 ? undefined : { gain: gain - unsplit, feature, last, levels, missingLeft };
  }

  /** Of a cut whose left side has the sums at `at`. */
  private merit(sums: Float64Array, at: number): number {
    const { memory, total, size } = this;
    let result = 0;
    for (let k = 0; k < size; k += 2) {
      const g = sums[at + k];
      const otherG = memory[total + k] - g;
      const h = sums[at + k + 1] + LEAF_PENALTY;
      const otherH = memory[total + k + 1] - sums[at + k + 1] + LEAF_PENALTY;
      result += (g * g * otherH + otherG * otherG * h) / (h * otherH);
    }
    return result;
  }

  private offer(sums: Float64Array, at: number, feature: number, last: number, missingLeft?: boolean): boolean {
    const { best } = this;
    const merit = this.merit(sums, at);
    if (merit <= best.gain) return false;
    best.gain = merit;
    best.feature = feature;
    best.last = last;
    best.levels = undefined;
    best.missingLeft = missingLeft;
    return true;
  }

  /** The first bin at which the running hessian reaches `least`. */
  private firstReaching(at: number, bins: number, least: number): number {
    const { memory, size } = this;
    let first = 0;
    for (let span = bins; span > 1; span -= span >> 1) {
      first += (span >> 1) & -(memory[at + (first + (span >> 1) - 1) * size + 1] < least);
    }
    return first;
  }

  /** Tries evenly spaced cuts from a random start, within the bins that the node's rows span. */
  private tryNumber(feature: number, at: number, bins: number): void {
    const { memory, size, left } = this;
    const [hasMissing, all] = [memory[at + 1] > 0, memory[this.total + 1]];
    if (memory[at + 1] === all) return;
    if (hasMissing) this.offer(memory, at, feature, 0, true);
    const low = this.firstReaching(at, bins, memory[at + 1] + NO_ROW);
    const high = this.firstReaching(at, bins, all);
    const step = Math.ceil((high - low) / this.settings.cutsTried);
    for (let last = low + this.draws.below(step); last < high; last += step) {
      this.offer(memory, at + last * size, feature, last, hasMissing || undefined);
      if (!hasMissing) continue;
      for (let k = 0; k < size; k++) left[k] = memory[at + last * size + k] - memory[at + k];
      this.offer(left, 0, feature, last, false);
    }
  }

  /** Shuffles the node's levels and cuts them as it would a number. The best of all subsets would mostly fit noise. */
  private tryCategory(feature: number, at: number, bins: number): void {
    const { memory, size, left, levels, draws } = this;
    let count = 0;
    for (let bin = 0, before = 0; bin < bins; bin++) {
      if (memory[at + bin * size + 1] === before) continue;
      before = memory[at + bin * size + 1];
      const place = draws.below(count + 1);
      levels[count++] = levels[place];
      levels[place] = bin;
    }
    if (count < 2) return;
    const step = Math.ceil((count - 1) / this.settings.cutsTried);
    let isBest = false;
    for (let k = 0; k < size; k++) left[k] = 0;
    for (let last = draws.below(step), i = 0; last < count - 1; last += step) {
      for (; i <= last; i++) {
        const own = at + levels[i] * size;
        for (let k = 0; k < size; k++) left[k] += memory[own + k] - (own > at ? memory[own + k - size] : 0);
      }
      if (this.offer(left, 0, feature, last)) isBest = true;
    }
    if (isBest) this.best.levels = levels.slice(0, count);
  }
}
