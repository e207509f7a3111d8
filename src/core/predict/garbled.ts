import { TextDecoder } from '@exodus/bytes/encoding.js';
import { Fault } from '../problem';
import type { Table } from '../table/table';
import { formKey, trimmed } from '../table/text';
import { quote } from '../text/wording';

const MOST_JUDGED = 1000;

/**
 * Refuses a UTF-8 file that was read in another encoding. The proof is an `unknown` text that holds just what a `known` name,
 * label or sign becomes that way, as Köln becomes KÃ¶ln.
 */
export function refuseGarbled({ file, dialect: { encoding } }: Table, unknown: string[], known: string[]): void {
  if (unknown.length === 0 || encoding.startsWith('utf-')) return;
  const found = unknown.slice(0, MOST_JUDGED).map(formKey).join('\n');
  const decoder = new TextDecoder(encoding);
  for (const text of known) {
    const garbled = trimmed(decoder.decode(new TextEncoder().encode(text)));
    if (garbled === text || !found.includes(formKey(garbled))) continue;
    const cause = `${file} is UTF-8 text, but was read as ${encoding}, so ${quote(text)} became ${quote(garbled)}.`;
    throw new Fault(cause, { retry: 'encoding' });
  }
}
