import type { Thread } from '../../engine/ports/platform';
import type { Channel } from '../../protocol/rpc';

/** A worker's first message. One script serves as the engine and as each thread of its pool. */
export interface WorkerRole {
  role: 'engine' | 'pool';
  /** The script's own URL. */
  script: string;
}

export function channelOfWorker(end: Worker | DedicatedWorkerGlobalScope): Channel {
  return {
    post: (message) => end.postMessage(message),
    onMessage: (listener) => void (end.onmessage = ({ data }: MessageEvent) => listener(data)),
  };
}

export function startWorker(role: WorkerRole): Thread {
  const worker = new Worker(role.script, { name: `Classify CSV ${role.role}` });
  worker.postMessage(role);
  return {
    ...channelOfWorker(worker),
    onStop(listener) {
      worker.onerror = (event) => {
        // Otherwise it goes on to be an error of the worker that started this one.
        event.preventDefault();
        listener(event.message ?? 'its worker could not be loaded');
      };
    },
    stop: () => worker.terminate(),
  };
}
