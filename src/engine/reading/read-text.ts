import type { Config } from '../../core/config/schema';
import { bodyOf, settledTable, storeFor, type Body } from '../../core/formats/body';
import { readHead } from '../../core/formats/csv/head';
import { LineIndex, type LineSpan } from '../../core/formats/csv/line-index';
import { OPEN_QUOTE } from '../../core/formats/csv/shape';
import { sum } from '../../core/math/vector';
import { Fault } from '../../core/problem';
import { LIMITS } from '../../core/table/limits';
import type { Dialect } from '../../core/table/outline';
import type { Layout, Table, TableForm } from '../../core/table/table';
import { subProgress, type Checkpoint } from '../../core/task-context';
import type { Source } from '../../protocol/calls';
import type { Files } from '../ports/platform';
import type { PartPool } from './part';
import { canSeek, openText, textChunks, type TextSource } from './text';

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

/** Reads a CSV, packed or not. `stage` starts a stage of progress. */
export async function readText(
  reader: Reader,
  source: Source,
  csv: Config['csv'],
  stage: () => Checkpoint,
  like?: TableForm,
): Promise<Table> {
  const { files, pool } = reader;
  const checkpoint = stage();
  checkpoint(0);
  const file = await openText(files, source, csv.encoding, like ? 'other' : 'data', () => checkpoint(0));
  const head = await readHead(file, textChunks(files, file), csv, like);
  const { spans, traits } = await indexLines(reader, file, head.layout, subProgress(checkpoint, 0, INDEX_SHARE));
  return settledTable(file.name, head, csv, like, (decimal, isAgain, lastLine) => {
    const layout = { ...head.layout, traits, lastLine };
    const progress = isAgain ? stage() : subProgress(checkpoint, INDEX_SHARE, 1);
    return readRows(pool, file, { ...head.dialect, decimal }, layout, spans, progress);
  });
}

async function indexLines(
  { files, pool, leastBytes = LEAST_BYTES }: Reader,
  file: TextSource,
  layout: Omit<Layout, 'traits'>,
  checkpoint: Checkpoint,
): Promise<LineIndex> {
  const canShare = canSeek(file) && file.text === undefined;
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
  const store = storeFor(file.name, sum(room), layout.width);
  const whole = { ...spans[0], end: spans[spans.length - 1].end, filledLines: sum(room) };
  const tasks = spans.map((span, p) => ({
    ...{ file, dialect, layout, span, store },
    firstRow: sum(room.slice(0, p)),
    textBytes: LIMITS.textBytes / spans.length,
  }));
  const parts = await pool.read('lines', tasks, checkpoint).catch((error: unknown) => {
    // A stray quote can mislead the index into cutting a quoted cell in two. One reading of the whole text tells.
    const mayBeMiscut = spans.length > 1 && error instanceof Fault && error.message.endsWith(OPEN_QUOTE);
    if (!mayBeMiscut) throw error;
  });
  if (!parts) return readRows(pool, file, dialect, layout, [whole], checkpoint);
  return bodyOf(store, parts, dialect, layout, checkpoint);
}
