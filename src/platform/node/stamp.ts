import fs from 'node:fs/promises';
import path from 'node:path';
import { Fault } from '../../core/problem';
import type { Table } from '../../core/table/table';
import type { Source } from '../../protocol/calls';

export const ABSENT = 'absent';

export const statOf = (file: string) => fs.stat(file, { bigint: true }).catch(() => undefined);

/**
 * Differs whenever the source has been written, replaced, made or deleted. The change time is no part of it, since
 * a `chmod` or a sync client moves that and leaves the content.
 */
export async function stampOf({ path: file, text }: Source): Promise<string> {
  if (text !== undefined) return `text ${text}`;
  const stats = await statOf(file);
  return stats ? `${stats.ino} ${stats.size} ${stats.mtimeNs}` : ABSENT;
}

/** A table, with the stamp that its source had while it was read. */
export interface ReadFile {
  source: Source;
  stamp: string;
  table: Table;
}

/** Passes on each piece of a second reading only if the file is still the one that the table came from. */
export async function* reread<T>({ source, stamp }: ReadFile, read: () => AsyncIterable<T>): AsyncGenerator<T> {
  const check = async () => {
    if ((await stampOf(source)) === stamp) return;
    throw new Fault(`${path.basename(source.path)} has changed since it was read. Try again.`);
  };
  try {
    for await (const piece of read()) {
      await check();
      yield piece;
    }
  } finally {
    // A change is the true cause of any other fault.
    await check();
  }
}
