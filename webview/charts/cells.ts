// A grid of tinted cells with figures in them, from the dataset `cells`.
import { SPAN, TIP, type Layer } from './chart';

/** Each rectangle has its own `color` and `tint`. */
export const tintedCells = (mark: object = { cornerRadius: 3 }): Layer => ({
  data: { name: 'cells' },
  mark: { type: 'rect', ...mark },
  encoding: {
    ...SPAN,
    ...TIP,
    fill: { field: 'color', scale: null },
    fillOpacity: { field: 'tint', type: 'quantitative', scale: null },
  },
});

/** The sides of a cell that is `across` by `down` pixels, less a margin of one. */
export const cellBox = (column: number, row: number, [across, down]: number[]) => {
  const [dx, dy] = [across, down].map((pixels) => 0.5 - 1 / pixels);
  return { column, row, x: column - dx, x2: column + dx, y: row - dy, y2: row + dy };
};

/** Writes a field at the cell's `column` and `row`. */
export const cellLabels = (field: string, mark: object): Layer => ({
  data: { name: 'cells' },
  mark: { type: 'text', ...mark },
  encoding: { x: { field: 'column' }, y: { field: 'row' }, text: { field }, ...TIP },
});
