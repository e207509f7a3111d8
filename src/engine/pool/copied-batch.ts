// A batch on threads that share no memory. Each gets a copy of the input, and is handed one run at a time. A busy thread
// hears no message, so a batch is stopped by ending its threads. The engine's own thread, with its finished fits, lives on.
import type { BirpcReturn } from 'birpc';
import { mean, range } from '../../core/math/vector';
import { runTask, writtenArrays, type Batch } from '../../core/resample/task-pool';
import type { Checkpoint } from '../../core/task-context';
import { connect, type Channel } from '../../protocol/rpc';
import { polling } from '../ports/waiting';
import type { RunListener, SpareThreads } from './spare-threads';

const REPORT_EVERY_MS = 50;

/** What such a thread offers. */
interface CopyRunner {
  take(batch: Batch): void;
  run(index: number): unknown;
  /** Lets go of the batch, and gives the arrays that its runs wrote to. */
  finish(): Float64Array[];
}

/** The whole job of such a thread. */
export function serveCopies(channel: Channel): void {
  let batch: Batch | undefined;
  let reported = 0;
  const checkpoint: Checkpoint = (share) => {
    if (performance.now() - reported < REPORT_EVERY_MS) return;
    reported = performance.now();
    void engine.progress.asEvent(share);
  };
  const engine: BirpcReturn<RunListener, CopyRunner> = connect<RunListener, CopyRunner>(channel, {
    take: (given) => void (batch = given),
    run: (index) => runTask(batch!, index, checkpoint),
    finish() {
      const written = writtenArrays(batch!);
      batch = undefined;
      return written;
    },
  });
}

/** No two runs write the same cell, and a cell that none has written is 0. */
function merge(copy: Float64Array, into: Float64Array): void {
  for (let i = 0; i < copy.length; i++) if (!Object.is(copy[i], 0)) into[i] = copy[i];
}

/** The runs' outputs. As with shared memory, a failure lets the earlier runs finish, and the first is thrown. */
export async function runOnCopies(spare: SpareThreads, threads: number, batch: Batch, checkpoint: Checkpoint) {
  const outcomes: PromiseSettledResult<unknown>[] = [];
  const done = new Float64Array(batch.count);
  const stop = new AbortController();
  let [next, end] = [0, batch.count];

  async function work(runner: BirpcReturn<CopyRunner>, listener: RunListener): Promise<Float64Array[]> {
    await runner.take(batch);
    while (next < end) {
      const index = next++;
      listener.progress = (share) => void (done[index] = Math.max(done[index], share));
      [outcomes[index]] = await Promise.allSettled([runner.run(index)]);
      if (outcomes[index].status === 'rejected') end = Math.min(end, index);
      done[index] = 1;
    }
    return runner.finish();
  }

  const working = Promise.all(range(threads).map(() => spare.use(work, stop.signal)));
  const copies = await polling(working, () => checkpoint(mean(done))).finally(() => stop.abort());
  const outputs = outcomes.map((outcome) => {
    if (outcome.status === 'rejected') throw outcome.reason;
    return outcome.value;
  });
  for (const copy of copies) writtenArrays(batch).forEach((array, i) => merge(copy[i], array));
  return outputs;
}
