import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import fs from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { Fault } from '../core/problem';

export type Content = string | Uint8Array | AsyncIterable<string | Uint8Array>;

const statOf = (path: string) => fs.stat(path, { bigint: true }).catch(() => undefined);

/** Refuses a path that is one of the inputs under any name: through a link, or in another case. */
export async function refuseInputs(path: string, inputs: string[]): Promise<void> {
  const target = await statOf(path);
  for (const input of inputs) {
    const source = await statOf(input);
    const sameFile = target && source && target.dev === source.dev && target.ino === source.ino;
    if (sameFile || resolve(path) === resolve(input)) {
      throw new Fault(`Writing ${path} would overwrite the input ${basename(input)}. Choose another name.`);
    }
  }
}

/** Writes beside the target and renames, so that a failure, a cancel or Ctrl+C leaves what was there. */
async function replace(path: string, content: Content, mode: number | undefined): Promise<void> {
  const draft = join(dirname(path), `.classify-${randomUUID()}.tmp`);
  const interrupted = () => {
    rmSync(draft, { force: true });
    process.kill(process.pid, 'SIGINT');
  };
  process.once('SIGINT', interrupted);
  try {
    await fs.writeFile(draft, content, { flag: 'wx', mode });
    await fs.rename(draft, path);
  } finally {
    process.off('SIGINT', interrupted);
    await fs.rm(draft, { force: true });
  }
}

/** Writes a file whole or not at all, and never over one of `inputs`. */
export async function writeWhole(path: string, content: Content, inputs: string[]): Promise<void> {
  await refuseInputs(path, inputs);
  const existing = await statOf(path);
  if (existing?.isDirectory()) throw new Fault(`Cannot write ${path}: it is a folder. Add a file's name.`);
  try {
    if (!existing) return await replace(path, content, undefined);
    // A rename would put a plain file in the place of a device or a pipe.
    if (!existing.isFile()) return await fs.writeFile(path, content);
    await fs.access(path, fs.constants.W_OK);
    await replace(await fs.realpath(path), content, Number(existing.mode) & 0o777);
  } catch (error) {
    const { errno, code } = error as NodeJS.ErrnoException;
    if (errno === undefined) throw error;
    const cause = code === 'ENOENT' ? 'its folder does not exist' : (getSystemErrorMap().get(errno)?.[1] ?? code);
    const wayOut =
      code === 'EBUSY' || code === 'EPERM' ? 'Close any program that has it open.' : 'Choose another place.';
    throw new Fault(`Cannot write ${path}: ${cause}. ${wayOut}`);
  }
}
