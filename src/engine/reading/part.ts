import type { LineSpan } from '../../core/formats/csv/line-index';
import { parseRows } from '../../core/formats/csv/records';
import type { ColumnsTask } from '../../core/formats/parquet/columns';
import type { Part } from '../../core/table/join';
import type { Dialect } from '../../core/table/outline';
import { ColumnWriter, keepTextsWithin, type Store } from '../../core/table/store';
import type { Layout } from '../../core/table/table';
import type { Checkpoint } from '../../core/task-context';
import type { Source } from '../../protocol/calls';
import type { Files } from '../ports/platform';
import { openFile } from './open-file';
import { canSeek, textChunks, utf8Chunks, type TextSource } from './text';

/** One thread's share of a text. */
interface LinesTask {
  file: TextSource;
  dialect: Dialect;
  layout: Layout;
  span: LineSpan;
  store: Store;
  firstRow: number;
  /** Its share of the room for distinct texts. */
  textBytes: number;
}

/** Stores the rows of one span. */
async function readLines(files: Files, task: LinesTask, checkpoint: Checkpoint): Promise<Part> {
  const { file, dialect, layout, span, store, firstRow } = task;
  const writers = store.columns.map((column) => new ColumnWriter(column, dialect.decimal));
  const chunks = canSeek(file) ? utf8Chunks(files, file, span.start, span.end) : textChunks(files, file, span.start);
  let row = firstRow;
  const parsing = parseRows(file, dialect.delimiter, layout, chunks, span.firstLine, ({ cells, line }) => {
    for (let j = 0; j < writers.length; j++) writers[j].write(row, j < cells.length ? cells[j] : '');
    store.lines[row++] = line;
  });
  let parsed = 0;
  for await (const bytes of parsing) {
    keepTextsWithin(writers, task.textBytes);
    parsed += bytes;
    checkpoint(parsed / (span.end - span.start));
  }
  return { firstRow, rows: row - firstRow, columns: writers.map((writer) => writer.findings) };
}

/** Stores some columns of a Parquet file. Its library is set up only now. */
async function readColumns(files: Files, task: ColumnsTask & { file: Source }, checkpoint: Checkpoint) {
  const { storeColumns } = await import('../../core/formats/parquet/columns');
  return storeColumns(await openFile(files, task.file), task, checkpoint);
}

const PART_READERS = { lines: readLines, columns: readColumns };

/** How a file is cut into parts. */
export type PartKind = keyof typeof PART_READERS;
export type PartTask<K extends PartKind = PartKind> = Parameters<(typeof PART_READERS)[K]>[1];
export type PartOutput<K extends PartKind> = Awaited<ReturnType<(typeof PART_READERS)[K]>>;

export const readPart = (files: Files, kind: PartKind, task: PartTask, checkpoint: Checkpoint) =>
  PART_READERS[kind](files, task as never, checkpoint);

/** Reads parts side by side. If several are faulty, it throws the earliest one's fault, as one thread would. */
export interface PartPool {
  threads: number;
  read<K extends PartKind>(kind: K, parts: PartTask<K>[], checkpoint: Checkpoint): Promise<PartOutput<K>[]>;
}
