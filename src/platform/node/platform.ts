import path from 'node:path';
import type { Platform } from '../../engine/ports/platform';
import { nodeFiles } from './files';
import { nodeThreads } from './threads';

/** `bundles` is the folder that holds the threads' script. */
export function nodePlatform(bundles = __dirname): Platform {
  return {
    files: nodeFiles,
    threads: nodeThreads(path.join(bundles, 'pool-thread.js')),
    memory: { isShared: typeof SharedArrayBuffer !== 'undefined', cachedCells: 60_000_000 },
  };
}
