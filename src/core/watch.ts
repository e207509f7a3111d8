export class Cancelled extends Error {}

/** Long loops call this every few milliseconds with the share of their work done. It throws `Cancelled` to stop them. */
export type Pulse = (done: number) => void;

export interface Progress {
  /** Such as "Reading churn.csv" or "Fitting KNN". */
  stage: string;
  /** The share of this stage that is done, from 0 to 1. */
  done: number;
  secondsLeft?: number;
}

/** How a caller follows and stops a piece of work. */
export interface Watch {
  /** One cell of shared memory that turns to 1 on cancelling, so that a busy thread sees it. */
  cancelled: Int32Array;
  progress(progress: Progress): void;
}

export function unwatched(): Watch {
  return { cancelled: new Int32Array(new SharedArrayBuffer(4)), progress() {} };
}

export function throwIfCancelled(cancelled: Int32Array): void {
  if (Atomics.load(cancelled, 0)) throw new Cancelled();
}

/** The pulse of a stretch of the work, `from` to `to`. */
export function stretch(pulse: Pulse, from: number, to: number): Pulse {
  return (done) => pulse(from + (to - from) * done);
}

const REPORT_EVERY_MS = 100;
const ESTIMATE_AFTER_MS = 1500;

/** The pulse of one stage of the work. It reports now and then, with the time left once that can be judged. */
export function paced(watch: Watch, stage: string): Pulse {
  const start = performance.now();
  let reported = start;
  let most = 0;
  return (done) => {
    throwIfCancelled(watch.cancelled);
    most = Math.min(1, Math.max(most, done));
    const now = performance.now();
    if (now - reported < REPORT_EVERY_MS) return;
    reported = now;
    const judged = now - start > ESTIMATE_AFTER_MS && most > 0 && most < 1;
    watch.progress({ stage, done: most, secondsLeft: judged ? ((now - start) * (1 - most)) / most / 1000 : undefined });
  };
}
