// csv-parse needs Node's streams and Buffer. A bundle for the browser takes csv-parse/browser/esm, which has its own.
import { Parser, type Options } from 'csv-parse';
import type { FileRecord, Traits } from '../../table/table';
import { isBlank, lineBreaks } from '../../table/text';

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
  /** Settles after `end`, with the error if the text was no valid CSV. */
  readonly outcome = new Promise<Error | undefined>((resolve) => this.on('error', resolve).on('end', resolve));

  constructor(
    options: Options,
    private readonly firstLine: number,
    private readonly onRecord: (record: FileRecord, breaks: number) => void,
  ) {
    super(options);
    this.resume();
  }

  /** The line on which the record in hand starts. */
  get line(): number {
    return this.firstLine + this.linesTaken + this.info.empty_lines;
  }

  /** The line on which the cell in hand starts. */
  get cellLine(): number {
    return this.line + lineBreaks(this.state.record.join());
  }

  /** The browser's build takes only its own kind of Buffer, which it does not export. Its delimiters are of that kind. */
  feed(bytes: Uint8Array, done?: () => void): void {
    const [{ constructor }] = this.options.delimiter as object[];
    const buffers = constructor as unknown as { from(buffer: ArrayBufferLike, at: number, length: number): unknown };
    this.write(buffers.from(bytes.buffer, bytes.byteOffset, bytes.length), done);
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
