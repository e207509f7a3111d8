import type { ColumnPair, Exploration } from '../../src/core/explore/exploration';
import { countsTable } from '../../src/core/explore/exploration-tables';
import type { Axis } from '../../src/core/report/regions';
import type { PlainTable } from '../../src/core/text/plain-table';

const levelAt = (axis: Axis, i: number) => (axis.type === 'categorical' ? axis.levels[i] : '');

/** The cells of two columns as text, for a screen reader or a spreadsheet. */
export function cellsTable(exploration: Exploration, pair: Extract<ColumnPair, { cells: unknown }>): PlainTable {
  const bins = pair.cells.map(({ x, y, counts }) => ({
    label: `${levelAt(pair.x, x)}, ${levelAt(pair.y, y)}`,
    counts,
  }));
  return countsTable(exploration, `${pair.x.feature}, ${pair.y.feature}`, { bins, missing: [] });
}
