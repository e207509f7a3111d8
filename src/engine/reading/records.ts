import { finished } from 'node:stream/promises';
import { CsvError, Parser, type Options } from 'csv-parse';
import { misfit, OPEN_QUOTE, strayQuoteLine } from '../../core/formats/csv/shape';
import { LIMITS, megabytes } from '../../core/table/limits';
import type { FileRecord, Layout, Table, Traits } from '../../core/table/table';
import { isBlank, lineBreaks } from '../../core/table/text';
import type { Source } from '../../protocol/calls';
import { lineFault, openText, textChunks, type TextFile } from './text';

export const ANY_TRAITS: Traits = { quotes: true, spacedQuotes: true, returns: true };

export function parserOptions(delimiter: string, { quotes, spacedQuotes, returns }: Traits): Options {
  return {
    delimiter,
    record_delimiter: returns ? ['\r\n', '\n', '\r'] : '\n',
    quote: quotes,
    ltrim: spacedQuotes,
    relax_quotes: true,
    relax_column_count: true,
    skip_empty_lines: true,
  };
}

/** Hands on each record that is not blank, with its line. The parser's own count takes a quoted CRLF for two lines. */
export class RecordParser extends Parser {
  /** The parser's own, which its types leave out. `record` holds the finished cells of the record in hand. */
  declare private readonly state: { record: string[] };
  private linesTaken = 0;
  /** The same by the parser's count, which tells when a record ran over several. */
  private linesCounted = 0;
  /** The bytes before the record in hand. */
  recordStart = 0;

  constructor(
    options: Options,
    private readonly firstLine: number,
    private readonly onRecord: (record: FileRecord, breaks: number) => void,
  ) {
    super(options);
    // A failed write also reports to its caller.
    this.on('error', () => {}).resume();
  }

  /** The line on which the record in hand starts. */
  get line(): number {
    return this.firstLine + this.linesTaken + this.info.empty_lines;
  }

  /** The line on which the cell in hand starts. */
  get cellLine(): number {
    return this.line + lineBreaks(this.state.record.join());
  }

  override push(cells: string[] | null): boolean {
    if (cells === null) return super.push(null);
    let breaks = 0;
    if (this.info.lines > this.linesCounted + this.info.empty_lines + 1) {
      for (const cell of cells) breaks += lineBreaks(cell);
    }
    if (!cells.every(isBlank)) this.onRecord({ cells, line: this.line }, breaks);
    this.linesTaken += 1 + breaks;
    this.linesCounted = this.info.lines - this.info.empty_lines;
    this.recordStart = this.info.bytes;
    return true;
  }
}

/** The text ended inside a quote: a fault at the end of a file, but elsewhere a sign that it was cut in the wrong place. */
export class CutInQuote extends Error {}

export interface Stretch {
  chunks: AsyncIterable<Buffer>;
  firstLine: number;
  endsFile: boolean;
}

/**
 * Parses a stretch of data rows, and yields each chunk's size once it is done. `take` gets each record, and its bytes
 * in the stretch, with any empty lines above it.
 */
export async function* parseRows(
  file: TextFile,
  delimiter: string,
  layout: Layout,
  stretch: Stretch,
  take: (record: FileRecord, start: number, end: number) => void,
): AsyncGenerator<number> {
  const tooLong = (what: string, limit: number) => {
    const rest = `has a ${what} of over ${megabytes(limit)}, which is the limit. Shorten it, or close a quote left open there.`;
    return lineFault(file, what === 'cell' ? parser.cellLine : parser.line, rest);
  };
  // The first fault waits here, since an exception would leave the stream in no state.
  let fault: Error | undefined;
  const parser: RecordParser = new RecordParser(
    parserOptions(delimiter, layout.traits),
    stretch.firstLine - 1,
    (record, breaks) => {
      if (fault) return;
      const quoteLine = breaks > 0 && strayQuoteLine(record, layout, delimiter);
      const wrong = misfit(record, layout, breaks);
      const isLong = parser.info.bytes - parser.recordStart > LIMITS.cellBytes;
      if (quoteLine) fault = lineFault(file, quoteLine, OPEN_QUOTE);
      else if (wrong) fault = lineFault(file, record.line, wrong);
      else if (isLong && record.cells.some((cell) => Buffer.byteLength(cell) > LIMITS.cellBytes)) {
        fault = tooLong('cell', LIMITS.cellBytes);
      } else take(record, parser.recordStart - primer.length, parser.info.bytes - primer.length);
    },
  );

  // The parser is many times slower on rows whose width is not its first row's, so it first gets a blank one.
  const primer = `${delimiter.repeat(layout.widths[0] - 1)}\n`;
  parser.write(primer);
  let [fed, afterEmpty] = [primer.length, 0];
  for await (const chunk of stretch.chunks) {
    const emptyLines = parser.info.empty_lines;
    await new Promise((resolve) => parser.write(chunk, resolve));
    fed += chunk.length;
    if (parser.info.empty_lines > emptyLines) afterEmpty = fed;
    if (fault) throw fault;
    // Doubled quotes can make a cell twice as long in the file.
    if (fed - Math.max(afterEmpty, parser.info.bytes) > 2 * LIMITS.cellBytes) throw tooLong('cell', LIMITS.cellBytes);
    if (fed - Math.max(afterEmpty, parser.recordStart) > LIMITS.rowBytes) throw tooLong('row', LIMITS.rowBytes);
    yield chunk.length;
  }
  await finished(parser.end()).catch((error: unknown) => {
    if (!(error instanceof CsvError)) throw error;
    fault ??= stretch.endsFile ? lineFault(file, parser.cellLine, OPEN_QUOTE) : new CutInQuote();
  });
  if (fault) throw fault;
}

/**
 * To let a quote open a cell after spaces, the parser takes the leading spaces from every cell. This gives the cells
 * with no quotes back as the record's `text` has them.
 */
function withLeadingSpaces(cells: string[], text: string, delimiter: string): string[] {
  const rest = `[^${delimiter}\\r\\n]*`;
  const cell = new RegExp(`(?:[^\\S${delimiter}]*(?:"[^"]*")+${rest}|(${rest}))[${delimiter}]?`, 'y');
  const fromFirstCell = text.replace(/^\s*[\r\n]/, '');
  return cells.map((parsed) => cell.exec(fromFirstCell)?.[1] ?? parsed);
}

/**
 * The records behind a table's rows, in batches: the i-th record is row i. Cells are as written but for their quotes,
 * and there are as many as the table has columns. `reread` makes sure that the file is still the table's.
 */
export async function* rawRecords(source: Source, { dialect, layout, columns }: Table): AsyncGenerator<string[][]> {
  const file = await openText(source, dialect.encoding, 'data');
  const batch: string[][] = [];
  /** The text from byte `heldFrom` on, which takes in the record in hand. */
  let [held, heldFrom, taken] = [Buffer.alloc(0), 0, 0];
  async function* chunks() {
    for await (const chunk of textChunks(file, layout.dataOffset)) {
      if (layout.traits.spacedQuotes)
        [held, heldFrom] = [Buffer.concat([held.subarray(taken - heldFrom), chunk]), taken];
      yield chunk;
    }
  }
  const stretch = { chunks: chunks(), firstLine: layout.firstDataLine, endsFile: true };
  const parsing = parseRows(file, dialect.delimiter, layout, stretch, ({ cells }, start, end) => {
    const written = layout.traits.spacedQuotes
      ? withLeadingSpaces(cells, held.toString('utf8', start - heldFrom, end - heldFrom), dialect.delimiter)
      : cells;
    batch.push(columns.map((_, j) => written[j] ?? ''));
    taken = end;
  });
  try {
    while (!(await parsing.next()).done) yield batch.splice(0);
  } finally {
    await parsing.return(undefined);
  }
  yield batch;
}
