import type { MergedCell } from '../../table/table';
import { isBlank, isSpreadsheetError } from '../../table/text';
import { dateCell, truthCell, type TypedCell } from '../typed-cells';
import { GENERAL } from './number-formats';
import type { Sheet, Workbook } from './workbook';
import { parsing, RichText, withControls, type Attributes } from './xml';

/** A row that holds something. Only its filled cells are listed, from left to right. */
export interface SheetRow {
  line: number;
  /** Counted from 0. */
  columns: number[];
  cells: TypedCell[];
}

export interface RowBatch {
  rows: SheetRow[];
  /** The share of the sheet that has been read. */
  done: number;
  /** The row of each formula that was saved without its result. */
  uncalculated: number[];
  /** A sheet lists these after its rows. */
  merged: MergedCell[];
}

/** Excel has 16,384, and no column's name has over three letters. */
const MOST_COLUMNS = 26 ** 3 + 26 ** 2 + 26;

/** 2 for C5. */
function columnOf(address: string): number {
  let column = 0;
  for (let at = 0; address.charCodeAt(at) >= 65; at++) column = 26 * column + (address.charCodeAt(at) & 31);
  return column - 1;
}

/** Nothing for a range within one row. */
function mergedCell(range: string): MergedCell[] {
  const [first, last] = range.match(/\d+/g)?.map(Number) ?? [];
  return last > first ? [{ column: columnOf(range), first, last }] : [];
}

function cellOf(
  { strings, formats }: Workbook,
  { t: type = 'n', s: style = '0' }: Attributes,
  value: string,
): TypedCell {
  if (value === '') return '';
  if (type === 'n') return Number.isFinite(+value) ? (formats[+style] ?? GENERAL)(+value) : value;
  if (type === 'b') return truthCell(value === '1' || value === 'true');
  if (type === 'e') return { text: isSpreadsheetError(value) ? value : '#N/A', bare: '' };
  if (type === 'd') return dateCell(Math.floor(Date.parse(`${value.replace(/Z$/, '')}Z`) / 1000)) || value;
  if (type !== 's') return withControls(value);
  if (strings[+value] === undefined) throw new Error('a cell names a text that the workbook lacks');
  return strings[+value];
}

/** The sheet's own record of its size is often wrong, so it is not used. */
export async function* sheetRows(book: Workbook, { part }: Sheet): AsyncGenerator<RowBatch> {
  const rows: SheetRow[] = [];
  const uncalculated: number[] = [];
  const merged: MergedCell[] = [];
  const inline = new RichText();
  let row: SheetRow = { line: 0, columns: [], cells: [] };
  let cell: Attributes = {};
  let [column, value, hasFormula, isInData] = [-1, '', false, false];

  function open(name: string, attributes: () => Attributes) {
    if (name === 'c') {
      cell = attributes();
      column = cell.r ? columnOf(cell.r) : column + 1;
      value = '';
      hasFormula = false;
    } else if (name === 'row' && isInData) {
      const line = Number(attributes().r ?? row.line + 1);
      if (!(line > row.line && line < 2 ** 31)) throw new Error(`its rows are out of order after row ${row.line}`);
      row = { line, columns: [], cells: [] };
      column = -1;
    } else if (name === 'f') hasFormula = true;
    else if (name === 'sheetData') isInData = true;
    else if (name === 'mergeCell') merged.push(...mergedCell(attributes().ref ?? ''));
  }

  function close(name: string, text: string) {
    if (!isInData) return;
    if (name === 'v') value = text;
    else if (name === 'c') {
      const typed = cell.t === 'inlineStr' ? inline.take() || value : cellOf(book, cell, value);
      if (hasFormula && typed === '' && (cell.t ?? 'n') === 'n') uncalculated.push(row.line);
      if (typeof typed === 'string' && isBlank(typed)) return;
      if (column < 0 || column >= MOST_COLUMNS || row.columns.push(column) > MOST_COLUMNS)
        throw new Error(`row ${row.line} has a cell outside the sheet`);
      row.cells.push(typed);
    } else if (name === 'row') {
      if (row.cells.length > 0) rows.push(row);
    } else if (name === 'sheetData') isInData = false;
    else inline.close(name, text);
  }

  for await (const done of parsing(part, { open, close })) {
    yield { rows: rows.splice(0), done, uncalculated: uncalculated.splice(0), merged: merged.splice(0) };
  }
}

/** A row's cells in `width` columns, from column `first` on. */
export function cellsFrom({ columns, cells }: SheetRow, first: number, width: number): TypedCell[] {
  const all = new Array<TypedCell>(width).fill('');
  for (let i = 0; i < cells.length; i++) {
    if (columns[i] >= first && columns[i] < first + width) all[columns[i] - first] = cells[i];
  }
  return all;
}
