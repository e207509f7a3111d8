import { once } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { mean } from '../../core/math/vector';
import { Fault } from '../../core/problem';
import type { Batch, TaskName, TaskOutput, TaskPool } from '../../core/resample/task-pool';
import type { Checkpoint } from '../../core/task-context';
import { errorOf } from '../../protocol/failure';
import { batchStateOf, runNext, type BatchState, type Result } from './batch-state';

/** A new thread is worth its start only when this much work is left. */
const WORTH_A_THREAD_MS = 250;
const POLL_MS = 25;
/** An idle thread ends after this long, which frees the memory of its last work. */
const IDLE_MS = 60_000;

/**
 * Heavy batches go to other threads, so that this one stays free for questions. Light ones start here at once, and
 * call for help if they turn out long. A batch never waits for another: it starts threads of its own.
 */
export class ThreadPool implements TaskPool {
  private readonly idle = new Map<Worker, NodeJS.Timeout>();

  constructor(
    private readonly threadFile: string,
    readonly threads: number,
  ) {}

  async run<T extends TaskName>(batch: Batch<T>, checkpoint: Checkpoint): Promise<TaskOutput<T>[]> {
    const state = batchStateOf(batch);
    const threads = Math.max(1, Math.min(this.threads, batch.count, batch.atOnce));
    const stopped = new AbortController();
    const stop = (error: unknown) => {
      Atomics.store(state.cancelled, 0, 1);
      stopped.abort(error);
    };
    let beats = 0;
    const subCheckpoint = () => {
      try {
        checkpoint(mean(state.done));
      } catch (error) {
        stop(error);
      }
    };
    const helpers: Promise<Result[]>[] = [];
    const recruit = (count: number) => {
      while (helpers.length < count) helpers.push(this.lend(state).catch((error) => (stop(error), [])));
    };

    const results: Result[] = [];
    const poll = setInterval(subCheckpoint, POLL_MS);
    if (batch.heavy) recruit(threads);
    for (const start = performance.now(); !batch.heavy; await nextTurn()) {
      const result = runNext(state, () => beats++ % 64 === 0 && subCheckpoint());
      if (!result) break;
      results.push(result);
      const left = ((performance.now() - start) / results.length) * (batch.count - results.length);
      // The first run is slow while its code is compiled.
      if (left > WORTH_A_THREAD_MS * (results.length === 1 ? 4 : 1)) recruit(threads - 1);
    }
    if (results.length < batch.count && !stopped.signal.aborted) {
      const theirs = await Promise.race([Promise.all(helpers), once(stopped.signal, 'abort').then(() => [])]);
      for (const result of theirs.flat()) results.push(result);
    }
    clearInterval(poll);
    stopped.signal.throwIfAborted();

    return results
      .sort((a, b) => a.index - b.index)
      .map((result) => {
        if ('failure' in result) throw errorOf(result.failure);
        return result.output as TaskOutput<T>;
      });
  }

  private async lend(state: BatchState): Promise<Result[]> {
    const worker = this.idle.keys().next().value ?? new Worker(this.threadFile);
    clearTimeout(this.idle.get(worker));
    this.idle.delete(worker);
    // The batch's own timer holds the process open for as long as the result is wanted.
    const reply = once(worker, 'message');
    worker.unref();
    worker.postMessage(state);
    const [results] = await reply.catch((error: Error) => {
      throw new Fault(`A fitting thread stopped: ${error.message}. Try fewer features or rows.`);
    });
    const retire = () => this.idle.delete(worker) && void worker.terminate();
    this.idle.set(worker, setTimeout(retire, IDLE_MS).unref());
    return results as Result[];
  }
}
