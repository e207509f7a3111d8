import type { Cholesky } from '../math/cholesky';
import type { Checkpoint } from '../task-context';

/** Few enough rows for the cache, and not a power of two, which would make the columns collide in it. */
export const BLOCK_ROWS = 240;

/** The squared Mahalanobis distance from a centre, which is measured from the terms' origins. */
export interface Ellipsoid {
  centre: Float64Array;
  covariance: Cholesky;
}

/**
 * A few rows X of the design matrix: a column of ones, then the terms less their origins. The whole matrix is never
 * made, so no fold needs a copy of the data. A vector over rows is `BLOCK_ROWS` long.
 */
export interface Block {
  load(rows: Int32Array): void;
  /** out = X b. */
  times(b: Float64Array, out: Float64Array): void;
  /** out += Xᵀ r. */
  addDots(r: Float64Array, out: Float64Array): void;
  /** The lower triangle of out += Xᵀ diag(w) X; with no w, of Xᵀ X. */
  addGram(w: Float64Array | null, out: Float64Array): void;
  /** Prepares a function that writes each loaded row's distance. */
  distancesFrom(ellipsoid: Ellipsoid, checkpoint: Checkpoint): (out: Float64Array) => void;
}
