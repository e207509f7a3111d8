import { addMultiple, range } from '../math/vector';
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

/** Visits each chunk of one part, with a checkpoint that stays at the share done before it. */
export function eachChunk<T>(
  chunks: Int32Array[],
  checkpoint: Checkpoint,
  visit: (rows: Int32Array, subCheckpoint: Checkpoint) => T,
): T[] {
  return chunks.map((rows, i) => visit(rows, () => checkpoint(i / chunks.length)));
}

/** Adds one chunk's or part's arrays, [fold][array], to another's. */
export function addedByFold(totals: Float64Array[][], sums: Float64Array[][]): Float64Array[][] {
  totals.forEach((arrays, fold) => arrays.forEach((total, a) => addMultiple(total, sums[fold][a], 1)));
  return totals;
}
