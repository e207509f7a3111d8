// How boosting adapts to the size of a table.
import { MOST_BINS } from '../../prepare/bins';
import type { BoostOptions } from './definition';

export interface BoostSettings {
  /** A row's scores: the log odds of the second of two classes, or else one for each class. */
  width: number;
  learningRate: number;
  leaves: number;
  bins: number;
  /** Features drawn for each tree. Of a few it takes all, or it could not find how they interact. */
  featuresTried: number;
  /** Cuts tried in each feature at a node. Few and random ones smooth a small table's fit; a large one can afford the best. */
  cutsTried: number;
}

export function boostSettings(rows: number, features: number, classes: number, options: BoostOptions): BoostSettings {
  // One tree serves all classes, so more classes need longer steps.
  const usualRate = classes > 2 ? 0.2 : 0.1;
  return {
    width: classes > 2 ? classes : 1,
    learningRate: options.learningRate === 'auto' ? usualRate : options.learningRate,
    leaves: options.leaves,
    bins: Math.min(MOST_BINS, Math.max(16, rows >> 4)),
    featuresTried: Math.min(features, Math.ceil(2 * Math.sqrt(features))),
    cutsTried: Math.ceil(rows / 2000),
  };
}
