// What the formats that are not text have in common.
import { Fault } from '../problem';
import { megabytes } from '../table/limits';
import type { Decimal } from '../table/number';
import type { Dialect } from '../table/outline';
import type { ReadingOptions } from '../table/reading-options';
import type { Layout, Table, TableForm } from '../table/table';
import type { Checkpoint } from '../task-context';
import type { ColumnPool } from './parquet/columns';
import type { TypedCell } from './typed-cells';

export interface BinaryFile {
  name: string;
  size: number;
  /** The most that it may unpack to, and the end of a sentence that says so. */
  limit: { bytes: number; text: string };
  bytes(start: number, end: number): Promise<Uint8Array>;
}

export interface TableRequest {
  csv: ReadingOptions;
  sheet?: string;
  /** For a test file or new rows, the training table, whose names and decimal mark settle what this file leaves open. */
  like?: TableForm;
  pool: ColumnPool;
}

/** A format whose cells have types of their own. */
export interface TypedFormat {
  table(file: BinaryFile, request: TableRequest, checkpoint: Checkpoint): Promise<Table>;
  /** The cells behind the table's rows, in batches: the i-th record is row i. */
  records(file: BinaryFile, table: Table): AsyncGenerator<TypedCell[][]>;
}

/** That of a CSV which stands for such a file. */
export function dialectFor(decimal: Decimal, headerLine: number): Dialect {
  return { delimiter: decimal === ',' ? ';' : ',', decimal, encoding: 'utf-8', headerLine };
}

export function layoutFor(
  own: Pick<Layout, 'header' | 'headerRows' | 'firstDataLine' | 'width' | 'columnsBefore' | 'merged'>,
): Layout {
  const traits = { quotes: false, spacedQuotes: false, returns: false };
  const text = { bom: false, lineEnd: '\n', dataOffset: 0, traits };
  return { ...own, ...text, rowNames: false, recordsAbove: own.firstDataLine - 1, widths: [own.width] };
}

export function refuseUnpacked({ name, limit }: BinaryFile, bytes: number): void {
  if (bytes > limit.bytes) throw new Fault(`${name} unpacks to ${megabytes(bytes)} or more, and ${limit.text}`);
}

/** What a library's exception means to the user. */
export function asDamage(file: string, error: unknown): Fault {
  if (error instanceof Fault) return error;
  const cause = (error instanceof Error ? error.message : String(error)).split('\n')[0].slice(0, 80);
  return new Fault(`${file} is damaged or cut short (${cause}). Download, copy or save it again.`);
}
