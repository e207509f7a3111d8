// From a file's stored rows to its table, whatever the format.
import { Fault } from '../problem';
import { joinColumn, joinRows, type Part } from '../table/join';
import { LIMITS } from '../table/limits';
import { otherMark } from '../table/number';
import type { Dialect } from '../table/outline';
import type { ReadingOptions } from '../table/reading-options';
import { BYTES_A_CELL, newStore, type Findings, type Store } from '../table/store';
import type { Layout, Table, TableForm } from '../table/table';
import type { Checkpoint } from '../task-context';
import { counted } from '../text/wording';
import { refuseUnpacked, type BinaryFile } from './binary-file';
import { needsOtherMark, weighUnitCells } from './decimal';
import { footOf } from './foot';
import { namesOf } from './names';
import { decimalNote, footNotes, headerNotes } from './reading-notes';
import type { Head } from './top-rows';

export interface Body extends Pick<Table, 'dialect' | 'layout' | 'lines' | 'columns'> {
  /** The columns that hold a number which only this decimal mark can read. */
  proofs: number;
  ambiguous?: { text: string; line: number };
}

export function storeFor(file: string, rows: number, width: number): Store {
  if (rows * width * BYTES_A_CELL <= LIMITS.memoryBytes) return newStore(rows, width);
  const size = `about ${counted(rows * width, 'cell')}, which would pass the limit of 4 GB of memory`;
  throw new Fault(`${file} has ${size}. Keep fewer rows or columns.`);
}

/** Equal or empty cells may take no room in such a file. Each counts as the one byte that it would take in a CSV. */
export function typedStore(file: BinaryFile, rows: number, width: number): Store {
  refuseUnpacked(file, rows * width);
  return storeFor(file.name, rows, width);
}

const doubtsOf = (findings: Pick<Findings, 'ambiguous'>[], lines: Store['lines']) =>
  findings.flatMap(({ ambiguous }) => (ambiguous ? [{ text: ambiguous.text, line: lines[ambiguous.row] }] : []));

export function bodyOf(store: Store, parts: Part[], dialect: Dialect, layout: Layout, checkpoint: Checkpoint): Body {
  // The parts count rows as they were stored, before the gaps between them are closed.
  const doubts = doubtsOf(
    parts.flatMap((part) => part.columns),
    store.lines,
  );
  const columns = namesOf(layout).map((names, j) => ({
    ...names,
    ...joinColumn(store, parts, j, () => checkpoint(1)),
  }));
  const last = columns.findLastIndex(
    (column) =>
      column.numbers || column.overflowed || column.texts.some(Boolean) || (dialect.headerLine && !column.unnamed),
  );
  const lines = joinRows(store.lines, parts);
  const units = columns.map((cells) => weighUnitCells(cells, dialect.decimal));
  const proofs = units.filter((own, j) => own.provesMark || parts.some((part) => part.columns[j].provesMark)).length;
  const [ambiguous] = [...doubts, ...doubtsOf(units, lines)].sort((a, b) => a.line - b.line);
  return { dialect, layout, lines, columns: columns.slice(0, last + 1), proofs, ambiguous };
}

export const noRows = (file: string) => new Fault(`${file} has a header but no data rows. Export or save it again.`);

/** `readBody` stores the rows. It is called again if they turn out to end at `lastLine`, or to need the other decimal mark. */
export async function settledTable(
  file: string,
  head: Head,
  csv: ReadingOptions,
  like: TableForm | undefined,
  readBody: (decimal: Dialect['decimal'], isAgain: boolean, lastLine?: number) => Promise<Body>,
): Promise<Table> {
  const { decimal } = head.dialect;
  let body = await readBody(decimal, false);
  if (body.lines.length === 0) throw noRows(file);
  const foot = footOf(file, body);
  const lastLine = foot[0] && foot[0].line - 1;
  if (lastLine) body = await readBody(decimal, true, lastLine);
  // The first rows may hold only whole numbers.
  if (!csv.decimal && body.columns.filter((cells) => needsOtherMark(cells, decimal)).length > body.proofs) {
    body = await readBody(otherMark(decimal), true, lastLine);
  }
  const { dialect, layout, lines, columns, proofs, ambiguous } = body;
  const table = { file, dialect, layout, csv, rows: lines.length, lines, columns };
  const notes = [...headerNotes(table, head.skipped), ...footNotes(file, foot)];
  // 1.234 needs no remark, unless semicolons suggest a country where it is a thousand and more.
  const isPlain = dialect.decimal === '.' && dialect.delimiter !== ';' && !ambiguous?.text.includes(',');
  const isSettled = csv.decimal || proofs > 0 || like?.dialect.delimiter === dialect.delimiter;
  if (!isSettled && ambiguous && !isPlain) notes.push(decimalNote(dialect, ambiguous.text, ambiguous.line));
  return { ...table, notes };
}
