import { roleText } from '../../src/core/explore/exploration-tables';
import type { Report } from '../../src/core/report/report';
import { count, counted } from '../../src/core/text/format';
import { figureCell, text, type PlainTable } from '../../src/core/text/plain-table';

export const DELIMITER_NAMES = [
  [',', 'comma'],
  [';', 'semicolon'],
  ['\t', 'tab'],
  ['|', 'bar'],
] as const;
export const DECIMALS = [
  ['.', 'point'],
  [',', 'comma'],
] as const;
export const TYPES = [
  ['numeric', 'number'],
  ['categorical', 'category'],
] as const;

const nameIn = (names: readonly (readonly [string, string])[], value: string) =>
  names.find(([one]) => one === value)?.[1] ?? value;

export function columnsTable({ reading, rowsRead, rowsUsed }: Report['data']): PlainTable {
  const dialect = [
    `Delimiter: ${nameIn(DELIMITER_NAMES, reading.delimiter)}`,
    `decimal mark: ${nameIn(DECIMALS, reading.decimal)}`,
    `encoding: ${reading.encoding}`,
    reading.headerLine ? `header on line ${reading.headerLine}` : 'no header',
  ];
  return {
    title: 'Columns',
    columns: [
      { label: 'Column', align: 'left' },
      { label: 'Type', align: 'left' },
      { label: 'Missing', align: 'right' },
      { label: 'Use', align: 'left' },
    ],
    rows: reading.columns.map((column) => [
      text(column.name),
      text(nameIn(TYPES, column.type)),
      figureCell(column.missing, count),
      text(roleText(column)),
    ]),
    note: `${counted(rowsRead, 'row')} read, ${count(rowsUsed)} used. ${dialect.join('; ')}.`,
  };
}
