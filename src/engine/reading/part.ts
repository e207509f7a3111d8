import { argMax, sum } from '../../core/math/vector';
import type { Part } from '../../core/table/join';
import type { Dialect } from '../../core/table/outline';
import { ColumnWriter, type Store } from '../../core/table/store';
import type { Layout } from '../../core/table/table';
import type { LineSpan } from './line-index';
import { parseRows } from './records';
import { textChunks, utf8Chunks, type TextFile } from './text';

/** One thread's share of a file. */
export interface PartTask {
  file: TextFile;
  dialect: Dialect;
  layout: Layout;
  span: LineSpan;
  endsFile: boolean;
  store: Store;
  firstRow: number;
  /** Its share of the room for distinct texts. */
  textBytes: number;
  /** One cell of shared memory, to which every thread adds the bytes that it has parsed. */
  parsed: Int32Array;
}

/** Stores the rows of one span, and calls `breathe` every few milliseconds. */
export async function readPart(task: PartTask, breathe: () => void): Promise<Part> {
  const { file, dialect, layout, span, store, firstRow } = task;
  const writers = store.columns.map((column) => new ColumnWriter(column, dialect.decimal));
  const chunks = file.encoding === 'utf-8' ? utf8Chunks(file, span.start, span.end) : textChunks(file, span.start);
  const stretch = { chunks, firstLine: span.firstLine, endsFile: task.endsFile };
  let row = firstRow;
  const parsing = parseRows(file, dialect.delimiter, layout, stretch, ({ cells, line }) => {
    for (let j = 0; j < writers.length; j++) writers[j].write(row, j < cells.length ? cells[j] : '');
    store.lines[row++] = line;
  });
  for await (const bytes of parsing) {
    const sizes = writers.map((writer) => writer.textBytes);
    if (sum(sizes) > task.textBytes) writers[argMax(sizes)].overflow();
    Atomics.add(task.parsed, 0, bytes);
    breathe();
  }
  return { firstRow, rows: row - firstRow, columns: writers.map((writer) => writer.findings) };
}
