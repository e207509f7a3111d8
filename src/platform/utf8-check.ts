import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { CHUNK_BYTES } from '../engine/ports/sources';
import { nextTurn } from '../engine/ports/waiting';

interface TextKind {
  /** The narrowest of these that the bytes are. */
  kind: 'ascii' | 'utf-8' | 'other';
  /** Whether they begin with a byte order mark. */
  isMarked: boolean;
}

/** Reads no further than the first byte that is not UTF-8, and takes turns with other work, since a table may be large. */
export async function textKindOf(chunks: AsyncIterable<Uint8Array> | Uint8Array[]): Promise<TextKind> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let [bytes, characters, isMarked] = [0, 0, false];
  /** With no piece, it checks that the last character is whole. */
  const decodes = (piece?: Uint8Array) => {
    try {
      characters += decoder.decode(piece, { stream: piece !== undefined }).length;
      return true;
    } catch {
      return false;
    }
  };
  for await (const chunk of chunks) {
    if (bytes === 0) isMarked = getBOMEncoding(chunk) !== null;
    bytes += chunk.length;
    for (let at = 0; at < chunk.length; at += CHUNK_BYTES) {
      if (at > 0) await nextTurn();
      if (!decodes(chunk.subarray(at, at + CHUNK_BYTES))) return { kind: 'other', isMarked };
    }
  }
  if (!decodes()) return { kind: 'other', isMarked };
  return { kind: characters === bytes ? 'ascii' : 'utf-8', isMarked };
}
