// The first records of a CSV or a sheet: titles, then the header, then the table's rows.
import { configFault, setTo } from '../problem';
import { lineWord } from '../table/file-kind';
import type { Dialect } from '../table/outline';
import type { ReadingOptions } from '../table/reading-options';
import type { FileRecord, Layout, TableForm } from '../table/table';
import { trimmed } from '../table/text';
import { findStart } from './header';
import { headerSpan, matchingSpan, namesFrom } from './header-rows';

export const SAMPLE_RECORDS = 200;
/** Spreadsheets may pad every row to thousands of columns; a note typed in the margin lies near the table. */
export const MARGIN = 30;

export interface Head {
  dialect: Dialect;
  layout: Omit<Layout, 'traits'>;
  /** The records above the table, but for `sep=`. */
  skipped: FileRecord[];
}

/** `records` start at `csv.headerLine`, or after it. */
export function checkHeaderLine(file: string, records: FileRecord[], { headerLine }: ReadingOptions): void {
  if (!headerLine || records[0]?.line === headerLine) return;
  const path = ['csv', 'headerLine'];
  const message = `csv.headerLine is ${headerLine}, but that ${lineWord(file)} of ${file} is empty or past its end.`;
  throw configFault(message, path, [setTo('Detect the header', path)]);
}

/** Divides the first records into those above the table, the header's, and the table's rows. */
export function titlesAndTable(records: FileRecord[], { headerLine }: ReadingOptions, like: TableForm | undefined) {
  const cut = (start: number, end: number) => ({
    above: records.slice(0, start),
    headers: records.slice(start, end),
    body: records.slice(end),
  });
  if (headerLine !== undefined) return cut(0, headerLine > 0 ? 1 : 0);
  const rows = records.map(({ cells }) => cells.map(trimmed));
  const matched = like && matchingSpan(rows, like.layout.headerRows);
  if (matched) return cut(matched[0], matched[1] + 1);
  const { index, isHeader } = findStart(rows, like?.dialect.headerLine ? like.columns.map(({ name }) => name) : []);
  if (!isHeader) return cut(index, index);
  const [first, last] = like ? [index, index] : headerSpan(rows, index);
  return cut(first, last + 1);
}

export function headerOf(headers: FileRecord[]): Pick<Layout, 'header' | 'headerRows'> {
  const headerRows = headers.map(({ cells, line }) => ({ cells: cells.map(trimmed), line }));
  return { header: headers.length > 1 ? namesFrom(headerRows) : (headers[0]?.cells ?? []), headerRows };
}
