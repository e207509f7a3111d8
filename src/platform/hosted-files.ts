import { bytesToHex } from '@noble/hashes/utils.js';
import { joinedBytes, toUtf8 } from '../core/text/utf8';
import type { Content, Files } from '../engine/ports/platform';
import type { HostFiles } from '../protocol/calls';
import { cannotRead, NO_SUCH_FILE } from './file-store';
import { fileName, locationKey, relativePath, resolvePath } from './locations';

async function gathered(content: Content): Promise<Uint8Array> {
  const pieces = typeof content === 'string' || content instanceof Uint8Array ? [content] : content;
  const chunks: Uint8Array[] = [];
  for await (const piece of pieces) chunks.push(typeof piece === 'string' ? toUtf8(piece) : piece);
  return joinedBytes(chunks);
}

/** Virtual files as the engine sees them. The editor hands each over whole. */
export function hostedFiles(host: HostFiles): Files {
  /** Reading a table takes several passes, so the last file is kept. */
  let last: { key: string; bytes: Uint8Array } | undefined;

  async function bytesOf(location: string): Promise<Uint8Array> {
    const key = `${await host.stamp(location)} ${location}`;
    if (last?.key === key) return last.bytes;
    last = undefined;
    const bytes = await host.readIfThere(location);
    if (!bytes) throw cannotRead(location, NO_SUCH_FILE);
    last = { key, bytes };
    return bytes;
  }

  return {
    isVirtual: () => true,
    stamp: (location) => host.stamp(location),
    // A file system that does not know a size gives 0.
    size: async (location) => (await host.size(location)) || (await bytesOf(location)).length,
    async *read(location, start, end) {
      yield (await bytesOf(location)).subarray(start, end);
    },
    write: async (location, content, inputs) => host.write(location, await gathered(content), inputs),
    standardOutput: {
      isTerminal: () => false,
      write: () => Promise.reject(new Error('The editor has no standard output.')),
    },
    async sha256(chunks) {
      const bytes = (await gathered(chunks)) as Uint8Array<ArrayBuffer>;
      return bytesToHex(new Uint8Array(await crypto.subtle.digest('SHA-256', bytes)));
    },
    name: fileName,
    key: locationKey,
    resolve: resolvePath,
    relative: relativePath,
    portable: () => undefined,
  };
}
