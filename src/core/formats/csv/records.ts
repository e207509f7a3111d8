import { CsvError } from 'csv-parse';
import { LIMITS } from '../../table/limits';
import type { FileRecord, Layout, Table } from '../../table/table';
import { parserOptions, RecordParser } from './record-parser';
import { misfit, OPEN_QUOTE, strayQuoteLine } from './shape';
import { lineFault, tooLong, type TextFile } from './text-file';
import { fromUtf8, joinedBytes, toUtf8 } from '../../text/utf8';

/**
 * Parses the data rows in `chunks`, and yields each chunk's size once it is done. `take` gets each record, and where its
 * bytes start and end, with any empty lines above it.
 */
export async function* parseRows(
  file: TextFile,
  delimiter: string,
  layout: Layout,
  chunks: AsyncIterable<Uint8Array>,
  firstLine: number,
  take: (record: FileRecord, start: number, end: number) => void,
): AsyncGenerator<number> {
  // The first fault waits here, since throwing it from inside the parser would break the stream.
  let fault: Error | undefined;
  const { lastLine = Infinity } = layout;
  const parser: RecordParser = new RecordParser(
    parserOptions(delimiter, layout.traits),
    firstLine - 1,
    (record, breaks) => {
      if (fault || record.line > lastLine) return;
      const quoteLine = breaks > 0 && strayQuoteLine(record, layout, delimiter);
      const wrong = misfit(record, layout, breaks);
      const isLong = parser.info.bytes - parser.recordStart > LIMITS.cellBytes;
      if (quoteLine) fault = lineFault(file, quoteLine, OPEN_QUOTE);
      else if (wrong) fault = lineFault(file, record.line, wrong);
      else if (isLong && record.cells.some((cell) => toUtf8(cell).length > LIMITS.cellBytes)) {
        fault = tooLong(file, parser.cellLine, 'cell');
      } else take(record, parser.recordStart - primer.length, parser.info.bytes - primer.length);
    },
  );

  // The parser is many times slower on rows whose width is not its first row's, so it first gets a blank one.
  const primer = `${delimiter.repeat(layout.widths[0] - 1)}\n`;
  parser.write(primer);
  let [fed, afterEmpty] = [primer.length, 0];
  for await (const chunk of chunks) {
    const emptyLines = parser.info.empty_lines;
    await new Promise<void>((resolve) => parser.feed(chunk, resolve));
    fed += chunk.length;
    if (parser.info.empty_lines > emptyLines) afterEmpty = fed;
    if (fault) throw fault;
    // Doubled quotes can make a cell twice as long in the file.
    if (fed - Math.max(afterEmpty, parser.info.bytes) > 2 * LIMITS.cellBytes)
      throw tooLong(file, parser.cellLine, 'cell');
    if (fed - Math.max(afterEmpty, parser.recordStart) > LIMITS.rowBytes) throw tooLong(file, parser.line, 'row');
    yield chunk.length;
  }
  parser.end();
  const error = await parser.outcome;
  if (fault) throw fault;
  if (error) throw error instanceof CsvError ? lineFault(file, parser.cellLine, OPEN_QUOTE) : error;
}

/**
 * To let a quote open a cell after spaces, the parser takes the leading spaces from every cell. This gives the cells
 * with no quotes back as the record's `text` has them.
 */
export function withLeadingSpaces(cells: string[], text: string, delimiter: string): string[] {
  const rest = `[^${delimiter}\\r\\n]*`;
  const cell = new RegExp(`(?:[^\\S${delimiter}]*(?:"[^"]*")+${rest}|(${rest}))[${delimiter}]?`, 'y');
  const fromFirstCell = text.replace(/^\s*[\r\n]/, '');
  return cells.map((parsed) => {
    const written = cell.exec(fromFirstCell)?.[1];
    return written?.trimStart() === parsed.trimStart() ? written : parsed;
  });
}

/**
 * The records behind a table's rows, in batches: the i-th record is row i. Cells are as written but for their quotes,
 * and there are as many as the table has columns. `rows` is the file as UTF-8, from its first data row on.
 */
export async function* rawRecords(
  file: TextFile,
  rows: AsyncIterable<Uint8Array>,
  { dialect, layout, columns }: Table,
): AsyncGenerator<string[][]> {
  const batch: string[][] = [];
  /** The text from byte `heldFrom` on, which takes in the record in hand. */
  let held: Uint8Array = new Uint8Array();
  let [heldFrom, taken] = [0, 0];
  async function* chunks() {
    for await (const chunk of rows) {
      if (layout.traits.spacedQuotes) [held, heldFrom] = [joinedBytes([held.subarray(taken - heldFrom), chunk]), taken];
      yield chunk;
    }
  }
  const parsing = parseRows(
    file,
    dialect.delimiter,
    layout,
    chunks(),
    layout.firstDataLine,
    ({ cells }, start, end) => {
      const written = layout.traits.spacedQuotes
        ? withLeadingSpaces(cells, fromUtf8(held.subarray(start - heldFrom, end - heldFrom)), dialect.delimiter)
        : cells;
      batch.push(columns.map((_, j) => written[j] ?? ''));
      taken = end;
    },
  );
  try {
    while (!(await parsing.next()).done) yield batch.splice(0);
  } finally {
    await parsing.return(undefined);
  }
  yield batch;
}
