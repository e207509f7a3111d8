import fs from 'node:fs/promises';

export const ABSENT = 'absent';

export const statOf = (file: string) => fs.stat(file, { bigint: true }).catch(() => undefined);

/**
 * Differs whenever the file has been written, replaced, made or deleted. The change time is no part of it, since
 * a `chmod` or a sync client moves that and leaves the content.
 */
export async function stampOf(file: string): Promise<string> {
  const stats = await statOf(file);
  return stats ? `${stats.ino} ${stats.size} ${stats.mtimeNs}` : ABSENT;
}
