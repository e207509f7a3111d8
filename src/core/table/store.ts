import { sharedBytes, sharedFloats, sharedInts } from '../math/shared-arrays';
import { argMax, sum } from '../math/vector';
import { FIRST_SPELLING, MOST_SPELLINGS, plainForm, UNSPELT_PERCENT } from './forms';
import {
  isDashForZero,
  mayBeCode,
  otherMark,
  plainNumber,
  readNumber,
  writtenNumber,
  type Decimal,
  type WrittenNumber,
} from './number';
import { trimmed } from './text';

/**
 * Room for every row, which threads fill side by side. A column has all its arrays, but pages that are never written
 * cost no memory.
 */
export interface Store {
  lines: Int32Array;
  columns: { numbers: Float64Array; codes: Int32Array; forms: Uint8Array }[];
}

export const BYTES_A_CELL = 13;

export function newStore(rows: number, width: number): Store {
  // Small arrays share pages, so each kind is laid out together.
  const each = <T>(array: (length: number) => T) => Array.from({ length: width }, () => array(rows));
  const [numbers, codes, forms] = [each(sharedFloats), each(sharedInts), each(sharedBytes)];
  const columns = numbers.map((_, j) => ({ numbers: numbers[j], codes: codes[j], forms: forms[j] }));
  return { lines: sharedInts(rows), columns };
}

/** What one thread learnt of one column, besides the cells that it stored. */
export interface Findings {
  hasNumbers: boolean;
  /** As written, in the order of their codes. */
  texts: string[];
  overflowed: boolean;
  hasForms: boolean;
  /** Each with its form. It stops growing at one more than `MOST_SPELLINGS`. */
  spellings: Map<string, number>;
  signs: Set<string>;
  /** True once a number is seen that the other decimal mark cannot read. */
  provesMark: boolean;
  /** The first number that the other mark would read differently, such as 1,234. */
  ambiguous?: { text: string; row: number };
}

/** What a stored text takes beyond its characters: the string's header, and its entry in a Map. */
export const BYTES_A_TEXT = 80;

export class ColumnWriter {
  readonly findings: Findings = {
    hasNumbers: false,
    texts: [],
    overflowed: false,
    hasForms: false,
    spellings: new Map(),
    signs: new Set(),
    provesMark: false,
  };
  /** An estimate of what its texts take. */
  textBytes = 0;
  private readonly known = new Map<string, number>();
  private readonly numbers: Float64Array;
  private readonly codes: Int32Array;
  private readonly forms: Uint8Array;
  private readonly mark: number;

  constructor(
    column: Store['columns'][number],
    private readonly decimal: Decimal,
  ) {
    this.numbers = column.numbers;
    this.codes = column.codes;
    this.forms = column.forms;
    this.mark = decimal.charCodeAt(0);
  }

  write(row: number, cell: string): void {
    const value = plainNumber(cell, this.mark);
    if (Number.isNaN(value)) return this.writeOther(row, cell);
    this.numbers[row] = value;
    const form = plainForm(cell, value, this.mark);
    if (form > 0) this.setForm(row, form);
    else if (form < 0) this.spell(row, cell, true);
    if (this.findings.provesMark) return;
    this.findings.hasNumbers = true;
    if (cell.includes(this.decimal)) this.weighMark(row, cell.trim(), value);
  }

  /** For a finite number that the file stores as one. It says nothing of the decimal mark. Adding 0 turns −0 into 0. */
  writeNumber(row: number, value: number): void {
    this.numbers[row] = value + 0;
    this.findings.hasNumbers = true;
  }

  /** NaN is an empty cell. */
  writeNumbers(firstRow: number, values: Float64Array): void {
    this.numbers.set(values, firstRow);
    // Only a zero, which may be −0, and an empty cell need more.
    let others = 0;
    for (let i = 0; i < values.length; i++) {
      if (values[i]) continue;
      others++;
      if (values[i] === 0) this.writeNumber(firstRow + i, 0);
      else this.write(firstRow + i, '');
    }
    if (others < values.length) this.findings.hasNumbers = true;
  }

  /** For a stored number that is shown with a currency or percent sign. */
  writeAmount(row: number, text: string): void {
    const number = writtenNumber(text, this.decimal);
    if (number) this.keep(row, text, number);
    else this.writeOther(row, text);
  }

  /** Gives up the column's texts, to keep within memory. */
  overflow(): void {
    Object.assign(this.findings, { overflowed: true, texts: [] });
    this.known.clear();
    this.textBytes = 0;
  }

  private writeOther(row: number, cell: string): void {
    const { findings } = this;
    if (findings.overflowed) return;
    let code = this.known.get(cell);
    if (code === undefined) {
      const text = trimmed(cell);
      const number = mayBeCode(text) || isDashForZero(text) ? undefined : writtenNumber(text, this.decimal);
      if (number) {
        this.keep(row, text, number);
        if (!findings.provesMark) this.weighMark(row, text, number.value);
        return;
      }
      code = findings.texts.push(cell);
      this.known.set(cell, code);
      this.textBytes += BYTES_A_TEXT + cell.length;
    }
    this.codes[row] = code;
  }

  private keep(row: number, text: string, { value, sign, bare }: WrittenNumber): void {
    const { findings } = this;
    this.numbers[row] = value;
    findings.hasNumbers = true;
    if (sign) findings.signs.add(sign);
    const form = plainNumber(text, this.mark) === value ? plainForm(text, value, this.mark) : -1;
    if (form > 0) this.setForm(row, form);
    else if (sign === '%' && findings.spellings.size > MOST_SPELLINGS) this.setForm(row, UNSPELT_PERCENT);
    else if (form < 0) this.spell(row, text, bare);
  }

  private setForm(row: number, form: number): void {
    this.forms[row] = form;
    this.findings.hasForms = true;
  }

  /** A bare number's spelling has a decimal point, whatever the file's mark. */
  private spell(row: number, cell: string, isBare: boolean): void {
    const { spellings } = this.findings;
    if (spellings.size > MOST_SPELLINGS) return;
    const text = isBare ? cell.trim().replace(',', '.') : cell;
    if (!spellings.has(text)) spellings.set(text, FIRST_SPELLING + spellings.size);
    this.setForm(row, spellings.get(text)!);
  }

  private weighMark(row: number, text: string, value: number): void {
    // A column of such numbers never proves its mark, and the grammar is too slow to run on every cell.
    if (this.findings.ambiguous && /^-?[1-9]\d{0,2}[.,]\d{3}$/.test(text)) return;
    const other = readNumber(text, otherMark(this.decimal));
    if (Number.isNaN(other)) this.findings.provesMark = true;
    else if (other !== value) this.findings.ambiguous ??= { text, row };
  }
}

/** If the columns' distinct texts take more than `bytes`, the one with the most gives them up. */
export function keepTextsWithin(writers: ColumnWriter[], bytes: number): void {
  const sizes = writers.map((writer) => writer.textBytes);
  if (sum(sizes) > bytes) writers[argMax(sizes)].overflow();
}
