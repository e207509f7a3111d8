import { availableParallelism } from 'node:os';
import { Worker, type MessagePort } from 'node:worker_threads';
import type { Thread, Threads } from '../../engine/ports/platform';
import type { Channel } from '../../protocol/rpc';

const MOST_THREADS = 8;
/** Half of V8's own room for new objects, which every thread would fill. */
const YOUNG_MB = 24;

export function channelOf(port: MessagePort | Worker): Channel {
  return {
    post: (message) => port.postMessage(message),
    onMessage: (listener) => void port.on('message', listener),
  };
}

export function threadOf(worker: Worker): Thread {
  return {
    ...channelOf(worker),
    onStop(listener) {
      worker.on('error', (error: Error) => listener(error.message));
      worker.on('exit', (code) => listener(`its thread ended with code ${code}`));
    },
    stop: () => void worker.terminate(),
  };
}

/** Threads that run `file`. `CLASSIFY_THREADS` overrides the number of cores. */
export function nodeThreads(file: string): Threads {
  const asked = Math.floor(Number(process.env.CLASSIFY_THREADS));
  return {
    count: Math.min(asked >= 1 ? asked : availableParallelism(), MOST_THREADS),
    start() {
      const worker = new Worker(file, { resourceLimits: { maxYoungGenerationSizeMb: YOUNG_MB } });
      // Listening makes a thread keep the process alive again, so `unref` comes after it.
      return { ...threadOf(worker), onMessage: (listener) => worker.on('message', listener).unref() };
    },
  };
}
