import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { Fault } from '../../core/problem';
import type { Files } from '../../engine/ports/platform';
import { CHUNK_BYTES } from '../../engine/ports/sources';
import { movedPath, pathKey, relativePath } from './paths';
import { stampOf } from './stamp';
import { writeWhole } from './write-file';

const CAUSES = new Map([
  ['ENOENT', 'there is no such file. It may have been moved or deleted'],
  ['EACCES', 'you lack the permission'],
  ['EPERM', 'you lack the permission'],
  ['EBUSY', 'another program has locked it. Close it there'],
]);

function unreadable(file: string, error: unknown): Fault {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return new Fault(`Cannot read ${file}: ${CAUSES.get(code) ?? message}.`);
}

/** The disk, where a location is a path. */
export const nodeFiles: Files = {
  stamp: stampOf,

  async size(file) {
    const status = await stat(file).catch((error: unknown) => Promise.reject(unreadable(file, error)));
    if (!status.isFile()) throw new Fault(`Cannot read ${file}: it is a folder or a stream. Name a CSV file.`);
    return status.size;
  },

  async *read(file, start = 0, end = Infinity) {
    if (start >= end) return;
    try {
      yield* createReadStream(file, { start, end: end - 1, highWaterMark: CHUNK_BYTES });
    } catch (error) {
      throw unreadable(file, error);
    }
  },

  write: writeWhole,

  standardOutput: {
    isTerminal: () => process.stdout.isTTY === true,
    write: (chunks) => pipeline(chunks, process.stdout, { end: false }),
  },

  async sha256(chunks) {
    const hash = createHash('sha256');
    for await (const chunk of chunks) hash.update(chunk);
    return hash.digest('hex');
  },

  name: (file) => path.basename(file),
  key: pathKey,
  resolve: (folder, written) => path.resolve(folder, written),
  relative: relativePath,

  portable(folder) {
    const full = path.resolve(folder);
    return (movedPath(full, os.homedir(), '~') ?? full).replaceAll(path.sep, '/');
  },
};
