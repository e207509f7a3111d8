// Each column's type on the rows in use: the one that the config gives it, or else the one that its cells suggest.
import type { Config } from '../config/schema';
import type { Scope } from '../formula/scope';
import { configFault, setTo, type Fix } from '../problem';
import type { Column } from '../table/column';
import { findColumn, nameKey } from '../table/find-column';
import { profileOf } from '../table/profile';
import type { Cells, Table } from '../table/table';
import { shortened } from '../text/wording';
import type { ColumnUse } from './features';
import { namedColumns } from './names';

type Typed = (cells: Cells) => Omit<ColumnUse, 'role'>;

export function typedColumns(config: Config, table: Table, rows: Int32Array): Typed {
  const categorical = namedColumns(table, config.categorical, ['categorical']);
  const numeric = namedColumns(table, config.numeric, ['numeric']);
  return (cells) => {
    const profile = profileOf(table, cells, rows);
    if (numeric.has(cells) && categorical.has(cells)) {
      const fixes = (['numeric', 'categorical'] as const).map((type) => treatAs(type, config, cells.name));
      throw configFault(
        `${shortened(cells.name)} is under both numeric and categorical. Keep one.`,
        ['numeric'],
        fixes,
      );
    }
    const given = numeric.has(cells) ? 'numeric' : categorical.has(cells) ? 'categorical' : undefined;
    const type = given ?? profile.type;
    const missing = type === 'numeric' ? profile.numeric().missing : rows.length - profile.census.filled;
    return { profile, type, missing, isTypeGiven: !!given, isLeftOut: false };
  };
}

/** The columns as terms see them. A variable that reads dates has become a derived column by now. */
export function scopeOn(table: Table, typed: Typed): Scope {
  return {
    names: () => table.columns.map(({ name }) => name),
    timesIn: () => undefined,
    find(name) {
      const cells = findColumn(table, name);
      if (!cells) return undefined;
      const { type, profile } = typed(cells);
      return type === 'numeric'
        ? { name: cells.name, type: 'number' }
        : { name: cells.name, type: 'category', levels: () => profile.labels().levels };
    },
  };
}

/** Lists the column under one type, and takes it off the other's list. */
export function treatAs(type: Column['type'], config: Config, name: string): Fix {
  const other = type === 'numeric' ? 'categorical' : 'numeric';
  const without = (key: Column['type']) => config[key].filter((item) => nameKey(item) !== nameKey(name));
  const title = `Treat ${shortened(name)} as ${type === 'numeric' ? 'numbers' : 'a category'}`;
  const fix = setTo(title, [type], [...without(type), name]);
  if (without(other).length < config[other].length) fix.edits.push({ path: [other], value: without(other) });
  return fix;
}
