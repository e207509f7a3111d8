// The rows that the config's `filter` keeps.
import { configFault, type Note } from '../problem';
import { allRows, rowsWhere } from '../table/profile';
import type { Table } from '../table/table';
import { counted, countText, shortened } from '../text/wording';
import type { Condition } from './derive';

/** As in R's `subset`, a row for which the condition is missing is left out. */
export function filteredRows(
  table: Table,
  filter?: Pick<Condition, 'text' | 'holds'>,
): { rows: Int32Array; notes: Note[] } {
  if (!filter) return { rows: allRows(table), notes: [] };
  const { text, holds } = filter;
  const rows = rowsWhere(allRows(table), (row) => holds[row] === 1);
  if (rows.length === 0)
    throw configFault(`No row of ${table.file} has ${shortened(text)}. Loosen the filter.`, ['filter']);
  const undecided = holds.reduce((count, value) => count + +Number.isNaN(value), 0);
  const lacking = undecided > 0 ? ` For ${countText(undecided)} of those left out, the condition is missing.` : '';
  const message = `The filter keeps ${countText(rows.length)} of the ${counted(table.rows, 'row')} of ${table.file}: those with ${shortened(text)}.${lacking}`;
  return {
    rows,
    notes: [{ code: 'filtered', severity: 'info', message, place: { file: 'config', path: ['filter'] } }],
  };
}
