/** The choices made in reading a file. Each has a key under `csv` in the config. */
export interface Dialect {
  delimiter: string;
  decimal: '.' | ',';
  encoding: string;
  /** Counted from 1; 0 when the file has no header. */
  headerLine: number;
  /** Of a workbook. Its key is the config's own `sheet`. */
  sheet?: string;
}

/** The comparison that splits a column at its median. */
export type MedianSign = '>' | '>=';

export interface ColumnOutline {
  name: string;
  type: 'numeric' | 'categorical';
  missing: number;
  distinct: number;
  /** True when counting stopped early, so that `distinct` is a lower bound. */
  distinctAtLeast?: boolean;
  /** Up to 100 of the `distinct` values with their row counts, commonest first. Empty where there are very many. */
  values: { label: string; count: number }[];
  range?: { min: number; median: number; max: number; sign: MedianSign };
  /** Why the column is not among the default features, as a phrase such as "row numbers". */
  leftOut?: string;
  /** For a derived column: its formula, and any function behind it that no feature may use. */
  formula?: string;
  barredBy?: string;
}

/** What the quick picks, completions and hovers know of a table before any fit. */
export interface Outline {
  dialect: Dialect;
  rows: number;
  columns: ColumnOutline[];
  /** Positions of the columns that could be the response, likeliest first. */
  responses: number[];
}
