export class Cancelled extends Error {}

/** Long loops call this every few milliseconds with the share of their work done. It throws `Cancelled` to stop them. */
export type Checkpoint = (done: number) => void;

/** A checkpoint that also lets other work have a turn. */
export type Pause = (done: number) => Promise<void>;

export interface Progress {
  /** Such as "Reading churn.csv" or "Fitting KNN". */
  stage: string;
  /** The share of this stage that is done, from 0 to 1. */
  done: number;
  secondsLeft?: number;
}

/** How a caller follows and stops a piece of work. */
export interface TaskContext {
  /** One cell that turns to 1 on cancelling. In shared memory, another thread can set it while this one is busy. */
  cancelled: Int32Array;
  progress(progress: Progress): void;
}

export function silentContext(): TaskContext {
  return { cancelled: new Int32Array(1), progress() {} };
}

export function cancel(cancelled: Int32Array): void {
  Atomics.store(cancelled, 0, 1);
}

export function throwIfCancelled(cancelled: Int32Array): void {
  if (Atomics.load(cancelled, 0)) throw new Cancelled();
}

/** The checkpoint of a part of the work, `from` to `to`. */
export function subProgress(checkpoint: Checkpoint, from: number, to: number): Checkpoint {
  return (done) => checkpoint(from + (to - from) * done);
}

const REPORT_EVERY_MS = 100;
const ESTIMATE_AFTER_MS = 1500;

/** The checkpoint of one stage of the work. It reports now and then, with the time left once that can be judged. */
export function paced(context: TaskContext, stage: string): Checkpoint {
  const start = performance.now();
  let reported = start;
  let most = 0;
  /** Work that is taken over is partly done already. */
  let first: number | undefined;
  return (done) => {
    throwIfCancelled(context.cancelled);
    most = Math.min(1, Math.max(most, done));
    first ??= most;
    const now = performance.now();
    if (now - reported < REPORT_EVERY_MS) return;
    reported = now;
    const judged = now - start > ESTIMATE_AFTER_MS && most > first && most < 1;
    context.progress({
      stage,
      done: most,
      secondsLeft: judged ? ((now - start) * (1 - most)) / (most - first) / 1000 : undefined,
    });
  };
}
