import { sharedInts } from '../math/vector';
import { isNumeric, numbersOf, takeCensus, type Census } from './census';
import type { CategoricalColumn, Column, NumericColumn } from './column';
import { codesOf, labelsOf, type Labels } from './labels';
import type { Cells, Table } from './table';
import { caseKey } from './text';
import { whyUnusable } from './usable';

/** One column on some of the table's rows. Each view of it is worked out once, when first asked for. */
export interface Profile {
  name: string;
  census: Census;
  /** The type that its cells suggest. */
  type: Column['type'];
  labels(): Labels;
  numeric(): NumericColumn;
  categorical(): CategoricalColumn;
  /** Why it is not a default feature, if it is not. */
  leftOut(): string | undefined;
}

export function once<T>(work: () => T): () => T {
  let kept: { value: T } | undefined;
  return () => (kept ??= { value: work() }).value;
}

/** The entry of `key`, made on first use. */
export function remembered<K extends object, V>(memory: WeakMap<K, V>, key: K, make: () => V): V {
  if (!memory.has(key)) memory.set(key, make());
  return memory.get(key) as V;
}

const everyRow = new WeakMap<Table, Int32Array>();
const profiles = new WeakMap<Int32Array, WeakMap<Cells, Profile>>();

export function allRows(table: Table): Int32Array {
  return remembered(everyRow, table, () => {
    const rows = sharedInts(table.rows);
    for (let i = 0; i < rows.length; i++) rows[i] = i;
    return rows;
  });
}

/** The rows that pass; the same array if all do, so that what is known of them still holds. */
export function rowsWhere(rows: Int32Array, passes: (row: number) => boolean): Int32Array {
  const kept = sharedInts(rows.length);
  let count = 0;
  for (let i = 0; i < rows.length; i++) if (passes(rows[i])) kept[count++] = rows[i];
  return count === rows.length ? rows : kept.subarray(0, count);
}

/** The same object for the same `rows` array, which must be this table's own. */
export function profileOf(table: Table, cells: Cells, rows = allRows(table)): Profile {
  const known = remembered(profiles, rows, () => new WeakMap<Cells, Profile>());
  return remembered(known, cells, () => newProfile(table, cells, rows));
}

function newProfile(table: Table, cells: Cells, rows: Int32Array): Profile {
  const { name } = cells;
  const census = takeCensus(table, cells, rows);
  const profile: Profile = {
    name,
    census,
    type: isNumeric(census) ? 'numeric' : 'categorical',
    labels: once(() => labelsOf(census, rows, table.dialect.decimal, caseChoice(table, name))),
    numeric: once(() => ({
      type: 'numeric',
      name,
      values: numbersOf(census, table.rows),
      missing: rows.length - census.numbers,
      unit: census.unit,
    })),
    categorical: once(() => ({
      type: 'categorical',
      name,
      levels: profile.labels().levels,
      codes: codesOf(census, profile.labels().levelOf, table.rows),
      missing: rows.length - census.filled,
    })),
    leftOut: once(() => whyUnusable(profile, rows)),
  };
  return profile;
}

/** Whether the config says to merge a column's spellings that differ in case; undefined when it leaves that open. */
export function caseChoice({ csv }: Table, name: string): boolean | undefined {
  if (csv.mergeCase?.some((named) => caseKey(named) === caseKey(name))) return true;
  return csv.caseSensitive === undefined ? undefined : !csv.caseSensitive;
}
