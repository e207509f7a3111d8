import { pipeline } from 'node:stream/promises';
import { createMultibyteEncoder } from '@exodus/bytes/multi-byte.js';
import { createSinglebyteEncoder } from '@exodus/bytes/single-byte.js';
import { utf16fromStringLoose } from '@exodus/bytes/utf16.js';
import { stringify } from 'csv-stringify/sync';
import { printable } from '../core/export/printable';
import type { Addition } from '../core/export/scored-rows';
import { asText } from '../core/export/spreadsheet';
import { Fault } from '../core/problem';
import { megabytes } from '../core/table/limits';
import type { Table } from '../core/table/table';
import type { Checkpoint } from '../core/task-context';
import { reread, type ReadFile } from '../platform/node/stamp';
import { writeWhole } from '../platform/node/write-file';
import { rawRecords } from './reading/records';
import { openText, textChunks } from './reading/text';

type Encoder = (text: string) => Uint8Array;

const MULTIBYTE = ['gbk', 'gb18030', 'big5', 'euc-jp', 'iso-2022-jp', 'shift_jis', 'euc-kr'];
const MOST_COPIED = 50 * 2 ** 20;
const utf8: Encoder = (text) => Buffer.from(text);

export const recordsOf = (file: ReadFile) => reread(file, () => rawRecords(file.source, file.table));

/** The table's own encoder, unless it cannot spell all of `texts`. */
function encoderOf({ dialect: { encoding }, columns }: Table, texts: string[]): Encoder | undefined {
  if (encoding === 'utf-8') return utf8;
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

/** Excel's line that names the delimiter, without which it would open the copy differently. */
async function separatorLine({ source, table }: ReadFile): Promise<string> {
  for await (const chunk of textChunks(await openText(source, table.dialect.encoding, 'data'))) {
    return /^"?sep=/i.test(chunk.toString('utf8', 0, 5)) ? `sep=${table.dialect.delimiter}${table.layout.lineEnd}` : '';
  }
  return '';
}

async function* csvText(file: ReadFile, addition: Addition, guard: (cell: string) => string, checkpoint: Checkpoint) {
  const { dialect, layout, columns, rows } = file.table;
  // A cell with a bare line feed needs quotes in a file of CRLFs too.
  const options = { delimiter: dialect.delimiter, record_delimiter: layout.lineEnd, quoted_match: /[\r\n]/ };
  const written = (cell: string | number) =>
    typeof cell === 'number' ? String(cell).replace('.', dialect.decimal) : guard(cell);
  const header = columns.map(({ name }, j) =>
    dialect.headerLine ? (layout.header[j - Number(layout.rowNames)] ?? '') : name,
  );
  yield stringify([[...header, ...addition.names].map(guard)], options);
  let done = 0;
  for await (const records of recordsOf(file)) {
    const kept = records.flatMap((cells, i) =>
      addition.keeps?.(done + i) === false ? [] : [[...cells, ...addition.cells(done + i)].map(written)],
    );
    yield stringify(kept, options);
    done += records.length;
    checkpoint(done / rows);
  }
}

/** The same rows as text for the clipboard. */
export async function textWithColumns(file: ReadFile, addition: Addition, checkpoint: Checkpoint): Promise<string> {
  let text = '';
  for await (const piece of csvText(file, addition, asText, checkpoint)) {
    text += piece;
    if (text.length > MOST_COPIED) {
      throw new Fault(`These rows come to over ${megabytes(MOST_COPIED)}, too much to copy. Save them as a file.`);
    }
  }
  return text;
}

/**
 * Copies a table's rows in its own dialect, with more columns, to `out` or to standard output. Returns the copy's
 * encoding, and a remark if that had to change.
 */
export async function writeWithColumns(
  file: ReadFile,
  addition: Addition,
  inputs: string[],
  out: string | undefined,
  checkpoint: Checkpoint,
): Promise<{ encoding: string; remark?: string }> {
  const { table } = file;
  const toTerminal = out === undefined && process.stdout.isTTY;
  const own = toTerminal ? utf8 : encoderOf(table, [...table.layout.header, ...addition.vocabulary]);
  const encode = own ?? utf8;
  const guard = toTerminal ? (cell: string) => printable(asText(cell)) : asText;
  async function* bytes() {
    if (!toTerminal && (table.layout.bom || !own)) yield encode('\uFEFF');
    yield encode(await separatorLine(file));
    for await (const text of csvText(file, addition, guard, checkpoint)) yield encode(text);
  }
  if (out === undefined) await pipeline(bytes, process.stdout, { end: false });
  else await writeWhole(out, bytes(), [...inputs, file.source.path]);
  const { encoding } = table.dialect;
  if (own) return { encoding };
  const remark = `The predictions are written as UTF-8, since ${encoding} cannot spell all of their text.`;
  return { encoding: 'utf-8', remark };
}
