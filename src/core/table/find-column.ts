import { groupedBy } from '../grouped';
import { remembered } from '../remembered';
import { caseKey } from './text';

const indexes = new WeakMap<object, Map<string, { name: string }[]>>();

/** Equal for names that differ only in case, Unicode form or outer spaces. */
export const nameKey = (name: string) => caseKey(name.trim());

/** The column of that name; failing that, the only one that differs from it in case alone. */
export function findColumn<T extends { name: string }>(table: { columns: T[] }, name: string): T | undefined {
  const index = remembered(indexes, table, () => groupedBy(table.columns, (cells) => nameKey(cells.name)));
  const alike = (index.get(nameKey(name)) ?? []) as T[];
  return alike.length === 1 ? alike[0] : alike.find((cells) => cells.name === name.trim().normalize());
}
