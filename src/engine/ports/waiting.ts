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
