// A first pass over a sheet finds where its table lies, so that memory is claimed once.
import { Fault } from '../../problem';
import type { Layout, MergedCell } from '../../table/table';
import type { Checkpoint } from '../../task-context';
import { dialectFor, layoutFor, type TableRequest } from '../binary-file';
import { likelyDecimal } from '../decimal';
import { checkHeaderLine, headerOf, MARGIN, titlesAndTable, SAMPLE_RECORDS, type Head } from '../top-rows';
import { cellText } from '../typed-cells';
import { cellsFrom, type RowBatch, type SheetRow } from './sheet-rows';

/** A sheet with no more cells than this is parsed once, and held meanwhile. */
const MOST_HELD = 3_000_000;

export interface Extent {
  /** The first rows, and how many there are in all. Both start at `csv.headerLine`, if that is set. */
  sample: SheetRow[];
  rows: number;
  /** The last row that fills each column. */
  lastLines: number[];
  uncalculated: number[];
  merged: MergedCell[];
  held?: RowBatch[];
}

export async function extentOf(batches: AsyncIterable<RowBatch>, top: number, checkpoint: Checkpoint): Promise<Extent> {
  const extent: Extent = { sample: [], rows: 0, lastLines: [], uncalculated: [], merged: [], held: [] };
  let cells = 0;
  for await (const batch of batches) {
    for (const row of batch.rows) {
      cells += row.cells.length;
      if (row.line < top) continue;
      if (extent.rows++ < SAMPLE_RECORDS) extent.sample.push(row);
      for (const column of row.columns) extent.lastLines[column] = row.line;
    }
    for (const line of batch.uncalculated) extent.uncalculated.push(line);
    for (const cell of batch.merged) extent.merged.push(cell);
    if (cells > MOST_HELD) extent.held = undefined;
    extent.held?.push(batch);
    checkpoint(batch.done);
  }
  return extent;
}

/** `title` names the sheet in a message. */
export function sheetHead(
  file: string,
  title: string,
  { sample, lastLines, merged }: Extent,
  { csv, like }: TableRequest,
): Head & { layout: Layout } {
  /** The records of these rows, in the columns that are filled from the first of them down. */
  function framed(rows: SheetRow[]) {
    const reach = Math.max(...rows.map(({ columns }) => Math.max(...columns)));
    const isUsed = (line: number | undefined, j: number) => j <= reach + MARGIN && line! >= rows[0].line;
    const first = lastLines.findIndex(isUsed);
    const width = lastLines.findLastIndex(isUsed) + 1 - first;
    const typed = rows.map((row) => cellsFrom(row, first, width));
    const records = rows.map(({ line }, i) => ({ line, cells: typed[i].map((cell) => cellText(cell, '.')) }));
    return { first, width, typed, records };
  }
  const top = sample.length > 0 ? framed(sample).records : [];
  checkHeaderLine(file, top, csv);
  if (top.length === 0) throw new Fault(`${title} is empty. Choose another, or save it again.`);
  const { above, headers } = titlesAndTable(top, csv, like);

  // A title may start to the left of the table, or end to the right of it.
  const { first, width, typed, records } = framed(sample.slice(above.length));
  const texts = typed.slice(headers.length).map((cells) => cells.map((cell) => (typeof cell === 'string' ? cell : '')));
  const decimal = csv.decimal ?? likelyDecimal(texts, width, like?.dialect.decimal ?? '.');
  const firstDataLine = headers.length > 0 ? headers.at(-1)!.line + 1 : records[0].line;
  const isInTable = (cell: MergedCell) =>
    cell.first >= firstDataLine && cell.column >= first && cell.column < first + width;
  return {
    dialect: dialectFor(decimal, headers[0]?.line ?? 0),
    layout: layoutFor({
      ...headerOf(records.slice(0, headers.length)),
      firstDataLine,
      width,
      columnsBefore: first,
      merged: merged.filter(isInTable).sort((a, b) => a.first - b.first),
    }),
    skipped: above,
  };
}
