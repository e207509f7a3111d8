import type { Range } from './far-values';

/** Both kinds are indexed by table row, and their arrays lie in shared memory so that threads read them in place. */
export type Column = NumericColumn | CategoricalColumn;

export interface NumericColumn {
  type: 'numeric';
  name: string;
  /** Finite, or NaN where the cell is missing. */
  values: Float64Array;
  /** Missing cells among the rows that the column was typed on. */
  missing: number;
  /** What follows the number in the file's cells, such as "mm". */
  unit?: string;
  reading?: NumberReading;
  /** The codes that were made missing, each with its number of rows and the first of them. */
  missingCodes?: { value: number; count: number; row: number }[];
}

/** What the training file settled about a column's numbers, which holds for a second file too. */
export interface NumberReading {
  /** The currency and percent signs that they bear. */
  signs: string[];
  /** Where percentages and bare numbers mix: whether 0.5 is 50%. */
  fractions?: boolean;
  /** Of the values that are not far from the rest. Absent when the config lists the column's missing numbers. */
  range?: Range;
  /** Far nines that are numbers after all: too common to be missing cells, or the top code of a long tail. */
  meant: number[];
  /** The other far values, less those that a long tail explains. */
  outliers: number[];
}

export interface CategoricalColumn {
  type: 'categorical';
  name: string;
  /** Sorted: numbers by value, text by code point. */
  levels: string[];
  /** An index into `levels`, or -1 where the cell is missing. */
  codes: Int32Array;
  /** Missing cells among the rows that the column was typed on. */
  missing: number;
}

export const isMissing = (column: Column, row: number) =>
  column.type === 'numeric' ? Number.isNaN(column.values[row]) : column.codes[row] < 0;

export const valuesOrCodes = (column: Column) => (column.type === 'numeric' ? column.values : column.codes);

/** How many of the rows have each code, at `code + 1`: the missing cells come first, and then each level. */
export function codeCounts({ levels, codes }: CategoricalColumn, ...rowSets: Int32Array[]): Int32Array {
  const counts = new Int32Array(levels.length + 1);
  for (const rows of rowSets) for (let i = 0; i < rows.length; i++) counts[codes[rows[i]] + 1]++;
  return counts;
}

/** A number or a level; null for a missing cell. */
export type CellValue = number | string | null;

export function cellValue(column: Column, row: number): CellValue {
  if (isMissing(column, row)) return null;
  return column.type === 'numeric' ? column.values[row] : column.levels[column.codes[row]];
}

/** These rows of a column, as a column of their own. */
export function pickedRows(column: Column, rows: Int32Array): Column {
  if (column.type === 'categorical') return { ...column, codes: rows.map((row) => column.codes[row]) };
  const values = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) values[i] = column.values[rows[i]];
  return { ...column, values };
}
