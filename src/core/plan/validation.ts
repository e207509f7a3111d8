import type { Config } from '../config/schema';
import { sharedInts } from '../math/vector';
import type { ConfigPath } from '../problem';
import { levelFinder } from '../table/labels';
import { profileOf } from '../table/profile';
import type { Cells, Table } from '../table/table';
import { listed, quote } from '../wording';
import { configFault, namedColumn } from './names';
import type { Validation } from './plan';
import type { Outcome } from './response';

type Settings = Config['validation'];
const COLUMN: ConfigPath = ['validation', 'column'];
const TEST: ConfigPath = ['validation', 'test'];

export function validationColumn(settings: Settings, table: Table, response: Cells): Cells | undefined {
  if (!('column' in settings)) return undefined;
  const cells = namedColumn(table, settings.column, COLUMN);
  if (cells === response) {
    throw configFault(
      `${cells.name} is the response, so holding out by it would hide whole classes. Name another column.`,
      COLUMN,
    );
  }
  if (cells.overflowed)
    throw configFault(`${cells.name} has more distinct texts than memory allows. Name another column.`, COLUMN);
  return cells;
}

export function resolveValidation(settings: Settings, table: Table, outcome: Outcome): Validation {
  switch (settings.method) {
    case 'cv':
      return { method: 'cv', folds: Math.min(settings.folds, outcome.rows.length) };
    case 'split':
      return split(settings, table, outcome);
    case 'groups':
      return groups(settings, table, outcome);
    case 'file':
      return { method: 'file', file: settings.test.split(/[\\/]/).at(-1) ?? '', firstTestRow: table.rows };
    default:
      return settings;
  }
}

function labelsIn(column: string, table: Table, rows: Int32Array) {
  return profileOf(table, namedColumn(table, column, COLUMN), rows).categorical();
}

function split(
  settings: Extract<Settings, { method: 'split' }>,
  table: Table,
  { rows, y, classes }: Outcome,
): Validation {
  const { name, levels, codes } = labelsIn(settings.column, table, rows);
  const held = `Its values are ${listed(levels.slice(0, 13).map(quote), 12) || 'all missing'}.`;
  if (settings.test.length === 0) throw configFault(`validation.test must list a value of ${name}. ${held}`, TEST);
  const find = levelFinder(levels, table.dialect.decimal);
  const tested = new Set(settings.test.map(find));
  if (tested.has(-1)) {
    const stranger = settings.test.find((value) => find(value) < 0) ?? '';
    throw configFault(`validation.test names ${quote(stranger)}, which no usable row has in ${name}. ${held}`, TEST);
  }

  const isTest = new Uint8Array(new SharedArrayBuffer(table.rows));
  const trained = new Set<number>();
  for (const row of rows) {
    if (tested.has(codes[row])) isTest[row] = 1;
    else trained.add(y[row]);
  }
  if (trained.size < 2) {
    const left = trained.size === 0 ? 'no row' : `only rows of ${quote(classes[[...trained][0]])}`;
    throw configFault(`validation.test leaves ${left} to train on. Hold out fewer values of ${name}.`, TEST);
  }
  return { method: 'split', column: name, values: [...tested].map((level) => levels[level]), isTest };
}

function groups(settings: Extract<Settings, { method: 'groups' }>, table: Table, { rows }: Outcome): Validation {
  const { name, levels, codes, missing } = labelsIn(settings.column, table, rows);
  const count = levels.length + Number(missing > 0);
  if (count < 2) throw configFault(`${name} has only one group, so none can be held out. Name another column.`, COLUMN);
  const group = sharedInts(table.rows);
  for (const row of rows) group[row] = codes[row] < 0 ? levels.length : codes[row];
  return { method: 'groups', column: name, folds: Math.min(settings.folds, count), group, groups: count };
}
