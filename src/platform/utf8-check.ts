import { CHUNK_BYTES } from '../engine/ports/sources';
import { nextTurn } from '../engine/ports/waiting';

/** The narrowest of these that the bytes are. It takes turns with other work, since a table may be large. */
export async function textKindOf(bytes: Uint8Array): Promise<'ascii' | 'utf-8' | 'other'> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let length = 0;
  try {
    for (let at = 0; at < bytes.length; at += CHUNK_BYTES) {
      if (at > 0) await nextTurn();
      length += decoder.decode(bytes.subarray(at, at + CHUNK_BYTES), {
        stream: at + CHUNK_BYTES < bytes.length,
      }).length;
    }
  } catch {
    return 'other';
  }
  return length === bytes.length ? 'ascii' : 'utf-8';
}
