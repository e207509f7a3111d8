import { sharedFloats, sharedInts } from '../../core/math/shared-arrays';
import { runTask, type Batch } from '../../core/resample/task-pool';
import { Cancelled, type Checkpoint } from '../../core/task-context';
import { failureOf, type Failure } from '../../protocol/failure';
import { connect, type Channel } from '../../protocol/rpc';
import type { Files } from '../ports/platform';
import { readPart, type PartKind, type PartTask } from '../reading/part';

/** A batch of one of the core's tasks, or the parts of a file to read. */
export type PoolBatch = Batch | { task: 'readPart'; kind: PartKind; input: PartTask[]; count: number };

/** A batch that threads work through together. Each claims the next run when it is free. */
export interface BatchState {
  batch: PoolBatch;
  /** One cell: the index of the next run. */
  next: Int32Array;
  /** One cell: runs from this index on are not wanted. They do not start, or stop at their next checkpoint. */
  end: Int32Array;
  /** Each run's share that is done. */
  done: Float64Array;
}

export type RunResult = { index: number } & ({ output: unknown } | { failure: Failure });

export function batchStateOf(batch: PoolBatch): BatchState {
  return { batch, next: sharedInts(1), end: sharedInts(1).fill(batch.count), done: sharedFloats(batch.count) };
}

export function stopRunsFrom({ end }: BatchState, index: number): void {
  Atomics.store(end, 0, Math.min(index, Atomics.load(end, 0)));
}

/**
 * Does the next run, if one is left. A failure stops the later runs and lets the earlier ones finish, so that the
 * first failure is the same on any number of threads.
 */
export async function runNext(
  files: Files,
  state: BatchState,
  onCheckpoint?: () => void,
): Promise<RunResult | undefined> {
  const { batch, next, end, done } = state;
  const index = Atomics.add(next, 0, 1);
  if (index >= Atomics.load(end, 0)) return undefined;
  const checkpoint: Checkpoint = (share) => {
    if (index >= Atomics.load(end, 0)) throw new Cancelled();
    if (share > done[index]) done[index] = share;
    onCheckpoint?.();
  };
  try {
    const output =
      batch.task === 'readPart'
        ? await readPart(files, batch.kind, batch.input[index], checkpoint)
        : runTask(batch, index, checkpoint);
    done[index] = 1;
    return { index, output };
  } catch (error) {
    stopRunsFrom(state, index);
    return { index, failure: failureOf(error) };
  }
}

/** What a thread of the pool offers. */
export interface BatchRunner {
  /** Does runs until none is left. */
  work(state: BatchState): Promise<RunResult[]>;
}

/** The whole job of a thread of the pool. */
export function serveBatches(files: Files, channel: Channel): void {
  connect<object, BatchRunner>(channel, {
    async work(state) {
      const results: RunResult[] = [];
      for (let result; (result = await runNext(files, state));) results.push(result);
      return results;
    },
  });
}
