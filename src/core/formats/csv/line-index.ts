import type { Traits } from '../../table/table';

/** A run of whole lines, by its bytes in the file's UTF-8 text. */
export interface LineSpan {
  start: number;
  end: number;
  firstLine: number;
  /** Its lines that hold anything, which is no fewer than its rows. */
  filledLines: number;
}

const [LF, CR, SPACE, QUOTE] = [10, 13, 32, 34];

/** Tests four bytes at once: taking 35 from a byte below that borrows into its top bit. */
const hasByteUpToQuote = (word: number) => ((word - 0x23232323) & ~word & 0x80808080) !== 0;

/**
 * A quick pass over the data rows, which counts their lines so that memory is claimed once, and cuts them into spans
 * of about `spanBytes`, at line ends that an even number of quotes precede.
 */
export class LineIndex {
  readonly traits: Traits = { quotes: false, spacedQuotes: false, returns: false };
  private readonly closed: LineSpan[] = [];
  private open: LineSpan;
  private line: number;
  private quotes = 0;
  private previous = LF;

  constructor(
    start: number,
    firstLine: number,
    private readonly spanBytes: number,
  ) {
    this.open = { start, end: start, firstLine, filledLines: 0 };
    this.line = firstLine;
  }

  get spans(): LineSpan[] {
    return [...this.closed, { ...this.open, filledLines: this.open.filledLines + 1 }];
  }

  add(chunk: Uint8Array): void {
    const offset = this.open.end;
    const view = new DataView(chunk.buffer, chunk.byteOffset, chunk.length);
    for (let at = 0; at < chunk.length; at++) {
      while (at + 4 < chunk.length && !hasByteUpToQuote(view.getInt32(at, true))) at += 4;
      const byte = chunk[at];
      if (byte > QUOTE) continue;
      const before = at > 0 ? chunk[at - 1] : this.previous;
      if (byte === QUOTE) {
        this.quotes++;
        if (before === SPACE) this.traits.spacedQuotes = true;
      } else if (byte === LF || byte === CR) this.endLine(byte, before, offset + at + 1);
    }
    this.traits.quotes = this.quotes > 0;
    this.open.end = offset + chunk.length;
    this.previous = chunk[chunk.length - 1];
  }

  private endLine(byte: number, before: number, end: number): void {
    if (byte === CR) this.traits.returns = true;
    if (byte === CR || before !== CR) this.line++;
    if (before !== CR && before !== LF) this.open.filledLines++;
    if (byte !== LF || end - this.open.start < this.spanBytes || this.quotes % 2 === 1) return;
    this.closed.push({ ...this.open, end });
    this.open = { start: end, end, firstLine: this.line, filledLines: 0 };
  }
}
