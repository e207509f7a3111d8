import { stringify } from 'csv-stringify/browser/esm/sync';
import { asText } from '../../src/core/export/spreadsheet';
import type { PlainTable } from '../../src/core/text/plain-table';

/** Figures go out unrounded, and an interval as two columns. */
export function tableAsCsv({ columns, rows }: PlainTable): string {
  const paired = columns.map((_, j) => rows.some((row) => row[j].ends));
  return stringify([
    columns.flatMap(({ label }, j) => (paired[j] ? [`${label}, low`, `${label}, high`] : [label])).map(asText),
    ...rows.map((row) =>
      row.flatMap(({ text, value, ends }, j) => (paired[j] ? (ends ?? ['', '']) : [value ?? asText(text)])),
    ),
  ]);
}

/** An underscore inside a word marks nothing, and column names are full of them. */
const MARKS = /[\\`*[\]<>|&~$]|(?<![\p{L}\d])_|_(?![\p{L}\d])/gu;
const literal = (text: string) => text.replace(MARKS, '\\$&').replace(/[\r\n]+/g, ' ');

export function tableAsMarkdown({ columns, rows, note }: PlainTable): string {
  const line = (cells: string[]) => `| ${cells.join(' | ')} |\n`;
  return [
    line(columns.map(({ label }) => literal(label))),
    line(columns.map(({ align }) => (align === 'right' ? '---:' : '---'))),
    ...rows.map((row) => line(row.map(({ text, best }) => (best ? `**${literal(text)}**` : literal(text))))),
    note ? `\n${literal(note)}\n` : '',
  ].join('');
}
