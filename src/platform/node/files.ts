import { createHash } from 'node:crypto';
import os from 'node:os';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Files } from '../../engine/ports/platform';
import { fileName, locationKey, movedLocation, relativePath, resolvePath } from '../locations';
import { disk, readChunks } from './disk';
import { writeWhole } from './write-file';

/** The disk as the engine reads and writes it, in streams. */
export const nodeFiles: Files = {
  isVirtual: () => false,
  stamp: disk.stamp,
  size: disk.size,
  read: readChunks,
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

  name: fileName,
  key: locationKey,
  resolve: resolvePath,
  relative: relativePath,

  portable(folder) {
    const full = path.resolve(folder);
    return (movedLocation(full, os.homedir(), '~') ?? full).replaceAll(path.sep, '/');
  },
};
