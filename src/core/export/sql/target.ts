// What a query is asked for. The editor and the command line check it before any fit.
import { definitionOf, MODEL_TITLES, type ModelName } from '../../models/registry';
import { Fault } from '../../problem';
import { tableStem } from '../../table/file-kind';
import { quote } from '../../text/wording';

export const SQL_TITLES = { duckdb: 'DuckDB', postgres: 'PostgreSQL', sqlite: 'SQLite', spark: 'Spark' };
export type SqlDialectName = keyof typeof SQL_TITLES;
export const SQL_DIALECTS = Object.keys(SQL_TITLES) as SqlDialectName[];

export interface SqlTarget {
  dialect: SqlDialectName;
  /** By default, `defaultTableName` of the training file. */
  table?: string;
}

/** `telco_churn` for `Telco-Churn.csv`. */
export function defaultTableName(file: string): string {
  const words = tableStem(file)
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu);
  return words?.join('_') ?? 'new_rows';
}

const NAME_PART = /"((?:[^"]|"")+)"|`((?:[^`]|``)+)`|([^."`'();]+)/g;
const DUCKDB_FILE = /^[^"`]+\.(csv|tsv|parquet)(\.gz)?\s*$/i;

function partsOf(name: string): { text: string; isQuoted: boolean }[] | undefined {
  const found = [...name.trim().matchAll(NAME_PART)];
  const parts = found.map(([, quoted, ticked, bare]) => ({
    text: quoted?.replaceAll('""', '"') ?? ticked?.replaceAll('``', '`') ?? bare.trim(),
    isQuoted: bare === undefined,
  }));
  const isWhole = found.length > 0 && found.map(([part]) => part).join('.') === name.trim();
  return isWhole && parts.every(({ text }) => text !== '') ? parts : undefined;
}

export function tableNameProblem(name: string): string | undefined {
  return partsOf(name)
    ? undefined
    : `${quote(name)} is no table's name. Write one like churn, sales.churn or "churn.2024".`;
}

/**
 * The parts of a name such as `sales.churn`. A part that holds a dot, a quote or a bracket stands in quotes or backticks.
 * Outside them, PostgreSQL reads capitals as small letters. To DuckDB, a file's name is one part.
 */
export function tableNameParts(name: string, dialect: SqlDialectName): string[] {
  const parts = partsOf(name);
  if (!parts) throw new Fault(tableNameProblem(name)!);
  if (dialect === 'duckdb' && DUCKDB_FILE.test(name)) return [name.trim()];
  return parts.map(({ text, isQuoted }) => (dialect === 'postgres' && !isQuoted ? asciiLower(text) : text));
}

export const asciiLower = (text: string) => text.replace(/[A-Z]/g, (letter) => letter.toLowerCase());

export function refuseRowsInSql(model: ModelName): void {
  if (!definitionOf(model).holdsRows) return;
  throw new Fault(
    `${MODEL_TITLES[model]} cannot be exported as SQL: it scores a row by searching all its training rows. Choose another model.`,
  );
}
