import type { Config } from '../../core/config/schema';
import { needsOtherMark } from '../../core/formats/csv/decimal';
import { readHead } from '../../core/formats/csv/head';
import { LineIndex, type LineSpan } from '../../core/formats/csv/line-index';
import { decimalNote, headerNotes } from '../../core/formats/csv/reading-notes';
import { namesOf, OPEN_QUOTE } from '../../core/formats/csv/shape';
import { sum } from '../../core/math/vector';
import { Fault } from '../../core/problem';
import { joinColumn, joinRows } from '../../core/table/join';
import { LIMITS } from '../../core/table/limits';
import { otherMark } from '../../core/table/number';
import type { Dialect } from '../../core/table/outline';
import { BYTES_A_CELL, newStore } from '../../core/table/store';
import type { Layout, Table, TableForm } from '../../core/table/table';
import { paced, subProgress, type Checkpoint, type TaskContext } from '../../core/task-context';
import { counted } from '../../core/text/wording';
import type { Source } from '../../protocol/calls';
import type { Files } from '../ports/platform';
import type { PartPool } from './part';
import { openText, textChunks, type TextSource } from './text';

/** What reading needs from the engine. */
export interface Reader {
  files: Files;
  pool: PartPool;
  /** A thread's least share of a file. */
  leastBytes?: number;
}

/** With less to read, starting a thread costs more than it saves. */
const LEAST_BYTES = 4 * 2 ** 20;
/** Indexing the lines takes about this share of the time. */
const INDEX_SHARE = 0.05;

/** For a test file or new rows, `like` is the training table, whose names and decimal mark settle what this file leaves open. */
export async function readTable(
  reader: Reader,
  source: Source,
  csv: Config['csv'],
  context: TaskContext,
  like?: TableForm,
): Promise<Table> {
  const { files, pool } = reader;
  const name = files.name(source.path);
  const stage = `Reading ${name}`;
  const checkpoint = paced(context, stage);
  checkpoint(0);
  const file = await openText(files, source, csv.encoding, like ? 'other' : 'data');
  const head = await readHead(file, textChunks(files, file), csv, like);
  const { spans, traits } = await indexLines(reader, file, head.layout, subProgress(checkpoint, 0, INDEX_SHARE));
  const layout = { ...head.layout, traits };

  let body = await readRows(pool, file, head.dialect, layout, spans, subProgress(checkpoint, INDEX_SHARE, 1));
  const { decimal } = head.dialect;
  // The first rows may hold only whole numbers.
  if (!csv.decimal && body.columns.filter((cells) => needsOtherMark(cells, decimal)).length > body.proofs) {
    const other = { ...head.dialect, decimal: otherMark(decimal) };
    body = await readRows(pool, file, other, layout, spans, paced(context, stage));
  }
  const { dialect, lines, columns, proofs, ambiguous } = body;
  if (lines.length === 0) throw new Fault(`${name} has a header but no data rows. Export or save it again.`);

  const table = { file: name, dialect, layout, csv, rows: lines.length, lines, columns };
  const notes = headerNotes(table, head.skipped);
  // 1.234 needs no remark, unless semicolons suggest a country where it is a thousand and more.
  const isPlain = dialect.decimal === '.' && dialect.delimiter !== ';' && !ambiguous?.text.includes(',');
  const isSettled = csv.decimal || proofs > 0 || like?.dialect.delimiter === dialect.delimiter;
  if (!isSettled && ambiguous && !isPlain) notes.push(decimalNote(dialect, ambiguous.text, ambiguous.line));
  return { ...table, notes };
}

async function indexLines(
  { files, pool, leastBytes = LEAST_BYTES }: Reader,
  file: TextSource,
  layout: Omit<Layout, 'traits'>,
  checkpoint: Checkpoint,
): Promise<LineIndex> {
  // Only in a UTF-8 file can a thread seek to a place in the text.
  const canShare = file.encoding === 'utf-8' && file.text === undefined;
  const threads = canShare ? Math.min(pool.threads, Math.floor(file.bytes / leastBytes)) : 1;
  const index = new LineIndex(layout.dataOffset, layout.firstDataLine, threads > 1 ? file.bytes / threads : Infinity);
  let indexed = 0;
  for await (const chunk of textChunks(files, file, layout.dataOffset)) {
    index.add(chunk);
    indexed += chunk.length;
    checkpoint(Math.min(indexed / file.bytes, 1));
  }
  return index;
}

interface Body extends Pick<Table, 'dialect' | 'lines' | 'columns'> {
  /** The columns that hold a number which only this decimal mark can read. */
  proofs: number;
  ambiguous?: { text: string; line: number };
}

async function readRows(
  pool: PartPool,
  file: TextSource,
  dialect: Dialect,
  layout: Layout,
  spans: LineSpan[],
  checkpoint: Checkpoint,
): Promise<Body> {
  // A row takes at least a byte for each of its cells.
  const room = spans.map((span) =>
    Math.min(span.filledLines, Math.ceil((span.end - span.start) / Math.min(...layout.widths))),
  );
  const cells = sum(room) * layout.width;
  if (cells * BYTES_A_CELL > LIMITS.memoryBytes) {
    const size = `about ${counted(cells, 'cell')}, which would pass the limit of 4 GB of memory`;
    throw new Fault(`${file.name} has ${size}. Keep fewer rows or columns.`);
  }
  const store = newStore(sum(room), layout.width);
  const whole = { ...spans[0], end: spans[spans.length - 1].end, filledLines: sum(room) };
  const tasks = spans.map((span, p) => ({
    ...{ file, dialect, layout, span, store },
    firstRow: sum(room.slice(0, p)),
    textBytes: LIMITS.textBytes / spans.length,
  }));
  const parts = await pool.read(tasks, checkpoint).catch((error: unknown) => {
    // A stray quote can mislead the index into cutting a quoted cell in two. One reading of the whole text tells.
    const mayBeMiscut = spans.length > 1 && error instanceof Fault && error.message.endsWith(OPEN_QUOTE);
    if (!mayBeMiscut) throw error;
  });
  if (!parts) return readRows(pool, file, dialect, layout, [whole], checkpoint);

  const findings = parts.flatMap((part) => part.columns);
  const [ambiguous] = findings
    .flatMap(({ ambiguous }) => (ambiguous ? [{ text: ambiguous.text, line: store.lines[ambiguous.row] }] : []))
    .sort((a, b) => a.line - b.line);
  const columns = namesOf(layout).map((names, j) => ({
    ...names,
    ...joinColumn(store, parts, j, () => checkpoint(1)),
  }));
  const last = columns.findLastIndex(
    (column) =>
      column.numbers || column.overflowed || column.texts.some(Boolean) || (dialect.headerLine && !column.unnamed),
  );
  const proofs = columns.filter((_, j) => parts.some((part) => part.columns[j].provesMark)).length;
  return { dialect, lines: joinRows(store.lines, parts), columns: columns.slice(0, last + 1), proofs, ambiguous };
}
