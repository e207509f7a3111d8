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
