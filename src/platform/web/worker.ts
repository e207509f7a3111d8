import { createEngine } from '../../engine/engine';
import { serveCopies } from '../../engine/pool/copied-batch';
import type { Threads } from '../../engine/ports/platform';
import { serveEngine } from '../../protocol/connection';
import { hostedFiles } from '../hosted-files';
import { channelOfWorker, startWorker, type WorkerRole } from './threads';

/** Each holds a copy of the features, in a tab whose memory the editor needs too. */
const MOST_THREADS = 4;

/** Where a browser forbids a worker to start another, the editor's page starts the engine, which can start none. */
function threadsOf(script: string): Threads | undefined {
  try {
    new Worker(URL.createObjectURL(new Blob([], { type: 'text/javascript' }))).terminate();
  } catch {
    return undefined;
  }
  const count = Math.min(navigator.hardwareConcurrency || 1, MOST_THREADS);
  return { count, start: () => startWorker({ role: 'pool', script }) };
}

const scope = self as DedicatedWorkerGlobalScope;

scope.onmessage = ({ data: { role, script } }: MessageEvent<WorkerRole>) => {
  const channel = channelOfWorker(scope);
  if (role === 'pool') return serveCopies(channel);
  const memory = { isShared: false, cachedCells: 10_000_000 };
  serveEngine((host) => createEngine({ files: hostedFiles(host), threads: threadsOf(script), memory }), channel);
};
