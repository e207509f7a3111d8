import { createMultibyteEncoder } from '@exodus/bytes/multi-byte.js';
import { createSinglebyteEncoder } from '@exodus/bytes/single-byte.js';
import { utf16fromStringLoose } from '@exodus/bytes/utf16.js';
import type { Table } from '../../table/table';
import { toUtf8 } from '../../text/utf8';

type Encoder = (text: string) => Uint8Array;

const MULTIBYTE = ['gbk', 'gb18030', 'big5', 'euc-jp', 'iso-2022-jp', 'shift_jis', 'euc-kr'];

/** The table's own encoder, unless it cannot spell all of `texts`. */
export function encoderOf({ dialect: { encoding }, columns }: Table, texts: string[]): Encoder | undefined {
  if (encoding === 'utf-8') return toUtf8;
  if (encoding.startsWith('utf-16')) {
    return (text) =>
      encoding === 'utf-16le' ? utf16fromStringLoose(text, 'uint8-le') : utf16fromStringLoose(text, 'uint8-be');
  }
  try {
    const encode = (MULTIBYTE.includes(encoding) ? createMultibyteEncoder : createSinglebyteEncoder)(encoding);
    // The table's own texts too: some of these encodings can read characters that they cannot write.
    for (const words of [texts, ...columns.map((column) => column.texts)]) encode(words.join());
    return encode;
  } catch {
    return undefined;
  }
}

export function isAscii({ layout, columns }: Table): boolean {
  const areAscii = (texts: string[]) => texts.every((text) => /^\p{ASCII}*$/u.test(text));
  return areAscii(layout.header) && columns.every(({ texts, signs }) => areAscii(texts) && areAscii(signs));
}
