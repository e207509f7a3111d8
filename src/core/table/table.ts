import type { Note } from '../problem';
import type { CategoricalColumn, Column } from './column';
import type { Dialect } from './outline';
import type { ReadingOptions } from './reading-options';

/** One column as it was read, before it has a type. Each cell is a number or a text. */
export interface Cells {
  /** Unique in the table. */
  name: string;
  /** True when the header's cell was blank, so that `name` is made up. */
  unnamed: boolean;
  /** NaN where the cell is a text. Absent when no cell is a number. */
  numbers?: Float64Array;
  /** One more than an index into `texts`, or 0 where the cell is a number. Absent when every cell is. */
  codes?: Int32Array;
  /** Distinct and trimmed, in order of appearance. The empty cell and words such as NA are among them. */
  texts: string[];
  /** True when the texts were too many to keep. Such a column cannot be used. */
  overflowed: boolean;
  /** How each number was written: see forms.ts. Absent when all were in the shortest way. */
  forms?: Uint8Array;
  /** The unusual ways in which numbers were written, such as "5%" and ".5", in order of appearance. */
  spellings: string[];
  /** The currency and percent signs that its numbers bear. */
  signs: string[];
  /** What a file with types of its own says of the column, where that changes how it is used. */
  stored?: 'labels' | 'float32' | 'index' | 'nested' | 'binary';
  /** Of a column that a formula made: its values in the formula's type, and as a category. */
  derived?: { column: Column; asLabels(): CategoricalColumn };
}

/** What a file holds. The parser runs faster for each thing that it need not look for. */
export interface Traits {
  quotes: boolean;
  /** A quote after a space, which opens a cell only if leading spaces are dropped. */
  spacedQuotes: boolean;
  returns: boolean;
}

/** The column is the sheet's, counted from 0. */
export interface MergedCell {
  column: number;
  first: number;
  last: number;
}

/** Where the rows lie in the file, and what a writer needs to write its like, or a CSV in its place. */
export interface Layout {
  bom: boolean;
  /** The file's first. */
  lineEnd: string;
  /** The header's cells as written, or the names that its several rows make; none when there is no header. */
  header: string[];
  /** The header's rows, trimmed. */
  headerRows: FileRecord[];
  /** True when the header lacks a cell for the first column, as R's `write.table` leaves it. */
  rowNames: boolean;
  /** The line after the header, or the first row's when there is none. */
  firstDataLine: number;
  /** The records before that line, blank ones included. A quoted line break makes them fewer than the lines. */
  recordsAbove: number;
  /** The bytes of UTF-8 text before that line, not counting a byte order mark. */
  dataOffset: number;
  /** The columns that may hold values. Any cell of a row past these must be empty. */
  width: number;
  /** The numbers of cells that a row may have, the usual one first. */
  widths: number[];
  traits: Traits;
  /** In a sheet, how many columns lie to the left of the table. */
  columnsBefore?: number;
  /** The last line that may be the table's, where rows under it were skipped. */
  lastLine?: number;
  /** In a sheet, the table's cells that span several rows, from the top down. */
  merged?: MergedCell[];
  /** Of a workbook, the sheets that are not hidden. */
  sheets?: string[];
}

/** A file's rows that are not empty, by column. Never changed once read. */
export interface Table {
  /** The file's name without its folder. */
  file: string;
  dialect: Dialect;
  layout: Layout;
  /** The options that it was read under. */
  csv: ReadingOptions;
  rows: number;
  /** The line on which each row starts; or its number in a sheet, or from 1 in a Parquet file. */
  lines: Int32Array;
  columns: Cells[];
  /** Doubts about the reading, and lines that were skipped. */
  notes: Note[];
}

/** As much of the training table as settles what a second file leaves open. It holds no row. */
export interface TableForm extends Pick<Table, 'csv' | 'dialect'> {
  layout: Pick<Layout, 'header' | 'headerRows' | 'rowNames'>;
  columns: Pick<Cells, 'name'>[];
  /** Those that a model's numbers bear, since a few rows are too few to find them in. */
  units?: string[];
}

/** One record of the file, as the parser gives it. */
export interface FileRecord {
  cells: string[];
  line: number;
}
