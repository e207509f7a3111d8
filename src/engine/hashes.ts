// SHA-256 hashes, in hex. A key is a hash cut short, by which fits are told apart. It holds nothing of the cells.
import { remembered } from '../core/remembered';
import type { Trial } from '../core/report/trial';
import type { Resampling } from '../core/resample/resampling';
import type { Table } from '../core/table/table';
import type { Files } from './ports/platform';
import { byteChunks, reread, type ReadFile } from './ports/sources';

async function* asChunks(arrays: (Uint8Array | Int32Array)[]): AsyncGenerator<Uint8Array> {
  for (const { buffer, byteOffset, byteLength } of arrays) yield new Uint8Array(buffer, byteOffset, byteLength);
}

export const arraysHash = (files: Files, arrays: (Uint8Array | Int32Array)[]) => files.sha256(asChunks(arrays));

export const textHash = (files: Files, text: string) => files.sha256(byteChunks(files, { path: '', text }));

/** Reads the file a second time, and throws if it is no longer the one that the table came from. */
export const fileHash = (files: Files, file: ReadFile) =>
  files.sha256(reread(files, file, byteChunks(files, file.source)));

/** Undefined for unsaved text. */
export const hashIfSaved = async (files: Files, file: ReadFile) =>
  file.source.text === undefined ? fileHash(files, file) : undefined;

const keyOf = async (hash: Promise<string> | string) => (await hash).slice(0, 16);

export const textKey = (files: Files, text: string) => keyOf(textHash(files, text));

export function rowKeys(files: Files, resampling: Resampling): Promise<Pick<Trial, 'rowsKey' | 'foldsKey'>> {
  const { dataset, rankedFolds, scored, cache } = resampling;
  const { rows, y } = dataset;
  const folds = [rows, y, rankedFolds.of, rankedFolds.group ?? [], Int32Array.of(rankedFolds.inSample ? 1 : 0)];
  return cache.ofAsync(rowKeys, async () => ({
    rowsKey: await keyOf(arraysHash(files, [scored, scored.map((row) => y[row])])),
    foldsKey: await keyOf(arraysHash(files, folds.flat())),
  }));
}

const fileKeys = new WeakMap<Table, Promise<string>>();

/** Of the file and, in a workbook, the sheet. The file is hashed once for each table that is made from it. */
export function fileKey(files: Files, file: ReadFile): Promise<string> {
  const { sheet } = file.table.dialect;
  return remembered(fileKeys, file.table, async () => {
    const hash = await fileHash(files, file);
    return sheet === undefined ? keyOf(hash) : textKey(files, hash + sheet);
  });
}
