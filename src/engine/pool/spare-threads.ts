import type { BirpcReturn } from 'birpc';
import { ThreadFault } from '../../core/resample/task-pool';
import { connect } from '../../protocol/rpc';
import type { Threads } from '../ports/platform';

/** An idle thread ends after this long, which frees the memory of its last work. */
const IDLE_MS = 60_000;

/** Hears from a thread that cannot write its progress to shared memory. */
export interface RunListener {
  progress(share: number): void;
}

interface Runner {
  remote: object;
  listener: RunListener;
  /** Why it died. */
  fault?: ThreadFault;
  stop(): void;
}

/** The threads besides the engine's own. One is started whenever none is idle. */
export class SpareThreads {
  /** Each with the signal that its time is up. Unlike a timer, that does not keep the program alive. */
  private readonly idle = new Map<Runner, AbortSignal>();

  constructor(private readonly threads: Threads) {}

  /** Lends `work` a thread, which offers the functions `Remote`. The thread is ended if `signal` aborts meanwhile. */
  async use<Remote extends object, T>(
    work: (remote: BirpcReturn<Remote>, listener: RunListener) => Promise<T>,
    signal?: AbortSignal,
  ): Promise<T> {
    const runner = this.idle.keys().next().value ?? this.start();
    this.idle.delete(runner);
    signal?.addEventListener('abort', runner.stop);
    try {
      const result = await work(runner.remote as BirpcReturn<Remote>, runner.listener);
      if (!signal?.aborted) this.release(runner);
      return result;
    } catch (error) {
      runner.stop();
      throw runner.fault ?? error;
    } finally {
      signal?.removeEventListener('abort', runner.stop);
    }
  }

  /** Starts threads until `count` are idle. */
  keepReady(count: number): void {
    while (this.idle.size < count) this.release(this.start());
  }

  private start(): Runner {
    const thread = this.threads.start();
    const listener: RunListener = { progress() {} };
    const remote = connect<object>(thread, { progress: (share: number) => listener.progress(share) });
    const runner: Runner = { remote, listener, stop: () => (thread.stop(), remote.$close()) };
    thread.onStop((cause) => {
      this.idle.delete(runner);
      runner.fault ??= new ThreadFault(`The work stopped unexpectedly (${cause}). Try fewer features or rows.`);
      runner.stop();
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
