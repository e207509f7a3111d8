// What the formulas made of the table.
import type { Config } from '../../config/schema';
import { asColumn, formulaValues, frameOf } from '../../formula/evaluate';
import type { Note } from '../../problem';
import { isMissing, type Column } from '../../table/column';
import { lineName } from '../../table/file-kind';
import { counted, listed, shortened } from '../../text/wording';
import type { FileFormulas } from '../derive';
import { columnOf, leaveOut, type FeatureSelection } from '../features';

export function givenAwayNotes(config: Config, features: Column[], response: string, areAll: boolean): Note[] {
  const names = features.map(({ name }) => name);
  if (names.length === 0) return [];
  const verb = names.length === 1 ? 'comes' : 'come';
  const message = `${listed(names.map(shortened))} ${verb} from the same cells as ${shortened(response)}, and can give the answer away. Leave out a column that is not known before the outcome.`;
  const fixes = areAll ? undefined : [leaveOut(config, names)];
  return [
    {
      code: 'leak',
      columns: names,
      severity: 'warning',
      message,
      place: { file: 'config', path: ['features'] },
      fixes,
    },
  ];
}

interface Undefined {
  name: string;
  rows: Int32Array;
}

/** A row counts only if the formula's own value is missing there, so that ifelse(x > 0, log(x), 0) draws no note. */
const undefinedRows = (column: Column, undefinedAt: Uint8Array, rows: Int32Array): Undefined => ({
  name: column.name,
  rows: rows.filter((row) => undefinedAt[row] === 1 && isMissing(column, row)),
});

/** `rows` are those that pass the filter. */
function undefinedNotes(
  { derived, table, rows }: FileFormulas & { rows: Int32Array },
  selection: FeatureSelection,
): Note[] {
  const { design, choices, behind } = selection;
  const inUse = [...choices.filter(({ role }) => role !== 'unused'), ...behind];
  const used = new Set(inUse.map(({ profile }) => profile.census.cells));
  const frame = design && frameOf(selection.features.map(columnOf));
  const ofDerived = [...derived]
    .filter(([cells]) => used.has(cells))
    .map(([cells, { undefinedAt }]) => undefinedRows(cells.derived!.column, undefinedAt, rows));
  const ofTerms = (design?.variables ?? [])
    .filter(({ formula }) => formula.op !== 'column')
    .map(({ name, formula }) => {
      const undefinedAt = new Uint8Array(table.rows);
      return undefinedRows(
        asColumn(name, formula.type, formulaValues(formula, { ...frame!, undefinedAt })),
        undefinedAt,
        selection.rows,
      );
    });
  const found = [...ofDerived, ...ofTerms].filter((one) => one.rows.length > 0);
  if (found.length === 0) return [];
  const phrases = found.map(
    ({ name, rows: own }) =>
      `${shortened(name)} in ${counted(own.length, 'row')} (${own.length > 1 ? 'first on ' : ''}${lineName(table.file, table.lines[own[0]])})`,
  );
  const message = `Undefined, like log(0) or 1/0, and so missing: ${listed(phrases, 4)}. Filter those rows out, or give them a value with ifelse.`;
  return [
    { code: 'undefined', severity: 'warning', message, place: { file: 'data', line: table.lines[found[0].rows[0]] } },
  ];
}

export function unreadDateNotes(
  { derivation, table }: Pick<FileFormulas, 'derivation' | 'table'>,
  file: 'data' | 'other' = 'data',
): Note[] {
  return derivation.sources.flatMap((source): Note | [] => {
    if (source.type !== 'date' || source.unread.count === 0) return [];
    const line = table.lines[source.unread.row];
    const cells = `${counted(source.unread.count, 'cell')} of ${shortened(source.name)}${file === 'other' ? ` in ${table.file}` : ''}`;
    const message = `Not dates, so read as missing: ${cells} (the first on ${lineName(table.file, line)}).`;
    return { code: 'not-a-date', severity: 'warning', message, place: { file, line } };
  });
}

/** The variables that the config writes out, but whose columns it excludes. */
function excludedTermNotes({ terms, design }: FeatureSelection): Note[] {
  const kept = new Set(design?.variables);
  const dropped = (terms?.design.variables ?? [])
    .filter((one) => (one.basis || one.formula.op !== 'column') && !kept.has(one))
    .map(({ name }) => name);
  if (dropped.length === 0) return [];
  const message = `Left out ${listed(dropped.map(shortened))}, since exclude names a column behind it. To drop only the plain column, write ". - x" under features.`;
  return [{ code: 'left-out', severity: 'info', message, place: { file: 'config', path: ['exclude'] } }];
}

export function formulaNotes(formulas: FileFormulas & { rows: Int32Array }, selection: FeatureSelection): Note[] {
  return [...unreadDateNotes(formulas), ...undefinedNotes(formulas, selection), ...excludedTermNotes(selection)];
}
