import { sharedInts } from '../math/shared-arrays';
import { Cache, once, remembered } from '../remembered';
import { amountsOf } from './amounts';
import { isNumeric, takeCensus, type Census } from './census';
import { holdsCodes } from './codes';
import type { CategoricalColumn, Column, NumericColumn } from './column';
import { derivedProfile } from './derived';
import { labelsOf, levelCodes, type Labels } from './labels';
import type { Cells, Table } from './table';
import { caseKey } from './text';
import { REASONS, whyUnusable } from './usable';

/** One column on some of the table's rows. Each view of it is worked out once, when first asked for. */
export interface Profile {
  name: string;
  census: Census;
  /** The type that its cells suggest. */
  type: Column['type'];
  labels(): Labels;
  numeric(): NumericColumn;
  categorical(): CategoricalColumn;
  /** The same, but with equal numbers as one label even beside words. */
  byValue(): CategoricalColumn;
  /** Why it is not a default feature, if it is not. */
  leftOut(): string | undefined;
  /** For what others work out from it. */
  cache: Cache;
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

/** The table with more columns. What is known of its own still holds. */
export function withColumns(table: Table, added: Cells[]): Table {
  if (added.length === 0) return table;
  const wider = { ...table, columns: [...table.columns, ...added] };
  everyRow.set(wider, allRows(table));
  return wider;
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
  return remembered(known, cells, () => (cells.derived ? derivedProfile : newProfile)(table, cells, rows));
}

function newProfile(table: Table, cells: Cells, rows: Int32Array): Profile {
  const { name } = cells;
  const census = takeCensus(table, cells, rows);
  const { decimal } = table.dialect;
  const category = (asWritten: boolean) => {
    const labels = once(() => labelsOf(census, rows, { decimal, mergeCase: caseChoice(table, name), asWritten }));
    const categorical = once((): CategoricalColumn => {
      const codes = levelCodes(census, labels(), table.rows);
      return { type: 'categorical', name, levels: labels().levels, codes, missing: rows.length - census.filled };
    });
    return { labels, categorical };
  };
  const byValue = category(false);
  const hasWords = census.numbers < census.filled || census.unit !== undefined;
  const profile: Profile = {
    name,
    census,
    type: isNumeric(census) ? 'numeric' : 'categorical',
    ...(hasWords ? category(true) : byValue),
    byValue: byValue.categorical,
    numeric: once(() => amountsOf(table, census, rows)),
    leftOut: once(() => whyUnusable(table, profile, rows)),
    cache: new Cache(),
  };
  // Ids, row numbers and dates would make a level for each row, so where the config asks for them they are numbers.
  const areLevels = () => [undefined, REASONS.subject].includes(profile.leftOut());
  if (profile.type === 'numeric' && holdsCodes(profile, rows) && areLevels()) profile.type = 'categorical';
  return profile;
}

/** Whether the config says to merge a column's spellings that differ in case; undefined when it leaves that open. */
export function caseChoice({ csv }: Pick<Table, 'csv'>, name: string): boolean | undefined {
  if (csv.mergeCase?.some((named) => caseKey(named) === caseKey(name))) return true;
  return csv.caseSensitive === undefined ? undefined : !csv.caseSensitive;
}
