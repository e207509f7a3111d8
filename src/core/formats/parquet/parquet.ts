import { range } from '../../math/vector';
import { LIMITS } from '../../table/limits';
import { ColumnWriter, keepTextsWithin } from '../../table/store';
import type { Cells } from '../../table/table';
import { dialectFor, layoutFor, type TypedFormat } from '../binary-file';
import { bodyOf, noRows, typedStore } from '../body';
import { writeCell, type TypedCell } from '../typed-cells';
import type { Page } from './dictionary';
import { readFooter, type Field } from './footer';
import { PageReader } from './pages';
import { BINARY, holdsStrings } from './values';

const BATCH_CELLS = 50_000;
/** The texts' room is checked after about this many cells for each column. */
const CHECKED_CELLS = 100;

function storedAs(field: Field): Cells['stored'] {
  if ('step' in field) return undefined;
  if (field.isNested) return 'nested';
  if (field.isIndex) return 'index';
  if (field.isCategory || holdsStrings(field.node.element)) return 'labels';
  return field.node.element.type === 'FLOAT' ? 'float32' : undefined;
}

function* cellsIn(pages: Iterable<Page>): Generator<TypedCell> {
  for (const page of pages) for (const cell of page) yield Number.isNaN(cell) ? '' : cell;
}

export const format: TypedFormat = {
  async table(file, { csv }, checkpoint) {
    const footer = await readFooter(file);
    const { rows, fields } = footer;
    if (rows === 0 || fields.length === 0) throw noRows(file.name);
    const store = typedStore(file, rows, fields.length);
    const decimal = csv.decimal ?? '.';
    const writers = store.columns.map((column) => new ColumnWriter(column, decimal));
    const stored = fields.map(storedAs);
    const reader = new PageReader(file, footer);
    let [done, checked] = [0, 0];
    for (const group of reader.groups()) {
      for (const [j, field] of fields.entries()) {
        let row = group.firstRow;
        for (const page of await reader.pages(field, group)) {
          if (page instanceof Float64Array) writers[j].writeNumbers(row, page);
          else {
            for (let i = 0; i < page.length; i++) writeCell(writers[j], row + i, page[i], decimal);
            if (page.includes(BINARY)) stored[j] = 'binary';
          }
          row += page.length;
          done += page.length;
          if (done - checked > CHECKED_CELLS * fields.length) {
            keepTextsWithin(writers, LIMITS.textBytes);
            checked = done;
          }
          checkpoint(done / rows / fields.length);
        }
      }
    }
    for (let row = 0; row < rows; row++) store.lines[row] = row + 1;

    const header = fields.map(({ name }) => name);
    const layout = layoutFor({
      header,
      headerRows: [{ cells: header, line: 1 }],
      firstDataLine: 1,
      width: fields.length,
    });
    const part = { firstRow: 0, rows, columns: writers.map(({ findings }) => findings) };
    const { dialect, lines, columns } = bodyOf(store, [part], dialectFor(decimal, 1), layout, checkpoint);
    const typed = columns.map((cells, j) => ({ ...cells, stored: stored[j] }));
    return { file: file.name, dialect, layout, csv, rows, lines, columns: typed, notes: [] };
  },

  async *records(file, { columns }) {
    const footer = await readFooter(file);
    const reader = new PageReader(file, footer);
    const batch = Math.ceil(BATCH_CELLS / columns.length);
    for (const group of reader.groups()) {
      const cursors: Generator<TypedCell>[] = [];
      for (const [j, { stored }] of columns.entries()) {
        const field = footer.fields[j];
        cursors.push(
          cellsIn(stored === 'nested' ? [await reader.json(field, group)] : await reader.pages(field, group)),
        );
      }
      for (let left = group.rows; left > 0; left -= batch) {
        yield range(Math.min(left, batch)).map(() => cursors.map((cells) => cells.next().value));
      }
    }
  },
};
