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
