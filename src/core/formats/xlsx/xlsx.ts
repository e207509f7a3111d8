// A sheet is read as the CSV that it would be saved as, with all the digits of its numbers.
import type { Note } from '../../problem';
import { LIMITS } from '../../table/limits';
import type { Decimal } from '../../table/number';
import { ColumnWriter, keepTextsWithin } from '../../table/store';
import type { Layout } from '../../table/table';
import { subProgress } from '../../task-context';
import { counted, quote } from '../../text/wording';
import { dialectFor, type BinaryFile, type TypedFormat } from '../binary-file';
import { bodyOf, settledTable, typedStore } from '../body';
import { writeCell } from '../typed-cells';
import { chosenSheet, likelySheets } from './choose-sheet';
import { extentOf, sheetHead, type Extent } from './extent';
import { sheetRows } from './sheet-rows';
import { tableRowPicker } from './table-rows';
import { openWorkbook } from './workbook';

function uncalculatedNotes({ uncalculated }: Extent, { lastLine = Infinity }: Layout): Note[] {
  const count = uncalculated.findLastIndex((line) => line <= lastLine) + 1;
  if (count === 0) return [];
  const cells = `${counted(count, 'formula')} with no saved result (${count > 1 ? 'the first on ' : ''}row ${uncalculated[0]})`;
  const message = `Read as missing: ${cells}. Open the workbook in a spreadsheet, and save it.`;
  return [{ code: 'uncalculated', severity: 'warning', message }];
}

export const workbookFormat: TypedFormat = {
  async table(file, request, checkpoint) {
    const book = await openWorkbook(file, () => checkpoint(0));
    const sheet = await chosenSheet(file.name, book, request.sheet);
    const extent = await extentOf(sheetRows(book, sheet), request.csv.headerLine ?? 0, subProgress(checkpoint, 0, 0.5));
    const head = sheetHead(file.name, `The sheet ${quote(sheet.name)} of ${file.name}`, extent, request);
    const sheets = book.sheets.flatMap(({ name, isHidden }) => (isHidden ? [] : name));

    async function readBody(decimal: Decimal, _isAgain: boolean, lastLine?: number) {
      const layout = { ...head.layout, sheets, lastLine };
      const store = typedStore(file, extent.rows, layout.width);
      const writers = store.columns.map((column) => new ColumnWriter(column, decimal));
      const tableRows = tableRowPicker(layout);
      let row = 0;
      for await (const { rows, done } of extent.held ?? sheetRows(book, sheet)) {
        for (const { line, cells } of tableRows(rows)) {
          for (let j = 0; j < cells.length; j++) writeCell(writers[j], row, cells[j], decimal);
          store.lines[row++] = line;
        }
        keepTextsWithin(writers, LIMITS.textBytes);
        checkpoint(0.5 + done / 2);
      }
      const part = { firstRow: 0, rows: row, columns: writers.map(({ findings }) => findings) };
      const dialect = { ...dialectFor(decimal, head.dialect.headerLine), sheet: sheet.name };
      return bodyOf(store, [part], dialect, layout, checkpoint);
    }
    const table = await settledTable(file.name, head, request.csv, request.like, readBody);
    return { ...table, notes: [...table.notes, ...uncalculatedNotes(extent, table.layout)] };
  },

  async *records(file, { dialect, layout, columns }) {
    const book = await openWorkbook(file);
    const tableRows = tableRowPicker(layout);
    for await (const { rows } of sheetRows(book, await chosenSheet(file.name, book, dialect.sheet))) {
      yield Array.from(tableRows(rows), ({ cells }) => cells.slice(0, columns.length));
    }
  },
};

export async function sheetNames(file: BinaryFile): Promise<string[]> {
  return (await likelySheets(await openWorkbook(file))).map(({ name }) => name);
}
