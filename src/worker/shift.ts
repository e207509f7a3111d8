import { runTask, type Batch } from '../core/evaluate/crew';
import { sharedFloats, sharedInts } from '../core/math/vector';
import { throwIfCancelled, type Pulse } from '../core/watch';
import { failureOf, type Failure } from './failure';

/** A batch that threads work through together. Each claims the next run when it is free. */
export interface Shift {
  batch: Batch;
  next: Int32Array;
  cancelled: Int32Array;
  /** Each run's share that is done. */
  done: Float64Array;
}

export type Result = { index: number } & ({ output: unknown } | { failure: Failure });

export function shiftOf(batch: Batch): Shift {
  return { batch, next: sharedInts(1), cancelled: sharedInts(1), done: sharedFloats(batch.count) };
}

/** Does the next run, if one is left. After a failure none is, but those under way finish. */
export function runNext({ batch, next, cancelled, done }: Shift, beat?: () => void): Result | undefined {
  const index = Atomics.add(next, 0, 1);
  if (index >= batch.count) return undefined;
  const pulse: Pulse = (share) => {
    throwIfCancelled(cancelled);
    if (share > done[index]) done[index] = share;
    beat?.();
  };
  try {
    const output = runTask(batch, index, pulse);
    done[index] = 1;
    return { index, output };
  } catch (error) {
    Atomics.store(next, 0, batch.count);
    return { index, failure: failureOf(error) };
  }
}
