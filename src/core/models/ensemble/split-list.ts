import type { BinnedFeature } from '../../prepare/bins';
import type { EnsembleSplit } from './ensemble';

/** Where a node has no missing cells to learn from, they go as the median does. */
const goesWithMedian = ({ middle }: BinnedFeature, last: number) => middle <= last;

/** Writes at `at` a byte for each of a feature's bins: 1 for those up to `last`, but for bin 0 only if `missingLeft`. */
export function markLeftBins(
  bytes: Uint8Array,
  at: number,
  feature: BinnedFeature,
  last: number,
  missingLeft = goesWithMedian(feature, last),
): void {
  bytes.fill(1, at + 1, at + last + 1).fill(0, at + last + 1, at + feature.bins);
  bytes[at] = +missingLeft;
}

/** The distinct splits of an ensemble that is being grown, in the table's own units. */
export class SplitList {
  readonly splits: EnsembleSplit[] = [];
  /** By feature. */
  private readonly known: Map<number, number>[] = [];

  constructor(private readonly binned: BinnedFeature[]) {}

  /** The index of the split that sends a number's bins 1 to `last` left. */
  ofNumber(feature: number, last: number, missingLeft = goesWithMedian(this.binned[feature], last)): number {
    const atMost = last === 0 ? -Infinity : this.binned[feature].cuts![last - 1];
    const key = 2 * last + +missingLeft;
    return this.known[feature]?.get(key) ?? this.add(key, { feature, atMost, missingLeft });
  }

  /** The index of the split that sends the first `count` of these levels left. */
  ofLevels(feature: number, levels: Uint8Array, count: number): number {
    // A category has at most 50 levels, so that a double holds a bit for each.
    let key = 0;
    for (let i = 0; i < count; i++) key += (levels[i] < 25 ? 1 : 1 << 25) * (1 << (levels[i] % 25));
    return this.known[feature]?.get(key) ?? this.add(key, { feature, levels: [...levels.slice(0, count).sort()] });
  }

  private add(key: number, split: EnsembleSplit): number {
    (this.known[split.feature] ??= new Map()).set(key, this.splits.length);
    return this.splits.push(split) - 1;
  }
}
