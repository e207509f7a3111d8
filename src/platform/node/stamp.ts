import fs from 'node:fs/promises';
import { ABSENT } from '../file-store';
import { sameLocation } from '../locations';

export const statOf = (file: string) => fs.stat(file, { bigint: true }).catch(() => undefined);

/**
 * Differs whenever the file has been written, replaced, made or deleted. The change time is no part of it, since
 * a `chmod` or a sync client moves that and leaves the content.
 */
export async function stampOf(file: string): Promise<string> {
  const stats = await statOf(file);
  return stats ? `${stats.ino} ${stats.size} ${stats.mtimeNs}` : ABSENT;
}

/** Also through a link. Some network drives give every file the inode 0; there, its size and time must tell. */
export async function sameFile(a: string, b: string): Promise<boolean> {
  if (sameLocation(a, b)) return true;
  const [one, other] = await Promise.all([statOf(a), statOf(b)]);
  if (!one || !other || one.ino !== other.ino) return false;
  return one.ino === 0n ? one.size === other.size && one.mtimeNs === other.mtimeNs : one.dev === other.dev;
}
