import { range } from '../math/vector';
import { rowsByFold, type Folds } from '../prepare/row-sets';
import type { Checkpoint } from '../task-context';

/** About as many cells as stay in the processor's cache. */
const CACHED_CELLS = 250_000;
const MOST_PARTS = 8;

/**
 * A fold's rows lie all over the table, so going fold by fold reads all memory once for each. These chunks are
 * short enough to stay in the cache while every fold visits them, in a few parts for threads to share.
 */
export function rowChunks(rows: Int32Array, features: number): Int32Array[][] {
  const length = Math.max(10_000, Math.ceil(CACHED_CELLS / features));
  const all = range(Math.ceil(rows.length / length)).map((i) => rows.subarray(i * length, (i + 1) * length));
  return range(Math.min(MOST_PARTS, all.length)).map((part) => all.filter((_, i) => i % MOST_PARTS === part));
}

/** Visits each fold's rows in each chunk of one part. */
export function eachFoldIn(
  chunks: Int32Array[],
  folds: Folds,
  checkpoint: Checkpoint,
  visit: (rows: Int32Array, fold: number, subCheckpoint: Checkpoint) => void,
) {
  chunks.forEach((rows, i) => {
    const subCheckpoint = () => checkpoint(i / chunks.length);
    rowsByFold(folds, rows).forEach((own, fold) => visit(own, fold, subCheckpoint));
  });
}
