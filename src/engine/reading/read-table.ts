import path from 'node:path';
import type { Config } from '../../core/config/schema';
import { needsOtherMark } from '../../core/formats/csv/decimal';
import { decimalNote, headerNotes } from '../../core/formats/csv/reading-notes';
import { namesOf } from '../../core/formats/csv/shape';
import { sharedInts, sum } from '../../core/math/vector';
import { Fault } from '../../core/problem';
import { joinColumn, joinRows } from '../../core/table/join';
import { LIMITS } from '../../core/table/limits';
import { otherMark } from '../../core/table/number';
import type { Dialect } from '../../core/table/outline';
import { BYTES_A_CELL, newStore } from '../../core/table/store';
import type { Layout, Table } from '../../core/table/table';
import { throwIfCancelled, type Checkpoint, type TaskContext } from '../../core/task-context';
import { counted } from '../../core/text/wording';
import { threadCount } from '../../platform/node/thread-count';
import type { Source } from '../../protocol/calls';
import { readHead } from './head';
import { LineIndex, type LineSpan } from './line-index';
import { CutInQuote } from './records';
import { openText, textChunks, type TextFile } from './text';
import { readParts } from './threads';

/** How a big file is shared among threads. */
export interface Sharing {
  threads: number;
  threadFile: string;
  /** A thread's least share, below which starting it costs more than it saves. */
  leastBytes: number;
}

export interface ReadOptions {
  /** For a test file or new rows: the training table, whose names and decimal mark settle what this file leaves open. */
  like?: Table;
  sharing?: Sharing;
}

const SURVEY_SHARE = 0.05;
const PROGRESS_MS = 50;

export async function readTable(
  source: Source,
  csv: Config['csv'],
  context: TaskContext,
  options: ReadOptions = {},
): Promise<Table> {
  const { like, sharing = defaultSharing() } = options;
  const name = path.basename(source.path);
  const checkpoint = pulseOf(context, `Reading ${name}`);
  checkpoint(0);
  const file = await openText(source, csv.encoding, like ? 'other' : 'data');
  const head = await readHead(file, csv, like);
  const { spans, traits } = await surveyRows(file, head.layout, sharing, checkpoint);
  const layout = { ...head.layout, traits };
  const read = (dialect: Dialect) => readRows(file, dialect, layout, spans, sharing.threadFile, checkpoint);

  let body = await read(head.dialect);
  const { decimal } = head.dialect;
  // The first rows may hold only whole numbers.
  if (!csv.decimal && body.columns.filter((cells) => needsOtherMark(cells, decimal)).length > body.proofs) {
    body = await read({ ...head.dialect, decimal: otherMark(decimal) });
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

function defaultSharing(): Sharing {
  return { threads: threadCount(), threadFile: path.join(__dirname, 'read-thread.js'), leastBytes: 4 * 2 ** 20 };
}

function pulseOf(context: TaskContext, stage: string): Checkpoint {
  let reported = -Infinity;
  return (done) => {
    throwIfCancelled(context.cancelled);
    if (performance.now() - reported < PROGRESS_MS) return;
    reported = performance.now();
    context.progress({ stage, done: Math.min(done, 1) });
  };
}

async function surveyRows(
  file: TextFile,
  layout: Omit<Layout, 'traits'>,
  sharing: Sharing,
  checkpoint: Checkpoint,
): Promise<LineIndex> {
  // Only in a UTF-8 file can a thread seek to a place in the text.
  const canShare = file.encoding === 'utf-8' && file.text === undefined;
  const threads = canShare ? Math.min(sharing.threads, Math.floor(file.bytes / sharing.leastBytes)) : 1;
  const survey = new LineIndex(layout.dataOffset, layout.firstDataLine, threads > 1 ? file.bytes / threads : Infinity);
  let surveyed = 0;
  for await (const chunk of textChunks(file, layout.dataOffset)) {
    survey.add(chunk);
    surveyed += chunk.length;
    checkpoint(SURVEY_SHARE * Math.min(surveyed / file.bytes, 1));
  }
  return survey;
}

interface Body extends Pick<Table, 'dialect' | 'lines' | 'columns'> {
  /** The columns that hold a number which only this decimal mark can read. */
  proofs: number;
  ambiguous?: { text: string; line: number };
}

async function readRows(
  file: TextFile,
  dialect: Dialect,
  layout: Layout,
  spans: LineSpan[],
  threadFile: string,
  checkpoint: Checkpoint,
): Promise<Body> {
  // A row takes at least a byte for each of its cells.
  const room = spans.map((span) =>
    Math.min(span.filledLines, Math.ceil((span.end - span.start) / Math.min(...layout.widths))),
  );
  const cells = sum(room) * layout.width;
  if (cells * BYTES_A_CELL > LIMITS.memoryBytes) {
    const size = `about ${counted(cells, 'cell')}, which would pass the limit of 4 GB of memory`;
    throw new Fault(`${path.basename(file.path)} has ${size}. Keep fewer rows or columns.`);
  }
  const store = newStore(sum(room), layout.width);
  const whole = { ...spans[0], end: spans[spans.length - 1].end, filledLines: sum(room) };
  const parsed = sharedInts(1);
  const breathe = () => checkpoint(SURVEY_SHARE + ((1 - SURVEY_SHARE) * Atomics.load(parsed, 0)) / (whole.end || 1));
  const tasks = spans.map((span, p) => ({
    ...{ file, dialect, layout, span, store, parsed },
    endsFile: p === spans.length - 1,
    firstRow: sum(room.slice(0, p)),
    textBytes: LIMITS.textBytes / spans.length,
  }));
  const parts = await readParts(tasks, threadFile, breathe).catch((error: unknown) => {
    if (!(error instanceof CutInQuote)) throw error;
  });
  if (!parts) return readRows(file, dialect, layout, [whole], threadFile, checkpoint);

  const findings = parts.flatMap((part) => part.columns);
  const [ambiguous] = findings
    .flatMap(({ ambiguous }) => (ambiguous ? [{ text: ambiguous.text, line: store.lines[ambiguous.row] }] : []))
    .sort((a, b) => a.line - b.line);
  const columns = namesOf(layout).map((names, j) => ({ ...names, ...joinColumn(store, parts, j, breathe) }));
  const last = columns.findLastIndex(
    (column) =>
      column.numbers || column.overflowed || column.texts.some(Boolean) || (dialect.headerLine && !column.unnamed),
  );
  const proofs = columns.filter((_, j) => parts.some((part) => part.columns[j].provesMark)).length;
  return { dialect, lines: joinRows(store.lines, parts), columns: columns.slice(0, last + 1), proofs, ambiguous };
}
