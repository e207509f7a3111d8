// A number's form is one byte that recalls how it was written, for the columns in which 3.10 is a label and not 3.1.
// 0 is its shortest spelling, 1 to 15 are that many decimal places, and the rest index the column's `spellings`.
import { EXACT_DIGITS, MINUS, SPACE, writtenNumber, ZERO, type Decimal } from './number';
import type { Cells } from './table';

export const FIRST_SPELLING = EXACT_DIGITS + 1;
/** A column with more spellings than this holds measurements, and keeps none. */
export const MOST_SPELLINGS = 200;

/** A percentage in such a column, which must still be told from a bare number. */
export const UNSPELT_PERCENT = 255;

export const hasPercentSign = (text: string) => /[%％]/.test(text);

/** The form of a cell that `plainNumber` read, or -1 when it needs a spelling: .5, 5., 05.5, -0. Runs on every cell. */
export function plainForm(cell: string, value: number, mark: number): number {
  const end = cell.length;
  let start = 0;
  while (cell.charCodeAt(start) === SPACE) start++;
  if (cell.charCodeAt(start) === MINUS) {
    if (value === 0) return -1;
    start++;
  }
  const first = cell.charCodeAt(start);
  const last = cell.charCodeAt(end - 1);
  if (first === mark || last === mark || end - start > EXACT_DIGITS + 1) return -1;
  if (first === ZERO && start + 1 < end && cell.charCodeAt(start + 1) !== mark) return -1;
  if (last !== ZERO) return 0;
  for (let at = end - 2; at > start; at--) if (cell.charCodeAt(at) === mark) return end - 1 - at;
  return 0;
}

/** A row's number as it was written; or its value, where that was in the shortest way. */
export function writtenAt({ numbers, forms, spellings }: Cells, row: number): string | number {
  const value = numbers?.[row] ?? NaN;
  const form = forms?.[row];
  if (!form || form === UNSPELT_PERCENT || Number.isNaN(value)) return value;
  return form < FIRST_SPELLING ? value.toFixed(form) : spellings[form - FIRST_SPELLING];
}

/** A row's cell as it was written, whether it is a text or a number. */
export function textAt(cells: Cells, row: number): string {
  const code = cells.codes?.[row];
  return code ? cells.texts[code - 1] : String(writtenAt(cells, row));
}

/** Tells whether a row's number bears a percent sign. */
export function percentTest({ forms, spellings }: Cells): (row: number) => boolean {
  const marked = new Uint8Array(UNSPELT_PERCENT + 1).fill(1, UNSPELT_PERCENT);
  spellings.forEach((text, i) => (marked[FIRST_SPELLING + i] = Number(hasPercentSign(text))));
  return (row) => marked[forms?.[row] ?? 0] === 1;
}

/** How the numbers that bear a separator or a sign were first written, such as "5%" for 5. */
export function dressedNumbers({ spellings }: Cells, decimal: Decimal): Map<number, string> {
  const dressed = new Map<number, string>();
  for (const text of spellings.toReversed()) {
    const number = writtenNumber(text, decimal);
    if (number && !number.bare) dressed.set(number.value, text);
  }
  return dressed;
}

/** Two spellings of one fraction, such as 3.1 and 3.10, if the column has any. */
export function twinSpellings(cells: Cells): [string, string] | undefined {
  const { numbers, forms } = cells;
  const firstRows = new Map<number, number>();
  for (let row = 0; numbers && forms && row < numbers.length; row++) {
    if (!(numbers[row] % 1)) continue;
    const first = firstRows.get(numbers[row]);
    if (first === undefined) firstRows.set(numbers[row], row);
    else if (forms[first] !== forms[row]) return [String(writtenAt(cells, first)), String(writtenAt(cells, row))];
  }
  return undefined;
}
