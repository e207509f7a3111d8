import { sharedFloats, sharedInts } from '../../core/math/vector';
import { runTask, type Batch } from '../../core/resample/task-pool';
import { throwIfCancelled, type Checkpoint } from '../../core/task-context';
import { failureOf, type Failure } from '../../protocol/failure';

/** A batch that threads work through together. Each claims the next run when it is free. */
export interface BatchState {
  batch: Batch;
  next: Int32Array;
  cancelled: Int32Array;
  /** Each run's share that is done. */
  done: Float64Array;
}

export type Result = { index: number } & ({ output: unknown } | { failure: Failure });

export function batchStateOf(batch: Batch): BatchState {
  return { batch, next: sharedInts(1), cancelled: sharedInts(1), done: sharedFloats(batch.count) };
}

/** Does the next run, if one is left. After a failure none is, but those under way finish. */
export function runNext({ batch, next, cancelled, done }: BatchState, subCheckpoint?: () => void): Result | undefined {
  const index = Atomics.add(next, 0, 1);
  if (index >= batch.count) return undefined;
  const checkpoint: Checkpoint = (share) => {
    throwIfCancelled(cancelled);
    if (share > done[index]) done[index] = share;
    subCheckpoint?.();
  };
  try {
    const output = runTask(batch, index, checkpoint);
    done[index] = 1;
    return { index, output };
  } catch (error) {
    Atomics.store(next, 0, batch.count);
    return { index, failure: failureOf(error) };
  }
}
