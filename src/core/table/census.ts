import { sharedFloats } from '../math/shared-arrays';
import { isDashForZero, readNumber, type Decimal } from './number';
import { settingFor } from './settings';
import type { Cells, Table, TableForm } from './table';
import { missingTest } from './text';
import { sharedUnit } from './unit';

/** Counting stops past this many distinct numbers. */
export const MOST_COUNTED = 1000;

/** What one column holds on some of the table's rows. */
export interface Census {
  /** The column, with any number that stands for a missing cell turned into an empty text. */
  cells: Cells;
  /** For each text: its rows, 1 if it means a missing cell, and its value if it is a number after all (007, 39 mm). */
  counts: Int32Array;
  absent: Uint8Array;
  values: Float64Array;
  /** The unit that follows its numbers, such as "mm". */
  unit?: string;
  filled: number;
  numbers: number;
  /** Values among the filled cells, before spellings merge. A lower bound past `MOST_COUNTED`. */
  distinct: number;
}

export function takeCensus(table: Table, column: Cells, rows: Int32Array, unit?: string): Census {
  const { decimal } = table.dialect;
  const named = settingFor(table.csv.missingNumbers, column.name) ?? [];
  const cells = withoutNumbers(column, [...listedNumbers(table), ...named]);
  const { texts, codes } = cells;
  const counts = new Int32Array(texts.length);
  if (codes) for (let i = 0; i < rows.length; i++) if (codes[rows[i]] > 0) counts[codes[rows[i]] - 1]++;

  const isMissing = missingTest(table.csv.missingValues);
  const absent = new Uint8Array(texts.length);
  const values = new Float64Array(texts.length).fill(NaN);
  unit ??= sharedUnit(texts);
  let [missing, words, distinctTexts] = [0, 0, 0];
  for (let t = 0; t < texts.length; t++) {
    const value = textValue(texts[t], decimal, unit);
    if (isMissing(texts[t]) || named.includes(value)) {
      absent[t] = 1;
      missing += counts[t];
      continue;
    }
    values[t] = value;
    if (Number.isNaN(values[t])) words += counts[t];
    if (counts[t] > 0) distinctTexts++;
  }
  const filled = rows.length - missing;
  if (cells.overflowed)
    return { cells, counts, absent, values, filled, numbers: 0, distinct: Math.min(filled, MOST_COUNTED) };
  const distinct = distinctTexts + (cells.numbers ? distinctNumbers(cells.numbers, rows, MOST_COUNTED + 1).size : 0);
  return { cells, counts, absent, values, unit, filled, numbers: filled - words, distinct };
}

/** Only a code such as 007, a dash for zero or a number with a unit: any other number was stored as one. */
function textValue(text: string, decimal: Decimal, unit: string | undefined): number {
  const mayBeNumber = /^[-+\d]/.test(text) || isDashForZero(text) || (unit && text.endsWith(unit));
  return mayBeNumber ? readNumber(text, decimal, unit) : NaN;
}

export function distinctNumbers(numbers: Float64Array, rows: Int32Array, most: number): Set<number> {
  const seen = new Set<number>();
  for (let i = 0; i < rows.length && seen.size < most; i++) {
    const value = numbers[rows[i]];
    if (!Number.isNaN(value)) seen.add(value);
  }
  return seen;
}

/** `csv.missingValues` may name numbers, such as -999. */
export function listedNumbers({ csv, dialect }: Pick<TableForm, 'csv' | 'dialect'>): number[] {
  return (csv.missingValues ?? [])
    .filter((word) => !isDashForZero(word))
    .map((word) => readNumber(word, /^-?\d+\.\d+$/.test(word) ? '.' : dialect.decimal));
}

/** The column with an empty cell in place of each of these numbers. */
export function withoutNumbers(cells: Cells, values: number[]): Cells {
  const stored = cells.numbers;
  const absent = values.filter((value) => !Number.isNaN(value) && stored?.includes(value));
  if (!stored || absent.length === 0) return cells;
  const numbers = sharedFloats(stored.length);
  const codes = cells.codes?.slice() ?? new Int32Array(stored.length);
  for (let i = 0; i < stored.length; i++) {
    const isAbsent = absent.includes(stored[i]);
    numbers[i] = isAbsent ? NaN : stored[i];
    if (isAbsent) codes[i] = cells.texts.length + 1;
  }
  return { ...cells, numbers, codes, texts: [...cells.texts, ''] };
}

/** Numbers alone, or over ten values of which nine cells in ten are numbers. */
export function isNumeric({ filled, numbers, distinct }: Census): boolean {
  return numbers > 0 && (numbers === filled || (distinct > 10 && 10 * numbers >= 9 * filled));
}

/** The texts that are neither numbers nor missing, by their index. */
export function strayTexts({ counts, absent, values }: Census): number[] {
  const strays: number[] = [];
  for (let t = 0; t < counts.length; t++) if (counts[t] > 0 && !absent[t] && Number.isNaN(values[t])) strays.push(t);
  return strays;
}

/** Every row's number, or NaN. A column of numbers and missing cells is used as it was stored. */
export function numbersOf(
  { cells: { numbers, codes }, values }: Pick<Census, 'cells' | 'values'>,
  length: number,
): Float64Array {
  if (numbers && values.every(Number.isNaN)) return numbers;
  const all = sharedFloats(length);
  for (let i = 0; i < length; i++) all[i] = codes?.[i] ? values[codes[i] - 1] : (numbers?.[i] ?? NaN);
  return all;
}
