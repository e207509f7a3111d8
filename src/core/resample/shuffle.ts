import type { ProbabilityModel } from '../predict/fitted-model';
import { pickedRows, type Column } from '../table/column';
import { subProgress, type Checkpoint } from '../task-context';
import { CELLS_AT_ONCE, scoreFirstRows } from './made-up-rows';

/** Held-out rows, each with the row whose cells it takes when columns are shuffled. */
export interface Shuffle {
  rows: Int32Array;
  donors: Int32Array;
  /** Sets of features, by position. A set's cells move together, so they still agree with each other. */
  sets: number[][];
}

/** The rows' ranks with each set shuffled in turn: [set][place among the rows * classes + class]. */
export function shuffledRanks(
  features: Column[],
  model: ProbabilityModel,
  { rows, donors, sets }: Shuffle,
  checkpoint: Checkpoint,
): Float64Array[] {
  const n = rows.length;
  const together = Math.min(sets.length, Math.ceil(CELLS_AT_ONCE / (n * features.length)));
  const repeated = new Int32Array(together * n).map((_, i) => rows[i % n]);
  const intact = features.map((column) => pickedRows(column, repeated));
  const bySet: Float64Array[] = [];
  for (let first = 0; first < sets.length; first += together) {
    const batch = sets.slice(first, first + together);
    const stacked = [...intact];
    for (const feature of batch.flat()) {
      const sources = repeated.slice();
      batch.forEach((set, copy) => set.includes(feature) && sources.set(donors, copy * n));
      stacked[feature] = pickedRows(features[feature], sources);
    }
    const subCheckpoint = subProgress(checkpoint, first / sets.length, (first + batch.length) / sets.length);
    const { ranks } = scoreFirstRows(model, stacked, batch.length * n, subCheckpoint);
    const length = ranks.length / batch.length;
    bySet.push(...batch.map((_, copy) => ranks.slice(copy * length, (copy + 1) * length)));
  }
  return bySet;
}
