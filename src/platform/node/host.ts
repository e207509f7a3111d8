import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { Worker } from 'node:worker_threads';
import type { ExtensionHost } from '../host';
import { disk } from './disk';
import { threadOf } from './threads';
import { removeDraft } from './write-file';

/** On Windows, the editor's `openExternal` fails on a path with letters beyond ASCII, which it percent-encodes. */
function openPage(file: string): Promise<unknown> | undefined {
  if (process.platform !== 'win32' || /^[ -~]*$/.test(file)) return undefined;
  const explorer = path.win32.join(process.env.SystemRoot ?? 'C:\\Windows', 'explorer.exe');
  // Explorer splits at a comma outside quotes. No path on Windows holds a quote.
  return once(spawn(explorer, [`"${file}"`], { windowsVerbatimArguments: true, stdio: 'ignore' }), 'spawn');
}

export function nodeHost(workerFile: string): ExtensionHost {
  return { disk, startEngine: async () => threadOf(new Worker(workerFile)), removeDraft, openPage };
}
