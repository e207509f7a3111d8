import path from 'node:path';
import { Fault } from '../../../src/core/problem';
import type { Platform } from '../../../src/engine/ports/platform';

/** A platform as poor as the web's: locations are URIs, files are read whole, and there is one thread. */
export function inMemoryPlatform() {
  const held = new Map<string, { bytes: Uint8Array; version: number }>();
  let versions = 0;
  const pathOf = (location) => decodeURIComponent(new URL(location).pathname);
  const put = (location, content) =>
    void held.set(location, { bytes: Uint8Array.from(Buffer.from(content)), version: ++versions });
  const get = (location) => {
    if (!held.has(location)) throw new Fault(`Cannot read ${location}: there is no such file.`);
    return held.get(location).bytes;
  };
  const gathered = async (content) => {
    if (!(Symbol.asyncIterator in Object(content))) return Buffer.from(content);
    const pieces = [];
    for await (const piece of content) pieces.push(Buffer.from(piece));
    return Buffer.concat(pieces);
  };

  const platform: Platform = {
    files: {
      stamp: async (location) => String(held.get(location)?.version),
      size: async (location) => get(location).length,
      async *read(location, start, end) {
        yield get(location).subarray(start, end);
      },
      async write(location, content, inputs) {
        if (inputs.includes(location)) throw new Fault(`Writing ${location} would overwrite the input.`);
        put(location, await gathered(content));
      },
      standardOutput: {
        isTerminal: () => false,
        write: async (chunks) => put('memory:stdout', await gathered(chunks)),
      },
      sha256: async (chunks) =>
        Buffer.from(await crypto.subtle.digest('SHA-256', await gathered(chunks))).toString('hex'),
      name: (location) => path.posix.basename(pathOf(location)),
      key: (location) => location,
      resolve: (folder, written) => new URL(written, `${folder}/`).href,
      relative: (folder, location) => path.posix.relative(pathOf(folder), pathOf(location)),
      portable: pathOf,
    },
    threads: {
      count: 4,
      start() {
        throw new Error('Without shared memory, no thread may start.');
      },
    },
    memory: { isShared: false, cachedCells: 10_000_000 },
  };
  const list = (folder) =>
    [...held.keys()].filter((location) => location.startsWith(`${folder}/`)).map(platform.files.name);
  return { platform, put, get, list, remove: (location) => void held.delete(location) };
}
