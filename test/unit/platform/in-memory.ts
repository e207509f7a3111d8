import { serveCopies } from '../../../src/engine/pool/copied-batch';
import type { Platform } from '../../../src/engine/ports/platform';
import { cannotRead, NO_SUCH_FILE, checkOutputName } from '../../../src/platform/file-store';
import { hostedFiles } from '../../../src/platform/hosted-files';
import { channelOf } from '../../../src/platform/node/threads';

/** Only copies reach it, as they do a browser's worker, but it runs on this thread. */
function copyingThread() {
  const { port1, port2 } = new MessageChannel();
  serveCopies(channelOf(port2));
  return { ...channelOf(port1), onStop() {}, stop: () => port1.close() };
}

/** The web's platform, with a map for the editor's file system. */
export function inMemoryPlatform() {
  const held = new Map<string, { bytes: Uint8Array; version: number }>();
  let versions = 0;
  const put = (location, content) =>
    void held.set(location, { bytes: Uint8Array.from(Buffer.from(content)), version: ++versions });
  const get = (location) => {
    if (!held.has(location)) throw cannotRead(location, NO_SUCH_FILE);
    return held.get(location).bytes;
  };
  const files = hostedFiles({
    stamp: async (location) => String(held.get(location)?.version),
    size: async (location) => get(location).length,
    readIfThere: async (location) => held.get(location)?.bytes,
    async write(location, content, inputs) {
      await checkOutputName(location, inputs, async (a, b) => a === b);
      put(location, content);
    },
  });
  files.standardOutput.write = (chunks) => files.write('memory:/stdout', chunks, []);

  const platform: Platform = {
    files,
    threads: { count: 2, start: copyingThread },
    memory: { isShared: false, cachedCells: 10_000_000 },
  };
  const list = (folder) => [...held.keys()].filter((location) => location.startsWith(`${folder}/`)).map(files.name);
  return { platform, put, get, list, remove: (location) => void held.delete(location) };
}
