// A location is a path, for a file on the disk that Node sees, and otherwise a URI such as `vscode-vfs://github/a/b.csv`.
// A browser has only URIs, and its bundles take pathe for node:path.
import path from 'node:path';
import { URI } from 'vscode-uri';
import { tableStem } from '../core/table/file-kind';

/** A drive's letter is too short to be a scheme. */
export const isUri = (location: string) => /^[a-z][\w+.-]+:\//i.test(location);

/** A browser does not tell where a file lies that the user has picked in a dialog. The editor lists them all here. */
const UNKNOWN_FOLDER = 'file:///';

export const hasUnknownFolder = (location: string) => folderOf(location) === UNKNOWN_FOLDER;

/** A location's path, the rules that it follows, and the location of another path in the same file system. */
function partsOf(location: string) {
  if (!isUri(location)) return { rules: path, own: location, at: (other: string) => other };
  const uri = URI.parse(location);
  return { rules: path.posix, own: uri.path || '/', at: (other: string) => uri.with({ path: other }).toString() };
}

export function fileName(location: string): string {
  const { rules, own } = partsOf(location);
  return rules.basename(own);
}

export function folderOf(location: string): string {
  const { rules, own, at } = partsOf(location);
  return at(rules.dirname(own));
}

export function inFolder(folder: string, name: string): string {
  const { rules, own, at } = partsOf(folder);
  return at(rules.join(own, name));
}

/** `churn.report.html` for `churn.csv` and `.report.html`. */
export function withEnding(location: string, ending: string): string {
  return inFolder(folderOf(location), tableStem(fileName(location)) + ending);
}

/** The location that a path in a config means, if the config is in `folder`. It lies in the same file system. */
export function resolvePath(folder: string, written: string): string {
  const { rules, own, at } = partsOf(folder);
  return at(rules.resolve(own, written));
}

/** As a message gives it: a URI loses its escapes. */
export const locationText = (location: string) => (isUri(location) ? URI.parse(location).toString(true) : location);

/** Equal for two spellings of one location. Windows and macOS ignore a path's case, and macOS its Unicode form too. */
export function locationKey(location: string): string {
  const full = resolvePath(location, '.');
  if (isUri(location)) return full;
  if (process.platform === 'darwin') return full.normalize().toLowerCase();
  return process.platform === 'win32' ? full.toLowerCase() : full;
}

export function sameLocation(a: string | undefined, b: string | undefined): boolean {
  return a === undefined || b === undefined ? a === b : locationKey(a) === locationKey(b);
}

/** Where a file lies once `from`, which is that file or a folder above it, has become `to`. Otherwise undefined. */
export function movedLocation(file: string, from: string, to: string): string | undefined {
  if (sameLocation(file, from)) return to;
  const folder = folderOf(file);
  const moved = folder === file ? undefined : movedLocation(folder, from, to);
  return moved && inFolder(moved, fileName(file));
}

/**
 * The way from a folder to a file, as a config or a script writes it on any system. None leads to or from another file
 * system or an unknown folder, so there it is the file's name, which holds once the file is copied to the folder.
 */
export function relativePath(folder: string, file: string): string {
  const [from, to] = [partsOf(folder), partsOf(file)];
  if (from.at('/') !== to.at('/') || folder === UNKNOWN_FOLDER || hasUnknownFolder(file)) return fileName(file);
  return from.rules.relative(from.own, to.own).replaceAll(from.rules.sep, '/');
}
