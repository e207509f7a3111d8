import { Fault, setTo } from '../../problem';
import { nameKey } from '../../table/find-column';
import { listed, quote } from '../../text/wording';
import { sheetRows } from './sheet-rows';
import type { Sheet, Workbook } from './workbook';

/** A table has a header and a row, each of two cells or more. A cover or a page of notes often has less. */
async function contentOf(book: Workbook, sheet: Sheet): Promise<'table' | 'cells' | 'nothing'> {
  let [filled, wide] = [0, 0];
  for await (const { rows } of sheetRows(book, sheet)) {
    filled += rows.length;
    wide += rows.filter(({ cells }) => cells.length > 1).length;
    if (wide > 1) return 'table';
  }
  return filled > 0 ? 'cells' : 'nothing';
}

/** The sheets that a user could mean: the visible ones with a table, or else the nearest thing. The largest is first. */
export async function likelySheets(book: Workbook): Promise<Sheet[]> {
  const sheets = book.sheets.toSorted((a, b) => b.part.size - a.part.size);
  const others: Sheet[][] = [];
  for (const isHidden of [false, true]) {
    const found = { table: [] as Sheet[], cells: [] as Sheet[], nothing: [] as Sheet[] };
    for (const sheet of sheets) if (sheet.isHidden === isHidden) found[await contentOf(book, sheet)].push(sheet);
    if (found.table.length > 0) return found.table;
    others.push(found.cells);
  }
  return others.find((found) => found.length > 0) ?? [];
}

/** The sheet of that name, or else the only likely one. */
export async function chosenSheet(file: string, book: Workbook, name: string | undefined): Promise<Sheet> {
  if (name !== undefined) {
    const isLike = (sheet: Sheet) => nameKey(sheet.name) === nameKey(name);
    const named = book.sheets.find((sheet) => sheet.name === name) ?? book.sheets.find(isLike);
    if (named) return named;
  }
  const likely = await likelySheets(book);
  if (likely.length === 0) throw new Fault(`${file} is empty. Export or save it again.`);
  if (likely.length === 1 && name === undefined) return likely[0];
  const names = likely.map((sheet) => sheet.name);
  const shown = listed(names.map(quote), 12);
  const cause =
    name === undefined
      ? `has ${names.length} sheets that could be the table: ${shown}`
      : `has no sheet ${quote(name)}. It has ${shown}`;
  throw new Fault(`${file} ${cause}. Say which to read.`, {
    place: { file: 'config', path: ['sheet'] },
    fixes: names.map((value) => setTo(`Read ${quote(value)}`, ['sheet'], value)),
    retry: 'sheet',
  });
}
