// From a file's stored rows to its table, whatever the format.
import { Fault } from '../problem';
import { joinColumn, joinRows, type Part } from '../table/join';
import { LIMITS } from '../table/limits';
import { otherMark } from '../table/number';
import type { Dialect } from '../table/outline';
import type { ReadingOptions } from '../table/reading-options';
import { BYTES_A_CELL, newStore, type Store } from '../table/store';
import type { Layout, Table, TableForm } from '../table/table';
import type { Checkpoint } from '../task-context';
import { counted } from '../text/wording';
import { refuseUnpacked, type BinaryFile } from './binary-file';
import { weighMark, type MarkEvidence } from './decimal';
import { footOf } from './foot';
import { namesOf } from './names';
import { decimalNote, footNotes, headerNotes } from './reading-notes';
import type { Head } from './top-rows';

export type Body = MarkEvidence & Pick<Table, 'dialect' | 'layout' | 'lines' | 'columns'>;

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

export function bodyOf(store: Store, parts: Part[], dialect: Dialect, layout: Layout, checkpoint: Checkpoint): Body {
  const ambiguous = parts.flatMap((part) =>
    part.columns.flatMap(({ ambiguous }, column) =>
      ambiguous ? [{ text: ambiguous.text, line: store.lines[ambiguous.row], column }] : [],
    ),
  );
  const columns = namesOf(layout).map((names, j) => ({
    ...names,
    ...joinColumn(store, parts, j, () => checkpoint(1)),
  }));
  const last = columns.findLastIndex(
    (column) =>
      column.numbers || column.overflowed || column.texts.some(Boolean) || (dialect.headerLine && !column.unnamed),
  );
  const proofs = columns.map((_, j) => parts.some((part) => part.columns[j].provesMark));
  const lines = joinRows(store.lines, parts);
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
  const weigh = () => (csv.decimal ? undefined : weighMark(body, like?.units));
  let verdict = weigh();
  // The first rows may hold only whole numbers.
  if (verdict?.isWrong) {
    body = await readBody(otherMark(decimal), true, lastLine);
    verdict = weigh();
  }
  const { dialect, layout, lines, columns } = body;
  const table = { file, dialect, layout, csv, rows: lines.length, lines, columns };
  const notes = [...headerNotes(table, head.skipped), ...footNotes(file, foot)];
  const doubt = like?.dialect.delimiter === dialect.delimiter ? undefined : verdict?.doubt;
  if (doubt) notes.push(decimalNote(dialect, doubt.text, doubt.line));
  return { ...table, notes };
}
