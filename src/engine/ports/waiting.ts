import type { Checkpoint, Pause } from '../../core/task-context';

const POLL_MS = 25;

/** Lets this thread take its messages and run its timers. A timer would do the same, but takes milliseconds. */
export function nextTurn(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** Awaits `work`, and calls `poll` now and then meanwhile. If that throws, so does the wait. */
export function polling<T>(work: Promise<T>, poll: () => void): Promise<T> {
  let timer: ReturnType<typeof setInterval>;
  const stopped = new Promise<never>((_, reject) => {
    timer = setInterval(() => {
      try {
        poll();
      } catch (error) {
        reject(error);
      }
    }, POLL_MS);
  });
  return Promise.race([work, stopped]).finally(() => clearInterval(timer));
}

const TURN_MS = 30;

/** A checkpoint for long work on the engine's own thread, which now and then lets other calls and cancels be heard. */
export function takingTurns(checkpoint: Checkpoint): Pause {
  let began = performance.now();
  return async (done) => {
    if (performance.now() - began < TURN_MS) return;
    await new Promise((resolve) => setTimeout(resolve, 0));
    checkpoint(done);
    began = performance.now();
  };
}
