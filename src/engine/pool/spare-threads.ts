import { ThreadFault } from '../../core/resample/task-pool';
import { connect } from '../../protocol/rpc';
import type { Threads } from '../ports/platform';
import type { BatchRunner, BatchState, RunResult } from './batch-state';

/** An idle thread ends after this long, which frees the memory of its last work. */
const IDLE_MS = 60_000;

interface Runner extends BatchRunner {
  stop(): void;
}

/** The threads besides the engine's own. One is started whenever none is idle. */
export class SpareThreads {
  /** Each with the signal that its time is up. Unlike a timer, that does not keep the program alive. */
  private readonly idle = new Map<Runner, AbortSignal>();

  constructor(private readonly threads: Threads) {}

  /** Has one more thread work on a batch, and returns the runs that it did. */
  async work(state: BatchState): Promise<RunResult[]> {
    const runner = this.idle.keys().next().value ?? this.start();
    this.idle.delete(runner);
    const results = await runner.work(state);
    this.release(runner);
    return results;
  }

  private start(): Runner {
    const thread = this.threads.start();
    const remote = connect<BatchRunner>(thread, {});
    const runner = { work: remote.work, stop: () => thread.stop() };
    thread.onStop((cause) => {
      this.idle.delete(runner);
      remote.$close(new ThreadFault(`The work stopped unexpectedly (${cause}). Try fewer features or rows.`));
    });
    return runner;
  }

  private release(runner: Runner): void {
    const expiry = AbortSignal.timeout(IDLE_MS);
    this.idle.set(runner, expiry);
    expiry.addEventListener('abort', () => {
      if (this.idle.get(runner) !== expiry) return;
      this.idle.delete(runner);
      runner.stop();
    });
  }
}
