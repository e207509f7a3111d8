import { mean } from '../../core/math/vector';
import type { Batch, TaskName, TaskOutput, TaskPool } from '../../core/resample/task-pool';
import type { Checkpoint } from '../../core/task-context';
import { errorOf } from '../../protocol/failure';
import type { Platform } from '../ports/platform';
import { nextTurn, polling } from '../ports/waiting';
import type { PartKind, PartOutput, PartPool, PartTask } from '../reading/part';
import {
  batchStateOf,
  runNext,
  stopRunsFrom,
  type BatchRunner,
  type BatchState,
  type PoolBatch,
  type RunResult,
} from './batch-state';
import { runOnCopies } from './copied-batch';
import { SpareThreads } from './spare-threads';

/** A new thread is worth its start only when this much work is left. */
const WORTH_A_THREAD_MS = 250;
/** A run on this thread passes on one checkpoint in this many, since each adds up the progress of every run. */
const CHECKPOINTS_A_REPORT = 64;

/** Which threads work on a batch. */
interface ThreadUse {
  /** Whether this thread does. */
  here: boolean;
  /** How many other threads start at once, and how many there may be if the batch turns out long. */
  atFirst: number;
  atMost: number;
}

/**
 * Shares fitting and reading among threads. A batch never waits for another: it starts threads of its own. Without
 * shared memory, only a heavy batch is worth copying to others. Between its own runs, this thread takes its messages.
 */
export class ThreadPool implements TaskPool, PartPool {
  /** How many can share one table. */
  readonly threads: number;
  private readonly spare?: SpareThreads;

  constructor(private readonly platform: Platform) {
    const { threads, memory } = platform;
    this.threads = threads && memory.isShared ? threads.count : 1;
    this.spare = threads && new SpareThreads(threads);
  }

  /**
   * A light batch starts here. A heavy one goes to other threads, so that this one stays free for questions. Where none
   * can come, this thread takes its share, which saves starting a thread and compiling its code.
   */
  run<T extends TaskName>(batch: Batch<T>, checkpoint: Checkpoint): Promise<TaskOutput<T>[]> {
    const { spare, platform } = this;
    const within = (most: number) => Math.max(1, Math.min(most, batch.count, batch.atOnce));
    if (batch.heavy && spare && !platform.memory.isShared) {
      return runOnCopies(spare, within(platform.threads!.count), batch, checkpoint) as Promise<TaskOutput<T>[]>;
    }
    const threads = within(this.threads);
    const use = batch.heavy && spare ? this.heavyUse(threads) : { here: true, atFirst: 0, atMost: threads - 1 };
    return this.outputs(batch, use, checkpoint) as Promise<TaskOutput<T>[]>;
  }

  private heavyUse(threads: number): ThreadUse {
    const here = this.platform.isSerial === true;
    const others = here ? threads - 1 : threads;
    return { here, atFirst: others, atMost: others };
  }

  /** Starts the threads of a heavy batch ahead of it, so that they load their code while this one is busy. */
  getReady(): void {
    if (this.threads > 1) this.spare?.keepReady(this.heavyUse(this.threads).atFirst);
  }

  /** This thread reads too, since it takes its messages between chunks. */
  read<K extends PartKind>(kind: K, parts: PartTask<K>[], checkpoint: Checkpoint): Promise<PartOutput<K>[]> {
    const isVirtual = parts.some(({ file }) => this.platform.files.isVirtual(file.path));
    const others = isVirtual ? 0 : Math.min(this.threads, parts.length) - 1;
    const batch = { task: 'readPart' as const, kind, input: parts, count: parts.length };
    return this.outputs(batch, { here: true, atFirst: others, atMost: others }, checkpoint) as Promise<PartOutput<K>[]>;
  }

  private async outputs(batch: PoolBatch, use: ThreadUse, checkpoint: Checkpoint): Promise<unknown[]> {
    const state = batchStateOf(batch);
    const report = () => checkpoint(mean(state.done));
    // The polling timer also keeps the program alive while other threads work.
    const results = await polling(this.results(state, use, report), report).finally(() => stopRunsFrom(state, 0));
    // A short batch may end before the first poll, and its cancel must count all the same.
    report();
    return results
      .sort((a, b) => a.index - b.index)
      .map((result) => {
        if ('failure' in result) throw errorOf(result.failure);
        return result.output;
      });
  }

  private async results(state: BatchState, { here, atFirst, atMost }: ThreadUse, report: () => void) {
    const { count } = state.batch;
    const others: Promise<RunResult[]>[] = [];
    const startOthers = (threads: number) => {
      while (this.spare && others.length < threads) {
        const work = this.spare.use<BatchRunner, RunResult[]>((runner) => runner.work(state));
        // A thread that dies stops the batch at once. Its fault is thrown below.
        work.catch(() => stopRunsFrom(state, 0));
        others.push(work);
      }
    };
    let checkpoints = 0;
    const onCheckpoint = () => checkpoints++ % CHECKPOINTS_A_REPORT === 0 && report();

    startOthers(atFirst);
    // The others must have their messages before a long run holds this thread.
    if (atFirst > 0) await nextTurn();
    const own: RunResult[] = [];
    for (const start = performance.now(); here; await nextTurn()) {
      const result = await runNext(this.platform.files, state, onCheckpoint);
      if (!result) break;
      own.push(result);
      const left = ((performance.now() - start) / own.length) * (count - own.length);
      // The first run is slow while its code is compiled.
      if (left > WORTH_A_THREAD_MS * (own.length === 1 ? 4 : 1)) startOthers(atMost);
    }
    // Heavy work waits even for threads that came too late for a run. The next batch would otherwise start yet more.
    const isComplete = atFirst === 0 && own.length === count && own.every((result) => 'output' in result);
    return isComplete ? own : own.concat(...(await Promise.all(others)));
  }
}
