// What differs among the databases. All else in a query is written alike for each.
import { Fault } from '../../problem';
import { unicodeEscape } from '../../text/printable';
import { quote } from '../../text/wording';
import { asciiLower, type SqlDialectName } from './target';

export interface SqlDialect {
  name: SqlDialectName;
  types: { number: string; text: string };
  /** A finite double. Written plainly, most would be read as a decimal. */
  number(value: number): string;
  text(text: string): string;
  identifier(name: string): string;
  /** Equal for names that the database takes for the same. */
  nameKey(name: string): string;
  /** The nearest name that a column can have, with room for `ending` after it. */
  allowedName(stem: string, ending: string): string;
  /** Whether a column's cell is stored as text. */
  isText(cell: string): string;
  trim(text: string, characters: string): string;
  contains(text: string, part: string): string;
  /** `pattern` has `*` for any text, classes such as `[0-9]`, and characters that stand for themselves. */
  matches(text: string, pattern: string): string;
  /** The `place`th part, from 1, or the empty text. */
  part(text: string, separator: string, place: number): string;
  /** The number in a text such as -1,200.5 or 1e-4; else NULL. */
  numberIn(cell: string): string;
  greatest: string;
  floor(value: string): string;
  /** Ends a step, so that the planner cannot copy its expressions into each place that uses them. */
  barrier: string;
}

const DIGITS = '([0-9]+|[1-9][0-9]{0,2}(,[0-9]{3})+)';
const NUMBER = `'^[-+]?(${DIGITS}([.][0-9]*)?|[.][0-9]+)([eE][-+]?[0-9]{1,3})?$'`;

/** Controls, invisible marks, and every kind of space but the plain one. */
const HIDDEN = /((?:(?! )[\p{Cc}\p{Cf}\p{Z}])+)/gu;

function withoutNul(text: string): string {
  if (!text.includes('\0')) return text;
  throw new Fault(`${quote(text.replaceAll('\0', '\\0'))} holds a NUL character, which SQL cannot. Take it out.`);
}

const quoted = (text: string, mark: string) => mark + withoutNul(text).replaceAll(mark, mark + mark) + mark;
const pointsOf = (text: string) => Array.from(text, (char) => char.codePointAt(0)!);

/** Hidden characters are spelt by their codes, so that a literal stays on one line and survives a copy. */
function spelt(text: string, ofCodes: (codes: number[]) => string): string {
  const parts = withoutNul(text)
    .split(HIDDEN)
    .flatMap((part, i) => (i % 2 ? ofCodes(pointsOf(part)) : part ? quoted(part, "'") : []));
  const joined = parts.join(' || ') || "''";
  return joined === quoted(text, "'") ? joined : `(${joined})`;
}

const escaped = (text: string) => Array.from(text, unicodeEscape).join('');

const withExponent = (value: number) => (/e/.test(String(value)) ? String(value) : `${value}e0`);

function expressionOf(pattern: string): string {
  const inner = pattern.replace(/\[[^\]]+\]|[*.+]/g, (part) => ({ '*': '.*', '.': '[.]', '+': '[+]' })[part] ?? part);
  return `'(?s)${`^${inner}$`.replace(/^\^\.\*|\.\*\$$/g, '')}'`;
}

const COMMON = {
  number: withExponent,
  identifier: (name: string) => quoted(name, '"'),
  nameKey: asciiLower,
  allowedName: (stem: string, ending: string) => stem + ending,
  trim: (text: string, characters: string) => `trim(${text}, ${characters})`,
  contains: (text: string, part: string) => `instr(${text}, ${part}) > 0`,
  part: (text: string, separator: string, place: number) => `split_part(${text}, '${separator}', ${place})`,
  greatest: 'greatest',
  floor: (value: string) => `floor(${value})`,
  barrier: '',
};

const duckdb: SqlDialect = {
  ...COMMON,
  name: 'duckdb',
  types: { number: 'DOUBLE', text: 'VARCHAR' },
  text: (text) => spelt(text, (codes) => codes.map((code) => `chr(${code})`).join(' || ')),
  isText: (cell) => `(typeof(${cell}) = 'VARCHAR' OR typeof(${cell}) LIKE 'ENUM%')`,
  matches: (text, pattern) => `regexp_matches(${text}, ${expressionOf(pattern)})`,
  numberIn: (cell) =>
    `CASE WHEN regexp_matches(${cell}, ${NUMBER}) THEN TRY_CAST(replace(${cell}, ',', '') AS DOUBLE) END`,
};

const LONGEST_POSTGRES_NAME = 63;

function cutToBytes(text: string, bytes: number): string {
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(bytes)).read);
}

const postgres: SqlDialect = {
  ...COMMON,
  name: 'postgres',
  types: { number: 'float8', text: 'text' },
  number: (value) => (value < 0 ? `(${value})::float8` : `${value + 0}::float8`),
  // An E string means the same whatever standard_conforming_strings says.
  text(text) {
    const body = quoted(text, "'").replaceAll('\\', '\\\\').replace(HIDDEN, escaped);
    return body.includes('\\') ? `E${body}` : body;
  },
  nameKey: (name) => cutToBytes(name, LONGEST_POSTGRES_NAME),
  allowedName: (stem, ending) => cutToBytes(stem, LONGEST_POSTGRES_NAME - ending.length) + ending,
  isText: (cell) => `pg_typeof(${cell})::text IN ('text', 'character varying', 'character')`,
  trim: (text, characters) => `btrim(${text}, ${characters})`,
  contains: (text, part) => `strpos(${text}, ${part}) > 0`,
  matches: (text, pattern) => `${text} ~ ${expressionOf(pattern)}`,
  // A cast of 1e999 or of 1e-999 is an error.
  numberIn(cell) {
    const digits = `replace(${cell}, ',', '')`;
    const size = `abs(${digits}::numeric)`;
    const inRange = `CASE WHEN ${size} < 1e-323 THEN 0 WHEN ${size} < 1.7976931348623158e308 THEN ${digits}::float8 END`;
    return `CASE WHEN length(${cell}) < 400 AND ${cell} ~ ${NUMBER} THEN ${inRange} END`;
  },
  barrier: 'OFFSET 0',
};

function sqlitePart(text: string, separator: string, place: number): string {
  const end = `instr(${text} || '${separator}', '${separator}')`;
  return place === 1
    ? `substr(${text}, 1, ${end} - 1)`
    : sqlitePart(`substr(${text}, ${end} + 1)`, separator, place - 1);
}

const sqlite: SqlDialect = {
  ...COMMON,
  name: 'sqlite',
  types: { number: 'REAL', text: 'TEXT' },
  text: (text) => spelt(text, (codes) => `char(${codes.join(', ')})`),
  isText: (cell) => `typeof(${cell}) = 'text'`,
  matches: (text, pattern) => `${text} GLOB '${pattern}'`,
  part: sqlitePart,
  // A cast reads as much as it can, but a comparison with a number converts a text only if all of it is one.
  numberIn(cell) {
    const digits = `replace(${cell}, ',', '')`;
    const isGrouped = `${cell} || '.' GLOB printf('%,d.*', ${digits}) AND ${cell} NOT GLOB '*.*,*'`;
    return `CASE WHEN CAST(${digits} AS REAL) = ${digits} AND (${digits} = ${cell} OR ${isGrouped}) THEN CAST(${digits} AS REAL) END`;
  },
  greatest: 'max',
  barrier: 'LIMIT -1 OFFSET 0',
};

const spark: SqlDialect = {
  ...COMMON,
  name: 'spark',
  types: { number: 'DOUBLE', text: 'STRING' },
  number: (value) => `${value}D`,
  // Spark puts a setting's value in place of ${name} before it parses, even within quotes.
  text: (text) =>
    `'${withoutNul(text)
      .replace(/[\\']/g, '\\$&')
      .replace(HIDDEN, escaped)
      .replace(/\$(?=\{)/g, escaped)}'`,
  identifier(name) {
    if (!name.includes('${')) return quoted(name, '`');
    throw new Fault(`Spark would take a part of the name ${quote(name)} for a variable. Rename it without "\${".`);
  },
  nameKey: (name) => name.toLowerCase(),
  allowedName: (stem, ending) => stem.replaceAll('${', '$_{') + ending,
  isText: (cell) => `typeof(${cell}) RLIKE '^(string|varchar|char)'`,
  trim: (text, characters) => `btrim(${text}, ${characters})`,
  matches: (text, pattern) => `${text} RLIKE ${expressionOf(pattern)}`,
  numberIn: (cell) => `CASE WHEN ${cell} RLIKE ${NUMBER} THEN TRY_CAST(replace(${cell}, ',', '') AS DOUBLE) END`,
  // Its floor is a whole number of 64 bits. A double past 2^52 has no fraction.
  floor: (value) => `CASE WHEN abs(${value}) < 5e15 THEN CAST(floor(${value}) AS DOUBLE) ELSE ${value} END`,
};

export const sqlDialect = (name: SqlDialectName): SqlDialect => ({ duckdb, postgres, sqlite, spark })[name];
