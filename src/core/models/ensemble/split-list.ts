import type { BinnedFeature } from '../../prepare/bins';
import type { Split } from './ensemble';

/** The distinct splits of an ensemble that is being grown, in the table's own units. */
export class SplitList {
  readonly splits: Split[] = [];
  /** By feature. */
  private readonly known: Map<number, number>[] = [];

  constructor(private readonly binned: BinnedFeature[]) {}

  /**
   * The index of the split that sends a number's bins 1 to `last` left. Where the node has no missing cells to learn
   * from, `missingLeft` is undefined, and they go as the median does.
   */
  ofNumber(feature: number, last: number, missingLeft = this.binned[feature].middle <= last): number {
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

  private add(key: number, split: Split): number {
    (this.known[split.feature] ??= new Map()).set(key, this.splits.length);
    return this.splits.push(split) - 1;
  }
}
