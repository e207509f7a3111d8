import type { Layout } from '../../table/table';
import type { TypedCell } from '../typed-cells';
import { cellsFrom, type SheetRow } from './sheet-rows';

/** Picks the table's rows from a sheet's, which it must be given in order. A merged cell holds for each of its rows. */
export function tableRowPicker({ firstDataLine, lastLine = Infinity, columnsBefore = 0, width, merged = [] }: Layout) {
  const held = new Map<number, { cell: TypedCell; last: number }>();
  let next = 0;
  return function* (rows: SheetRow[]) {
    for (const row of rows) {
      const { line } = row;
      if (line < firstDataLine || line > lastLine) continue;
      const cells = cellsFrom(row, columnsBefore, width);
      if (cells.every((cell) => cell === '')) continue;
      for (; next < merged.length && merged[next].first <= line; next++) {
        const { column, first, last } = merged[next];
        if (first === line) held.set(column - columnsBefore, { cell: cells[column - columnsBefore], last });
      }
      for (const [j, { cell, last }] of held) if (line <= last) cells[j] = cell;
      yield { line, cells };
    }
  };
}
