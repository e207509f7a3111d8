import fs from 'node:fs/promises';
import type { Fault } from '../../core/problem';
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

export function unreadable(file: string, error: unknown): Fault {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return cannotRead(file, CAUSES.get(code) ?? message);
}

/** The disk, where a location is a path. */
export const disk: FileStore = {
  stamp: stampOf,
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
