// A column's cells as text, whatever type the database gave it, since a loader's guess at the type may not be ours.
import { range } from '../../math/vector';
import type { Decimal } from '../../table/number';
import type { TableForm } from '../../table/table';
import { isBlank, MISSING_WORDS, SPREADSHEET_ERRORS } from '../../table/text';
import { sqlCase } from '../source/sql';
import type { SqlSteps } from './steps';
import type { SqlTable } from './table';
import { asciiLower } from './target';

/** All that `trimmed` takes off but NUL, which SQL cannot hold. Past U+3000 there is only the byte order mark. */
const PADDING = [...range(0x3001).slice(1), 0xfeff]
  .map((code) => String.fromCharCode(code))
  .filter(isBlank)
  .join('');

/** Spreadsheets and web pages put these between words and between thousands. */
const NO_BREAK_SPACES = ['\u00a0', '\u202f'];

/** A text as a cell's `text` has it. */
export const plainlySpaced = (text: string) =>
  NO_BREAK_SPACES.reduce((rest, space) => rest.replaceAll(space, ' '), text);

export interface SqlCell {
  /** As it is stored. */
  stored: string;
  isText: string;
  /** Trimmed, with plain spaces, and NULL where it is empty or a word for a missing cell. */
  text: string;
  hasDigit: string;
}

export interface SqlReading extends Pick<TableForm, 'csv'> {
  steps: SqlSteps;
  decimal: Decimal;
  table: SqlTable;
  /** The numbers among `csv.missingValues`. */
  missingNumbers: number[];
}

/** What `lower` may make of a text's usual cases. Some databases change only A to Z. */
export function lowerCases(text: string): string[] {
  const lower = text.toLowerCase();
  const capitals = [/^./u, /(?<![\p{L}\p{M}])\p{L}/gu].map((first) => lower.replace(first, (one) => one.toUpperCase()));
  const cases = [lower, text, text.toUpperCase(), ...capitals].filter((one) => one.toLowerCase() === lower);
  return [...new Set(cases.map(asciiLower))];
}

export function sqlCell({ steps, table, csv }: SqlReading, name: string): SqlCell {
  const { dialect } = steps;
  const stored = steps.first(name, table.column(name), 'stored');
  const spaced = NO_BREAK_SPACES.reduce(
    (rest, space) => `replace(${rest}, ${dialect.text(space)}, ' ')`,
    `CAST(${stored} AS ${dialect.types.text})`,
  );
  const trimmed = steps.named(name, dialect.trim(spaced, steps.first('padding', dialect.text(PADDING))), 'trimmed');
  // One text holds all the words, so that a query lists them once.
  const words = ['', ...(csv.missingValues ?? [...MISSING_WORDS, ...SPREADSHEET_ERRORS])];
  const spelt = words.flatMap((word) => lowerCases(plainlySpaced(word).trim().replaceAll('|', '¦')));
  const list = steps.first('missing words', dialect.text(`|${spelt.join('|')}|`));
  const isMissing = dialect.contains(list, `'|' || replace(lower(${trimmed}), '|', '¦') || '|'`);
  const text = steps.named(name, sqlCase([[isMissing, 'NULL']], trimmed), 'text');
  return { stored, isText: dialect.isText(stored), text, hasDigit: dialect.matches(text, '*[0-9０-９]*') };
}

/** The number in `text`, which is the cell's own less any signs; else NULL. A stored number has a point in any case. */
export function sqlNumberIn({ steps, decimal }: SqlReading, name: string, cell: SqlCell, text = cell.text): string {
  const { dialect } = steps;
  const swapped = `replace(replace(replace(${text}, '.', ' '), ',', '.'), ' ', ',')`;
  const pointed = steps.named(name, decimal === ',' ? sqlCase([[cell.isText, swapped]], text) : text);
  // SQLite may write a stored number with only 15 digits.
  const isStored = `NOT ${cell.isText} AND ${cell.text} IS NOT NULL`;
  const stored = dialect.name === 'sqlite' && ([isStored, `CAST(${cell.stored} AS REAL)`] as [string, string]);
  return steps.named(name, sqlCase([stored], dialect.numberIn(pointed)), 'parsed');
}
