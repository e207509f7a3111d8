import { Fault } from '../problem';
import { lineName } from './file-kind';
import { hasPercentSign, percentTest, textAt } from './forms';
import type { Cells, Table } from './table';
import { isUnread, REASONS } from './usable';

/** One row of a file that no editor can show. */
export interface RowDetail {
  file: string;
  sheet?: string;
  line: number;
  /** `absence` says why a cell has no text. */
  cells: { name: string; text: string; absence?: string }[];
}

function cellAt(cells: Cells, row: number): Omit<RowDetail['cells'][number], 'name'> {
  if (isUnread(cells)) return { text: '', absence: REASONS[cells.stored] };
  if (cells.overflowed) return { text: '', absence: 'not kept' };
  const text = textAt(cells, row);
  if (text === '') return { text, absence: 'empty' };
  return { text: !cells.codes?.[row] && percentTest(cells)(row) && !hasPercentSign(text) ? `${text}%` : text };
}

export function rowDetail({ file, dialect: { sheet }, layout, lines, columns }: Table, line: number): RowDetail {
  const row = lines.indexOf(line);
  const header = layout.headerRows.find((record) => record.line === line);
  if (row < 0 && !header) throw new Fault(`The table in ${file} has no ${lineName(file, line)}.`);
  const cells = columns.map((column, j) => ({
    name: column.name,
    ...(row < 0 ? { text: header!.cells[j] ?? '' } : cellAt(column, row)),
  }));
  return { file, sheet, line, cells };
}
