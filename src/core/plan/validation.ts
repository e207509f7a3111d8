import type { Config } from '../config/schema';
import { sharedBytes, sharedInts } from '../math/shared-arrays';
import { configFault, type ConfigPath, type Note } from '../problem';
import type { Column } from '../table/column';
import type { DateOrder } from '../table/dates';
import { lineName } from '../table/file-kind';
import { levelFinder } from '../table/labels';
import { profileOf } from '../table/profile';
import type { Cells, Table } from '../table/table';
import { counted, listed, quote, shortened } from '../text/wording';
import type { Condition } from './derive';
import type { ColumnUse } from './features';
import { namedColumn } from './names';
import { laterRowsTest } from './order';
import type { Validation } from './plan';
import type { LabelledRows } from './response';
import { KEEP_TOGETHER } from './subjects';
import { resolveTime } from './time-validation';
import { keptTogether } from './together';

type Settings = Config['validation'];
const COLUMN: ConfigPath = ['validation', 'column'];
const TEST: ConfigPath = ['validation', 'test'];

function columnSetting(settings: Settings): [name: string | undefined, path: ConfigPath] {
  if (!('keepTogether' in settings)) return ['column' in settings ? settings.column : undefined, COLUMN];
  const { keepTogether } = settings;
  return [keepTogether === 'auto' || keepTogether === false ? undefined : keepTogether, KEEP_TOGETHER];
}

/** The column that the validation names, if it names one. */
export function validationColumn(settings: Settings, table: Table, response: Cells): Cells | undefined {
  const [name, path] = columnSetting(settings);
  if (name === undefined) return undefined;
  const cells = namedColumn(table, name, path);
  if (cells === response) {
    throw configFault(
      `${cells.name} is the response, so holding out by it would hide whole classes. Name another column.`,
      path,
    );
  }
  if (cells.overflowed)
    throw configFault(`${cells.name} has more distinct texts than memory allows. Name another column.`, path);
  return cells;
}

/** The data file's usable rows, and what became of its columns. */
export interface ValidationSource extends LabelledRows {
  table: Table;
  choices: ColumnUse[];
  features: Column[];
  /** The column that the validation names. */
  marker?: ColumnUse;
  where?: Condition;
  /** The config's own, which `time` falls back on. */
  dateOrder?: DateOrder;
}

export function resolveValidation(
  settings: Settings,
  source: ValidationSource,
): { validation: Validation; notes?: Note[] } {
  switch (settings.method) {
    case 'cv':
    case 'holdout':
      return drawn(settings, source);
    case 'time':
      return resolveTime(settings, source);
    case 'split':
      return source.where ? splitWhere(source.where, source) : { validation: split(settings, source) };
    case 'groups':
      return { validation: groups(settings, source) };
    case 'file':
      return {
        validation: {
          method: 'file',
          file: settings.test.split(/[\\/]/).at(-1) ?? '',
          firstTestRow: source.table.rows,
        },
      };
    default:
      return { validation: settings };
  }
}

function drawn(settings: Extract<Settings, { method: 'cv' | 'holdout' }>, source: ValidationSource) {
  const { together, notes } = settings.keepTogether === false ? { notes: [] } : keptTogether(source);
  const added = { together, later: settings.checkOrder ? laterRowsTest(source) : undefined };
  const validation: Validation =
    settings.method === 'cv'
      ? { method: 'cv', folds: Math.min(settings.folds, together?.groups ?? source.rows.length), ...added }
      : { method: 'holdout', testFraction: settings.testFraction, ...added };
  return { validation, notes };
}

function labelsIn(column: string, { table, rows }: ValidationSource) {
  return profileOf(table, namedColumn(table, column, COLUMN), rows).categorical();
}

/** Marks the rows that pass, and refuses to leave fewer than two classes to train on. */
function testRows(
  { rows, y, classes }: LabelledRows,
  passes: (row: number) => boolean,
  path: ConfigPath,
  advice: string,
) {
  const isTest = sharedBytes(y.length);
  const trained = new Set<number>();
  for (const row of rows) {
    if (passes(row)) isTest[row] = 1;
    else trained.add(y[row]);
  }
  if (trained.size >= 2) return isTest;
  const left = trained.size === 0 ? 'no row' : `only rows of ${quote(classes[[...trained][0]])}`;
  throw configFault(`${path.join('.')} leaves ${left} to train on. ${advice}`, path);
}

/** A row for which the condition is missing only trains, like one that lacks the column of a split. */
function splitWhere({ text, formula, holds, path }: Condition, source: ValidationSource) {
  const isTest = testRows(source, (row) => holds[row] === 1, path, 'Hold out fewer rows.');
  if (!isTest.includes(1))
    throw configFault(`No usable row has ${shortened(text)}, so none can be tested. Loosen the condition.`, path);
  const undecided = source.rows.filter((row) => Number.isNaN(holds[row]));
  const line = source.table.lines[undecided[0]];
  const message = `validation.where is missing for ${counted(undecided.length, 'row')} (the first on ${lineName(source.table.file, line)}). Such rows only train.`;
  const notes: Note[] =
    undecided.length > 0 ? [{ code: 'undecided', severity: 'warning', message, place: { file: 'data', line } }] : [];
  return { validation: { method: 'split' as const, where: { text, formula }, isTest }, notes };
}

function split(
  { column = '', test = [] }: Extract<Settings, { method: 'split' }>,
  source: ValidationSource,
): Validation {
  const { name, levels, codes } = labelsIn(column, source);
  const held = `Its values are ${listed(levels.map(quote), 12) || 'all missing'}.`;
  if (test.length === 0) throw configFault(`validation.test must list a value of ${name}. ${held}`, TEST);
  const find = levelFinder(levels, source.table.dialect.decimal);
  const tested = new Set(test.map(find));
  if (tested.has(-1)) {
    const stranger = test.find((value) => find(value) < 0) ?? '';
    throw configFault(`validation.test names ${quote(stranger)}, which no usable row has in ${name}. ${held}`, TEST);
  }

  const isTest = testRows(source, (row) => tested.has(codes[row]), TEST, `Hold out fewer values of ${name}.`);
  return { method: 'split', column: name, values: [...tested].map((level) => levels[level]), isTest };
}

function groups(settings: Extract<Settings, { method: 'groups' }>, source: ValidationSource): Validation {
  const { name, levels, codes, missing } = labelsIn(settings.column, source);
  const count = levels.length + Number(missing > 0);
  if (count < 2) throw configFault(`${name} has only one group, so none can be held out. Name another column.`, COLUMN);
  const group = sharedInts(source.table.rows);
  for (const row of source.rows) group[row] = codes[row] < 0 ? levels.length : codes[row];
  return { method: 'groups', column: name, folds: Math.min(settings.folds, count), group, groups: count };
}
