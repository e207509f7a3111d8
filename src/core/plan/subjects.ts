import type { ConfigPath } from '../problem';
import type { Column } from '../table/column';
import { REASONS } from '../table/usable';
import { cellsOf, firstEqualRows } from './equal-rows';
import { columnOf, type ColumnUse } from './features';
import type { ValidationSource } from './validation';

export const KEEP_TOGETHER: ConfigPath = ['validation', 'keepTogether'];

/** A feature keeps its own type, so that the exported scripts see the same subjects. */
export const valuesIn = (choice: ColumnUse) =>
  choice.role === 'feature' ? columnOf(choice) : choice.profile.categorical();

/** The columns that name a person or a record again and again, whether or not the config uses them. */
export function subjectColumns({ choices }: ValidationSource): Column[] {
  return choices
    .filter(({ role, profile }) => role !== 'response' && profile.leftOut() === REASONS.subject)
    .map(valuesIn);
}

/** For each of `rows`, the first row of its subject. A row with no subject stands alone. */
export function firstOfSubject(column: Column, rows: Int32Array): Int32Array {
  const cells = cellsOf(column);
  const lacks = (row: number) => (column.type === 'numeric' ? Number.isNaN(cells[row]) : cells[row] < 0);
  return firstEqualRows([cells], rows).map((first, i) => (lacks(first) ? rows[i] : first));
}
