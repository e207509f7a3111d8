// How boosting adapts to the size of a table.
import { MOST_BINS } from '../../prepare/bins';
import type { BoostOptions } from './definition';

export interface BoostSettings {
  /** A row's scores: the log odds of the second of two classes, or else one for each class. */
  width: number;
  learningRate: number;
  leaves: number;
  /** A node of fewer rows is a leaf. */
  leastToSplit: number;
  bins: number;
  /** Of many more features than rows, only this many are used: those that say most alone. */
  featuresKept: number;
  /** Features drawn for each tree. Of a few it takes all, or it could not find how they interact. */
  featuresTried: number;
  /** Cuts tried in each feature at a node. Few and random ones smooth a small table's fit; a large one can afford the best. */
  cutsTried: number;
}

export function boostSettings(rows: number, features: number, classes: number, options: BoostOptions): BoostSettings {
  // One tree serves all classes, so more classes need longer steps.
  const usualRate = classes > 2 ? 0.2 : 0.1;
  const featuresKept = Math.min(features, Math.max(500, rows));
  return {
    width: classes > 2 ? classes : 1,
    learningRate: options.learningRate === 'auto' ? usualRate : options.learningRate,
    leaves: options.leaves,
    leastToSplit: Math.min(20, rows >> 2),
    bins: Math.min(MOST_BINS, Math.max(10, rows >> 4)),
    featuresKept,
    featuresTried: Math.min(featuresKept, Math.ceil(2 * Math.sqrt(featuresKept))),
    cutsTried: Math.ceil(rows / 2000),
  };
}
