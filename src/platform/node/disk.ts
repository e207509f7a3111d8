import { createReadStream } from 'node:fs';
import fs from 'node:fs/promises';
import type { Fault } from '../../core/problem';
import { CHUNK_BYTES } from '../../engine/ports/sources';
import { cannotCreate, cannotRead, NO_SUCH_FILE, NOT_A_FILE, type FileStore } from '../file-store';
import { sameFile, stampOf } from './stamp';
import { checkOutput, writeWhole } from './write-file';

const CAUSES = new Map([
  ['ENOENT', NO_SUCH_FILE],
  ['EISDIR', 'it is a folder'],
  ['EACCES', 'you lack the permission'],
  ['EPERM', 'you lack the permission'],
  ['EBUSY', 'another program has locked it. Close it there'],
]);

function unreadable(file: string, error: unknown): Fault {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return cannotRead(file, CAUSES.get(code) ?? message);
}

export async function* readChunks(file: string, start = 0, end = Infinity): AsyncGenerator<Uint8Array> {
  if (start >= end) return;
  try {
    yield* createReadStream(file, { start, end: end - 1, highWaterMark: CHUNK_BYTES });
  } catch (error) {
    throw unreadable(file, error);
  }
}

/** The disk, where a location is a path. */
export const disk: FileStore = {
  stamp: stampOf,
  read: readChunks,
  sameFile,
  checkOutput,
  write: writeWhole,

  async size(file) {
    const status = await fs.stat(file).catch((error: unknown) => Promise.reject(unreadable(file, error)));
    if (!status.isFile()) throw cannotRead(file, NOT_A_FILE);
    return status.size;
  },

  readIfThere: (file) =>
    fs.readFile(file).catch((error: NodeJS.ErrnoException) => {
      if (error.code === 'ENOENT' || error.code === 'ENOTDIR') return undefined;
      throw unreadable(file, error);
    }),

  create: (file, content) =>
    fs.writeFile(file, content, { flag: 'wx' }).catch(({ code }) => Promise.reject(cannotCreate(file, code))),
};
