import { sharedFloats } from '../../math/shared-arrays';
import { range } from '../../math/vector';
import { dialectFor, layoutFor, type TypedFormat } from '../binary-file';
import { bodyOf, noRows, typedStore } from '../body';
import type { TypedCell } from '../typed-cells';
import { columnParts } from './columns';
import type { Page } from './dictionary';
import { readFooter } from './footer';
import { PageReader } from './pages';

const BATCH_CELLS = 50_000;

function* cellsIn(pages: Iterable<Page>): Generator<TypedCell> {
  for (const page of pages) for (const cell of page) yield Number.isNaN(cell) ? '' : cell;
}

export const format: TypedFormat = {
  async table(file, { csv, pool }, checkpoint) {
    const footer = await readFooter(file);
    const { rows, fields } = footer;
    if (rows === 0 || fields.length === 0) throw noRows(file.name);
    const store = typedStore(file, rows, fields.length);
    const decimal = csv.decimal ?? '.';
    const parts = columnParts(footer, pool.leastBytes);
    const bytes = sharedFloats(parts.length);
    const tasks = parts.map((columns, own) => ({ footer, store, decimal, columns, tally: { bytes, own } }));
    const read = (await pool.store(tasks, checkpoint)).flat().sort((a, b) => a.position - b.position);
    for (let row = 0; row < rows; row++) store.lines[row] = row + 1;

    const header = fields.map(({ name }) => name);
    const layout = layoutFor({
      header,
      headerRows: [{ cells: header, line: 1 }],
      firstDataLine: 1,
      width: fields.length,
    });
    const part = { firstRow: 0, rows, columns: read.map(({ findings }) => findings) };
    const { dialect, lines, columns } = bodyOf(store, [part], dialectFor(decimal, 1), layout, checkpoint);
    const typed = columns.map((cells, j) => ({ ...cells, stored: read[j].stored }));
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
