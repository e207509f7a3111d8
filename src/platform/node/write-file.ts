import { createHash } from 'node:crypto';
import { existsSync, realpathSync, rmSync } from 'node:fs';
import fs from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { getSystemErrorMap } from 'node:util';
import { Fault } from '../../core/problem';
import type { Content } from '../../engine/ports/platform';
import { checkOutputName } from '../file-store';
import { sameFile, statOf } from './stamp';

// No library does this job. write-file-atomic and atomically take the content whole, where a scored file of hundreds of
// megabytes must stream, and they clear up only on the main thread, where the editor's writes are made on a worker.

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const LOCKED = ['EBUSY', 'EPERM'];
const RETRY_MS = [20, 50, 100, 200, 400, 800];

function cannotWrite(path: string): (error: NodeJS.ErrnoException) => never {
  return (error) => {
    const { errno, code = '' } = error;
    if (errno === undefined) throw error;
    const cause = code === 'ENOENT' ? 'its folder does not exist' : (getSystemErrorMap().get(errno)?.[1] ?? code);
    const wayOut = LOCKED.includes(code) ? 'Close any program that has it open.' : 'Choose another place.';
    throw new Fault(`Cannot write ${path}: ${cause}. ${wayOut}`);
  };
}

/** Refuses, before any long work, a path that cannot be written or that is one of the inputs under any name. */
export async function checkOutput(path: string, inputs: string[]): Promise<void> {
  await checkOutputName(path, inputs, sameFile);
  const existing = await statOf(path);
  if (existing?.isDirectory() || /(^|[\\/])$/.test(path)) {
    throw new Fault(`Cannot write ${path}: it is a folder. Add a file's name.`);
  }
  // The closing slash makes it an error if the folder is a file.
  await fs.access(existing ? path : join(dirname(path), '/'), fs.constants.W_OK).catch(cannotWrite(path));
}

/** On Windows, a virus scanner or a sync client holds a new file for a moment. */
async function rename(from: string, to: string): Promise<void> {
  for (const wait of RETRY_MS) {
    try {
      return await fs.rename(from, to);
    } catch (error) {
      if (!LOCKED.includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
      await delay(wait);
    }
  }
  await fs.rename(from, to);
}

/** The native `realpath` of fs/promises turns a mapped drive into a UNC path, which the editor blocks. */
const targetOf = (path: string) => (existsSync(path) ? realpathSync(path) : path);

/** The same on every thread, so that one can clear up after another. */
function draftOf(target: string): string {
  const digest = createHash('sha256').update(basename(target)).digest('hex').slice(0, 12);
  return join(dirname(target), `.classify-${process.pid}-${digest}.tmp`);
}

/** For a write that was stopped with no chance to clear up. */
export function removeDraft(path: string): void {
  rmSync(draftOf(targetOf(path)), { force: true });
}

/** Writes beside the target and renames, so that a failure, a cancel or a signal leaves what was there, and no more. */
async function replace(path: string, content: Content, mode: number | undefined): Promise<void> {
  const target = targetOf(path);
  const draft = draftOf(target);
  const interrupted = (signal: NodeJS.Signals) => {
    removeDraft(path);
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.once(signal, interrupted);
  try {
    await fs.writeFile(draft, content, { flag: 'wx', mode });
    await rename(draft, target);
  } finally {
    await fs.rm(draft, { force: true }).finally(() => SIGNALS.forEach((signal) => process.off(signal, interrupted)));
  }
}

async function write(path: string, content: Content): Promise<void> {
  const existing = await statOf(path);
  if (!existing) return replace(path, content, undefined);
  // A rename would put a plain file in the place of a device or a pipe.
  if (!existing.isFile()) return fs.writeFile(path, content);
  return replace(path, content, Number(existing.mode) & 0o777);
}

/** Writes a file whole or not at all, and never over one of `inputs`. */
export async function writeWhole(path: string, content: Content, inputs: string[]): Promise<void> {
  await checkOutput(path, inputs);
  await write(path, content).catch(cannotWrite(path));
}
