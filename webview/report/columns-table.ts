import { roleText } from '../../src/core/explore/exploration-tables';
import type { Report } from '../../src/core/report/report';
import { hasLines, lineName } from '../../src/core/table/file-kind';
import type { Dialect } from '../../src/core/table/outline';
import { counted, countText } from '../../src/core/text/wording';
import { figureCell, text, type PlainTable } from '../../src/core/text/plain-table';
import { DECIMALS, DELIMITER_NAMES, TYPES } from '../explore/reading-names';

const nameIn = (names: readonly (readonly [string, string])[], value: string) =>
  names.find(([one]) => one === value)?.[1] ?? value;

function dialectText(file: string, { delimiter, decimal, encoding, headerLine, sheet }: Dialect): string {
  const header = headerLine ? `header on ${lineName(file, headerLine)}` : 'no header';
  if (!hasLines(file)) return sheet === undefined ? '' : ` Sheet: ${sheet}; ${header}.`;
  const marks = `Delimiter: ${nameIn(DELIMITER_NAMES, delimiter)}; decimal mark: ${nameIn(DECIMALS, decimal)}`;
  return ` ${marks}; encoding: ${encoding}; ${header}.`;
}

export function columnsTable({ file, reading, rowsRead, rowsUsed }: Report['data']): PlainTable {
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
      figureCell(column.missing, countText),
      text(roleText(column)),
    ]),
    note: `${counted(rowsRead, 'row')} read, ${countText(rowsUsed)} used.${dialectText(file, reading)}`,
  };
}
