import { range } from '../math/vector';
import { otherMark, plainNumber, readNumber, withoutUnit, type Decimal } from '../table/number';
import type { Cells, Table } from '../table/table';
import { missingTest, trimmed } from '../table/text';
import { sharedUnit } from '../table/unit';

const isMissing = missingTest();
const reads = (text: string, decimal: Decimal) =>
  !Number.isNaN(plainNumber(text, decimal.charCodeAt(0))) || !Number.isNaN(readNumber(text, decimal));

/** The mark that more cells of the first rows need. Only columns of numbers count, so that a list such as 1,2,3 does not. */
export function likelyDecimal(sample: string[][], width: number, onTie: Decimal): Decimal {
  if (onTie === '.' && !sample.some((cells) => cells.some((cell) => cell.includes(',')))) return '.';
  const votes = { '.': 0, ',': 0 };
  for (const j of range(width)) {
    const cells = sample.map((row) => trimmed(row[j] ?? '')).filter((cell) => !isMissing(cell));
    for (const mark of ['.', ','] as const) {
      const numbers = cells.filter((cell) => reads(cell, mark));
      if (numbers.length < 0.9 * cells.length) continue;
      votes[mark] += numbers.filter((cell) => !reads(cell, otherMark(mark))).length;
    }
  }
  return votes['.'] === votes[','] ? onTie : votes['.'] > votes[','] ? '.' : ',';
}

/** Whether some of a column's texts are numbers only under `mark`, and the column would then be numbers. */
function needsMark({ texts, codes }: Cells, mark: Decimal, unit: string | undefined): boolean {
  const isNumber = (text: string, decimal: Decimal) => reads(withoutUnit(text, unit), decimal);
  const needsIt = (text: string) => text.includes(mark) && isNumber(text, mark) && !isNumber(text, otherMark(mark));
  if (!codes || !texts.some(needsIt)) return false;
  const mended = texts.map((text) => isNumber(text, mark));
  const missing = texts.map(isMissing);
  let [numbers, filled] = [0, 0];
  for (const code of codes) {
    if (code === 0 || mended[code - 1]) numbers++;
    if (code === 0 || !missing[code - 1]) filled++;
  }
  return numbers >= 0.9 * filled;
}

/** A number that the other decimal mark would read differently, such as 1,234. */
export interface Ambiguous {
  text: string;
  line: number;
  column: number;
}

/** What a table's cells say of the decimal mark that they were read under. */
export interface MarkEvidence {
  /** For each column, whether it holds a number that only this mark can read. */
  proofs: boolean[];
  ambiguous: Ambiguous[];
}

type Weighed = MarkEvidence & Pick<Table, 'dialect' | 'lines' | 'columns'>;

function ambiguousWithUnit({ lines, columns }: Weighed, column: number, unit: string): Ambiguous[] {
  const { texts, codes } = columns[column];
  const t = texts.findIndex((text) => Math.abs(readNumber(text, '.', unit) - readNumber(text, ',', unit)) > 0);
  return t < 0 ? [] : [{ text: withoutUnit(texts[t], unit), line: lines[codes!.indexOf(t + 1)], column }];
}

function hasWholeNumber({ numbers, forms, texts }: Cells, unit: string | undefined): boolean {
  if (unit) return texts.some((text) => /^\d+$/.test(withoutUnit(text, unit)));
  return !!numbers?.some((value, row) => Number.isInteger(value) && !forms?.[row]);
}

/** Whether more columns need the other mark than this one; and else the first number to question, if none proves it. */
export function weighMark(table: Weighed, knownUnits?: string[]): { isWrong: boolean; doubt?: Ambiguous } {
  const { dialect, columns } = table;
  const { decimal, delimiter } = dialect;
  // Numbers with a unit are stored as texts, so no writer has weighed them.
  const units = columns.map(({ texts }) => sharedUnit(texts, knownUnits));
  const proves = (cells: Cells, j: number) => table.proofs[j] || (units[j] && needsMark(cells, decimal, units[j]));
  const proven = columns.filter(proves).length;
  const isWrong = columns.filter((cells, j) => needsMark(cells, otherMark(decimal), units[j])).length > proven;
  if (proven > 0) return { isWrong };
  const ambiguous = [
    ...table.ambiguous,
    ...units.flatMap((unit, j) => (unit ? ambiguousWithUnit(table, j, unit) : [])),
  ];
  // 1.234 needs no remark, unless it may well be a thousand and more: between semicolons, or between tabs and beside 950.
  const isPlain = ({ text, column }: Ambiguous) =>
    decimal === '.' &&
    !text.includes(',') &&
    (delimiter === ',' || (delimiter !== ';' && !hasWholeNumber(columns[column], units[column])));
  return { isWrong, doubt: ambiguous.sort((a, b) => a.line - b.line).find((one) => !isPlain(one)) };
}
