import type { Note } from '../problem';
import { counted, quote } from '../wording';
import { otherMark, readNumber } from './number';
import type { FileRecord, Table } from './table';

const MARK_NAMES = { '.': 'point', ',': 'comma' };

/** Accounts for a header that was not found, or not on the first line. */
export function headerNotes({ dialect, layout, columns, csv }: Omit<Table, 'notes'>, skipped: FileRecord[]): Note[] {
  const headerAt = (line: number) => ({
    title: `Take line ${line} as the header`,
    edits: [{ path: ['csv', 'headerLine'], value: line }],
  });
  const notes: Note[] = [];
  if (skipped.length > 0) {
    const { line, cells } = skipped[0];
    const first = quote(cells.filter(Boolean).join(' '));
    notes.push({
      code: 'skipped-lines',
      severity: 'info',
      message: `Skipped ${counted(skipped.length, 'line')} above the table, starting with ${first}.`,
      place: { file: 'data', line },
    });
  }
  if (dialect.headerLine === 0 && csv.headerLine === undefined) {
    const line = layout.firstDataLine;
    notes.push({
      code: 'no-header',
      severity: 'info',
      message: `Line ${line} looks like data, so the columns are named V1 to V${columns.length}.`,
      place: { file: 'data', line },
      fixes: [headerAt(line)],
    });
  }
  return notes;
}

/** For a file in which no number settles the decimal mark, and `text` has two readings. */
export function decimalNote({ decimal }: Table['dialect'], text: string, line: number): Note {
  const other = otherMark(decimal);
  const readings = `${quote(text)} was read as ${readNumber(text, decimal)}, but may be ${readNumber(text, other)}`;
  return {
    code: 'decimal-mark',
    severity: 'warning',
    message: `No number in the file settles its decimal mark: ${readings}. Set csv.decimal to say which.`,
    place: { file: 'data', line },
    fixes: [other, decimal].map((value) => ({
      title: `The decimal mark is a ${MARK_NAMES[value]}`,
      edits: [{ path: ['csv', 'decimal'], value }],
    })),
  };
}
