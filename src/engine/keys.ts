// Short hashes by which fits are told apart. They hold nothing of the cells.
import { toUtf8 } from '../core/formats/csv/utf8';
import { remembered } from '../core/remembered';
import type { Trial } from '../core/report/trial';
import type { Resampling } from '../core/resample/resampling';
import type { Table } from '../core/table/table';
import type { Files } from './ports/platform';
import { byteChunks, reread, type ReadFile } from './ports/sources';

async function keyOf(files: Files, chunks: AsyncIterable<Uint8Array>): Promise<string> {
  return (await files.sha256(chunks)).slice(0, 16);
}

export const textKey = (files: Files, text: string) => keyOf(files, byteChunks(files, { path: '', text }));

async function* bytesOf(arrays: Int32Array[]) {
  for (const { buffer, byteOffset, byteLength } of arrays) yield new Uint8Array(buffer, byteOffset, byteLength);
}

export function rowKeys(files: Files, resampling: Resampling): Promise<Pick<Trial, 'rowsKey' | 'foldsKey'>> {
  const { dataset, rankedFolds, scored, cache } = resampling;
  const { rows, y } = dataset;
  const folds = [rows, y, rankedFolds.of, rankedFolds.group ?? [], Int32Array.of(rankedFolds.inSample ? 1 : 0)];
  return cache.ofAsync(rowKeys, async () => ({
    rowsKey: await keyOf(files, bytesOf([scored, scored.map((row) => y[row])])),
    foldsKey: await keyOf(files, bytesOf(folds.flat())),
  }));
}

const fileKeys = new WeakMap<Table, Promise<string>>();

/** Reads the file a second time, once for each table that is made from it. */
export function fileKey(files: Files, file: ReadFile): Promise<string> {
  async function* content() {
    yield* reread(files, file, byteChunks(files, file.source));
    yield toUtf8(file.table.dialect.sheet ?? '');
  }
  return remembered(fileKeys, file.table, () => keyOf(files, content()));
}
