import { setTo, type Note } from '../problem';
import { isTextFile, lineName, lineWord } from '../table/file-kind';
import { otherMark, readNumber } from '../table/number';
import type { FileRecord, Table } from '../table/table';
import { capitalised, counted, quote } from '../text/wording';

const MARK_NAMES = { '.': 'point', ',': 'comma' };

/** Only an editor can show what lies outside the table's rows. */
const placeOf = (file: string, line: number) => (isTextFile(file) ? ({ file: 'data', line } as const) : undefined);

/** Accounts for a header that was not found, not on the first line, or on several. */
export function headerNotes(table: Omit<Table, 'notes'>, skipped: FileRecord[]): Note[] {
  const { file, dialect, layout, columns, csv } = table;
  const word = lineWord(file);
  const notes: Note[] = [];
  if (skipped.length > 0) {
    const { line, cells } = skipped[0];
    const first = quote(cells.filter(Boolean).join(' '));
    notes.push({
      code: 'skipped-lines',
      severity: 'info',
      message: `Skipped ${counted(skipped.length, word)} above the table, starting with ${first}.`,
      place: placeOf(file, line),
    });
  }
  if (layout.headerRows.length > 1) {
    const line = dialect.headerLine;
    const second = quote(layout.headerRows[1].cells.filter(Boolean).join(', '));
    notes.push({
      code: 'header-rows',
      severity: 'info',
      message: `Read ${word}s ${line} to ${layout.firstDataLine - 1} as one header, so ${second} is not a row.`,
      place: placeOf(file, line),
      fixes: [setTo(`Take ${word} ${line} alone as the header`, ['csv', 'headerLine'], line)],
    });
  }
  if (dialect.headerLine === 0 && csv.headerLine === undefined) {
    const line = layout.firstDataLine;
    notes.push({
      code: 'no-header',
      severity: 'info',
      message: `${capitalised(word)} ${line} looks like data, so the columns are named V1 to V${columns.length}.`,
      place: { file: 'data', line },
      fixes: [setTo(`Take ${word} ${line} as the header`, ['csv', 'headerLine'], line)],
    });
  }
  return notes;
}

export function footNotes(file: string, foot: FileRecord[]): Note[] {
  if (foot.length === 0) return [];
  const [{ line, cells }] = foot;
  const message = `Skipped ${counted(foot.length, 'row')} under the table, starting with ${lineName(file, line)}, ${quote(cells[0] ?? '')}.`;
  return [{ code: 'skipped-lines', severity: 'info', message, place: placeOf(file, line) }];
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
    fixes: [other, decimal].map((value) =>
      setTo(`The decimal mark is a ${MARK_NAMES[value]}`, ['csv', 'decimal'], value),
    ),
  };
}
