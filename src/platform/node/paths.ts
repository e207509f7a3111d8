import path from 'node:path';
import { statOf } from './stamp';

/** Equal for two spellings of one path. Windows and macOS ignore case, and macOS ignores Unicode form too. */
export function pathKey(file: string): string {
  const full = path.resolve(file);
  if (process.platform === 'darwin') return full.normalize().toLowerCase();
  return process.platform === 'win32' ? full.toLowerCase() : full;
}

export function samePath(a: string | undefined, b: string | undefined): boolean {
  return a === undefined || b === undefined ? a === b : pathKey(a) === pathKey(b);
}

/** Also through a link. Some network drives give every file the inode 0; there, its size and time must tell. */
export async function sameFile(a: string, b: string): Promise<boolean> {
  if (samePath(a, b)) return true;
  const [one, other] = await Promise.all([statOf(a), statOf(b)]);
  if (!one || !other || one.ino !== other.ino) return false;
  return one.ino === 0n ? one.size === other.size && one.mtimeNs === other.mtimeNs : one.dev === other.dev;
}

/** Where a file lies once `from`, which is that file or a folder above it, has become `to`. Otherwise undefined. */
export function movedPath(file: string, from: string, to: string): string | undefined {
  if (samePath(file, from)) return to;
  const folder = path.dirname(file);
  const moved = folder === file ? undefined : movedPath(folder, from, to);
  return moved && path.join(moved, path.basename(file));
}

/** The way from a folder to a file, as a config or a script writes it on any system. */
export function relativePath(folder: string, file: string): string {
  return path.relative(folder, file).replaceAll(path.sep, '/');
}
