import { looksLikeFormula } from '../formula/tokens';
import { configFault, setTo, type ConfigPath, type Fix } from '../problem';
import { fileKindOf, hasLines, lineName } from '../table/file-kind';
import { findColumn, nameKey } from '../table/find-column';
import type { Cells, Table } from '../table/table';
import { nearest } from '../text/nearest';
import { listed, quote } from '../text/wording';

/** The column that the config names at `path`. `list` is the whole of that key, when it is a list. */
export function namedColumn(table: Table, name: string, path: ConfigPath, list?: string[]): Cells {
  const cells = findColumn(table, name);
  if (cells) return cells;
  const names = table.columns.map((column) => column.name);
  const near = nearest(name, names);
  const key = list ? path.slice(0, -1) : path;
  const fixes: Fix[] = [];
  if (near)
    fixes.push(setTo(`Change to ${quote(near)}`, key, list?.map((item) => (item === name ? near : item)) ?? near));
  if (list)
    fixes.push(
      setTo(
        `Remove ${quote(name)}`,
        key,
        list.filter((item) => item !== name),
      ),
    );
  const lack = `${key.join('.')} names ${quote(name)}, but ${table.file} has no such column.`;
  const line = lineHolding(table, name);
  if (line && fileKindOf(table.file) !== 'parquet') {
    const fix = setTo(`Take ${lineName(table.file, line)} as the header`, ['csv', 'headerLine'], line);
    throw configFault(`${lack} If ${lineName(table.file, line)} is the header, set csv.headerLine to ${line}.`, path, [
      fix,
      ...fixes,
    ]);
  }
  const isFormula = !near && looksLikeFormula(name) && !list;
  throw configFault(
    `${lack} ${isFormula ? 'To use a formula here, make it a column under derive.' : hint(table, near)}`,
    path,
    fixes,
  );
}

/** Checks the names in a key that has a value for each of some columns, such as `csv.fractions`. */
export function checkColumnKeys(table: Table, byColumn: object | undefined, key: ConfigPath): void {
  const stranger = Object.keys(byColumn ?? {}).find((name) => !findColumn(table, name));
  if (stranger === undefined) return;
  const near = nearest(
    stranger,
    table.columns.map(({ name }) => name),
  );
  const lack = `${key.join('.')} names ${quote(stranger)}, but ${table.file} has no such column.`;
  throw configFault(
    `${lack} ${hint(table, near)}`,
    [...key, stranger],
    [setTo(`Remove ${quote(stranger)}`, [...key, stranger])],
  );
}

export function namedColumns(table: Table, names: string[], key: ConfigPath): Set<Cells> {
  return new Set(names.map((name, i) => namedColumn(table, name, [...key, i], names)));
}

/** The line of a later header row, or of an early cell alone in its column, that holds the name: it may be the true header. */
function lineHolding({ columns, lines, layout }: Table, name: string): number | undefined {
  const row = layout.headerRows.slice(1).find(({ cells }) => cells.some((cell) => nameKey(cell) === nameKey(name)));
  if (row) return row.line;
  for (const { texts, codes } of columns) {
    const code = texts.slice(0, 5).findIndex((text) => nameKey(text) === nameKey(name)) + 1;
    if (code > 0 && codes && codes.indexOf(code) === codes.lastIndexOf(code)) return lines[codes.indexOf(code)];
  }
  return undefined;
}

/** The likeliest reason why a name was not found. */
function hint(table: Table, near: string | undefined): string {
  const { columns, dialect } = table;
  if (columns.length === 1) return oneColumn(table);
  if (near) return `Did you mean ${quote(near)}?`;
  const known = `Its columns are ${listed(
    columns.map((column) => quote(column.name)),
    12,
  )}.`;
  return dialect.headerLine === 0 ? `No header was found; set csv.headerLine if there is one. ${known}` : known;
}

export function oneColumn(table: Table): string {
  const count = `It has one column, ${quote(table.columns[0].name)}.`;
  return hasLines(table.file) ? `${count} Cells must be separated by commas, semicolons, tabs or |.` : count;
}
