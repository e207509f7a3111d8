import { joinedBytes, toUtf8 } from '../../core/text/utf8';
import { Fault } from '../../core/problem';
import { LIMITS, megabytes } from '../../core/table/limits';
import type { Table } from '../../core/table/table';
import type { Source } from '../../protocol/calls';
import type { Files } from './platform';
import { nextTurn } from './waiting';

// A source is a file, or the editor's unsaved text in its place. These functions treat the two alike.

/** About 15 ms of parsing, so that progress and cancelling are prompt. */
export const CHUNK_BYTES = 2 ** 18;

export async function sourceStamp(files: Files, { path, text }: Source): Promise<string> {
  return text === undefined ? files.stamp(path) : `text ${text}`;
}

export async function sourceSize(files: Files, { path, text }: Source): Promise<number> {
  return text === undefined ? files.size(path) : toUtf8(text).length;
}

/** The most bytes that a table may have, or unpack to. `text` ends a sentence that gives its size. */
export function sizeLimit(files: Files, { path }: Source): { bytes: number; text: string } {
  const [bytes, where, otherWay] = files.isVirtual(path)
    ? [LIMITS.virtualFileBytes, ' in a browser or a virtual workspace', ', or open it from a disk in desktop VS Code']
    : [LIMITS.fileBytes, '', ''];
  return { bytes, text: `the limit is ${megabytes(bytes)} a file${where}. Keep fewer rows or columns${otherWay}.` };
}

/** The bytes from `start` up to `end`, in chunks of at most `CHUNK_BYTES`. */
export async function* byteChunks(files: Files, { path, text }: Source, start = 0, end = Infinity) {
  const pieces = text === undefined ? files.read(path, start, end) : [toUtf8(text.slice(0, end)).subarray(start, end)];
  for await (const piece of pieces) {
    for (let at = 0; at < piece.length; at += CHUNK_BYTES) {
      if (at > 0) await nextTurn();
      yield piece.subarray(at, at + CHUNK_BYTES);
    }
  }
}

/** The same bytes in one array. */
export async function readBytes(files: Files, source: Source, start = 0, end = Infinity): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of byteChunks(files, source, start, end)) chunks.push(chunk);
  return joinedBytes(chunks);
}

/** A table, with the stamp that its source had while it was read. */
export interface ReadFile {
  source: Source;
  stamp: string;
  table: Table;
}

export const pathsOf = (read: ReadFile[]) => read.map(({ source }) => source.path);

/** A script reads the file on disk, and a report or a saved model gives that file's hash. */
export function refuseUnsaved({ source, table }: ReadFile): void {
  if (source.text === undefined) return;
  throw new Fault(`${table.file} was fitted with unsaved changes. Save it, and then export.`);
}

/** Passes on each piece of a second reading only if the file is still the one that the table came from. */
export async function* reread<T>(
  files: Files,
  { source, stamp }: ReadFile,
  pieces: AsyncIterable<T>,
): AsyncGenerator<T> {
  const check = async () => {
    if ((await sourceStamp(files, source)) === stamp) return;
    throw new Fault(`${files.name(source.path)} has changed since it was read. Try again.`);
  };
  try {
    for await (const piece of pieces) {
      await check();
      yield piece;
    }
  } finally {
    // A change is the true cause of any other fault.
    await check();
  }
}
