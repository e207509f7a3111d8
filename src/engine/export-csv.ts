import { stringify } from 'csv-stringify/sync';
import { printable } from '../core/text/printable';
import type { Addition } from '../core/export/scored-rows';
import { asText } from '../core/export/spreadsheet';
import { encoderOf, isAscii } from '../core/formats/csv/encoder';
import { fromUtf8, toUtf8 } from '../core/text/utf8';
import { Fault } from '../core/problem';
import { hasLines } from '../core/table/file-kind';
import { megabytes } from '../core/table/limits';
import type { Table } from '../core/table/table';
import type { Checkpoint } from '../core/task-context';
import type { Files } from './ports/platform';
import type { ReadFile } from './ports/sources';
import { recordsOf } from './reading/read-table';
import { openText, textChunks } from './reading/text';

const MOST_COPIED = 50 * 2 ** 20;

/** Excel's line that names the delimiter, without which it would open the copy differently. */
async function separatorLine(files: Files, { source, table }: ReadFile): Promise<string> {
  if (!hasLines(table.file)) return '';
  for await (const chunk of textChunks(files, await openText(files, source, table.dialect.encoding, 'data'))) {
    return /^"?sep=/i.test(fromUtf8(chunk.subarray(0, 5)))
      ? `sep=${table.dialect.delimiter}${table.layout.lineEnd}`
      : '';
  }
  return '';
}

interface NumberedRecord {
  row: number;
  cells: string[];
}

async function* numbered(batches: AsyncIterable<string[][]>, progress: (done: number) => void) {
  let done = 0;
  for await (const records of batches) {
    yield records.map((cells, i): NumberedRecord => ({ row: done + i, cells }));
    progress((done += records.length));
  }
}

const BATCH = 1000;

/** The records of these rows, in this order. Only they are held while the file goes by. */
async function* inOrder(batches: AsyncIterable<NumberedRecord[]>, order: Int32Array, checkpoint: Checkpoint) {
  const ascending = order.map((_, place) => place).sort((a, b) => order[a] - order[b]);
  // As JSON, a record is one flat string, which keeps no larger text alive that its cells were cut from.
  const held = new Array<string>(order.length);
  let next = 0;
  for await (const batch of batches) {
    for (const { row, cells } of batch)
      if (row === order[ascending[next]]) held[ascending[next++]] = JSON.stringify(cells);
  }
  for (let from = 0; from < order.length; from += BATCH) {
    yield held
      .slice(from, from + BATCH)
      .map((json, i) => ({ row: order[from + i], cells: JSON.parse(json) as string[] }));
    checkpoint(from / order.length);
  }
}

async function* csvText(
  files: Files,
  file: ReadFile,
  addition: Addition,
  guard: (cell: string) => string,
  checkpoint: Checkpoint,
) {
  const { dialect, layout, columns, rows } = file.table;
  // A cell with a bare line feed needs quotes in a file of CRLFs too.
  const options = { delimiter: dialect.delimiter, record_delimiter: layout.lineEnd, quoted_match: /[\r\n]/ };
  const written = (cell: string | number) =>
    typeof cell === 'number' ? String(cell).replace('.', dialect.decimal) : guard(cell);
  const header = columns.map(({ name }, j) =>
    dialect.headerLine ? (layout.header[j - Number(layout.rowNames)] ?? '') : name,
  );
  yield stringify([[...header, ...addition.names].map(guard)], options);
  const { order, keeps } = addition;
  const records = numbered(recordsOf(files, file), (done) => checkpoint(done / rows));
  let place = 0;
  for await (const batch of order ? inOrder(records, order, checkpoint) : records) {
    const kept = keeps ? batch.filter(({ row }) => keeps(row)) : batch;
    yield stringify(
      kept.map(({ row, cells }) => [...cells, ...addition.cells(row, place++)].map(written)),
      options,
    );
  }
}

/** A workbook's copy will be opened in Excel, which takes text with no byte order mark for a local encoding. */
const needsMark = (table: Table) => table.layout.bom || (table.dialect.sheet !== undefined && !isAscii(table));

/** The same rows as text for the clipboard. */
export async function textWithColumns(
  files: Files,
  file: ReadFile,
  addition: Addition,
  checkpoint: Checkpoint,
): Promise<string> {
  let text = '';
  for await (const piece of csvText(files, file, addition, asText, checkpoint)) {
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
  files: Files,
  file: ReadFile,
  addition: Addition,
  inputs: string[],
  out: string | undefined,
  checkpoint: Checkpoint,
): Promise<{ encoding: string; remark?: string }> {
  const { table } = file;
  const toTerminal = out === undefined && files.standardOutput.isTerminal();
  const own = toTerminal ? toUtf8 : encoderOf(table, [...table.layout.header, ...addition.vocabulary]);
  const encode = own ?? toUtf8;
  const guard = toTerminal ? (cell: string) => printable(asText(cell)) : asText;
  async function* bytes() {
    if (!toTerminal && (needsMark(table) || !own)) yield encode('\uFEFF');
    yield encode(await separatorLine(files, file));
    for await (const text of csvText(files, file, addition, guard, checkpoint)) yield encode(text);
  }
  if (out === undefined) await files.standardOutput.write(bytes());
  else await files.write(out, bytes(), [...inputs, file.source.path]);
  const { encoding } = table.dialect;
  if (own) return { encoding };
  const remark = `The predictions are written as UTF-8, since ${encoding} cannot spell all of their text.`;
  return { encoding: 'utf-8', remark };
}
