import type { LineSpan } from '../../core/formats/csv/line-index';
import { parseRows } from '../../core/formats/csv/records';
import type { Part } from '../../core/table/join';
import type { Dialect } from '../../core/table/outline';
import { ColumnWriter, keepTextsWithin, type Store } from '../../core/table/store';
import type { Layout } from '../../core/table/table';
import type { Checkpoint } from '../../core/task-context';
import type { Files } from '../ports/platform';
import { canSeek, textChunks, utf8Chunks, type TextSource } from './text';

/** One thread's share of a file. */
export interface PartTask {
  file: TextSource;
  dialect: Dialect;
  layout: Layout;
  span: LineSpan;
  store: Store;
  firstRow: number;
  /** Its share of the room for distinct texts. */
  textBytes: number;
}

/** Reads parts side by side. If several are faulty, it throws the earliest one's fault, as one thread would. */
export interface PartPool {
  threads: number;
  read(parts: PartTask[], checkpoint: Checkpoint): Promise<Part[]>;
}

/** Stores the rows of one span. */
export async function readPart(files: Files, task: PartTask, checkpoint: Checkpoint): Promise<Part> {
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
