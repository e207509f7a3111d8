import { range } from '../../math/vector';
import { binFeature, varies, type BinnedFeature } from '../../prepare/bins';
import { byRelevance } from '../../prepare/relevance';
import { classCounts } from '../../prepare/row-sets';
import type { Checkpoint } from '../../task-context';
import type { Training } from '../model';
import type { BoostSettings } from './settings';

/** The training rows as boosting sees them. A place is a row's position among them. */
export interface BoostData {
  /** By feature. It holds only those that `usableOn` has given. */
  binned: BinnedFeature[];
  /** The features that the trees on these places may draw: at least one. */
  usableOn(places: Int32Array): Int32Array;
  /** The scores that give every row the classes' shares among these places. */
  startOn(places: Int32Array): number[];
  labels: Uint8Array;
  seed: number;
}

export function boostData(
  training: Training,
  { featuresKept, bins, width }: BoostSettings,
  checkpoint: Checkpoint,
): BoostData {
  const { features, rows, y, seed } = training;
  const codings = training.codings();
  const binned = new Array<BinnedFeature>(features.length);
  const rowsAt = (places: Int32Array) => places.map((place) => rows[place]);
  function usableOn(places: Int32Array): Int32Array {
    // Each inner fold screens on its own rows, or its held-out loss would be flattered.
    const kept =
      featuresKept < features.length
        ? byRelevance(training, rowsAt(places)).slice(0, featuresKept)
        : range(features.length);
    const varying = kept.filter((feature) => {
      checkpoint(0);
      return varies((binned[feature] ??= binFeature(codings[feature], features[feature], rows, bins)));
    });
    return Int32Array.from(varying.length > 0 ? varying : [kept[0]]);
  }
  function startOn(places: Int32Array): number[] {
    const counts = classCounts(training, rowsAt(places));
    return width === 1 ? [Math.log(counts[1] / counts[0])] : counts.map((count) => Math.log(count / places.length));
  }
  return { binned, usableOn, startOn, labels: new Uint8Array(rows.map((row) => y[row])), seed };
}
