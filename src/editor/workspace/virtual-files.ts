import { isEqual } from 'es-toolkit';
import * as vscode from 'vscode';
import { Fault } from '../../core/problem';
import {
  ABSENT,
  cannotCreate,
  cannotRead,
  NO_SUCH_FILE,
  NOT_A_FILE,
  checkOutputName,
  type FileStore,
} from '../../platform/file-store';
import { fileName, hasUnknownFolder, locationKey, locationText, sameLocation } from '../../platform/locations';
import { locationOf, uriAt } from './host';

const READ_ONLY = 'it is read-only';
const CAUSES = new Map([
  ['FileNotFound', NO_SUCH_FILE],
  ['FileIsADirectory', 'it is a folder'],
  ['NoPermissions', 'you lack the permission'],
]);

const causeOf = ({ code, message }: vscode.FileSystemError) => CAUSES.get(code) ?? message.replace(/\.$/, '');
const isFolder = ({ type }: vscode.FileStat) => (type & vscode.FileType.Directory) !== 0;
const isReadOnly = (location: string) => vscode.workspace.fs.isWritableFileSystem(uriAt(location).scheme) === false;
const statOf = (location: string) => vscode.workspace.fs.stat(uriAt(location)).then(undefined, () => undefined);

const cannotWrite = (location: string, cause: string) =>
  new Fault(`Cannot write ${locationText(location)}: ${cause}. Choose another place.`);

/** How often the editor has written each file. It stands in for the time, where a file system keeps none. */
const writes = new Map<string, number>();
const writesTo = (location: string) => writes.get(locationKey(location)) ?? 0;
const countWrite = (location: string) => void writes.set(locationKey(location), writesTo(location) + 1);

export const countSaves = () => vscode.workspace.onDidSaveTextDocument(({ uri }) => countWrite(locationOf(uri)));

async function readIfThere(location: string): Promise<Uint8Array | undefined> {
  return vscode.workspace.fs.readFile(uriAt(location)).then(undefined, (error: vscode.FileSystemError) => {
    if (error.code === 'FileNotFound' || error.code === 'FileNotADirectory') return undefined;
    if (error.code === 'Unavailable' && hasUnknownFolder(location)) return undefined;
    throw cannotRead(location, causeOf(error));
  });
}

/** These file systems tell nothing of links or of case. So two files are one if their sizes, times and bytes are. */
async function sameFile(a: string, b: string): Promise<boolean> {
  if (sameLocation(a, b)) return true;
  const [one, other] = await Promise.all([statOf(a), statOf(b)]);
  if (!one || !other || isFolder(one) || one.size !== other.size || one.mtime !== other.mtime) return false;
  const [bytes, others] = await Promise.all([readIfThere(a), readIfThere(b)]);
  return isEqual(bytes, others);
}

async function checkOutput(location: string, inputs: string[]): Promise<void> {
  await checkOutputName(location, inputs, sameFile);
  const existing = await statOf(location);
  if (existing && isFolder(existing)) throw cannotWrite(location, 'it is a folder');
  if (isReadOnly(location) || existing?.permissions === vscode.FilePermission.Readonly) {
    throw cannotWrite(location, READ_ONLY);
  }
}

/** The editor's file systems: a repository on GitHub, a folder that a browser has opened, or any extension's own. */
export const virtualFiles: FileStore = {
  readIfThere,
  sameFile,
  checkOutput,

  async *read(location) {
    const bytes = await readIfThere(location);
    if (!bytes) throw cannotRead(location, NO_SUCH_FILE);
    yield bytes;
  },

  async stamp(location) {
    const asked = Date.now();
    const stat = await statOf(location);
    if (!stat) return ABSENT;
    // A file system that keeps no times gives 0 or the present. Its files would seem never to change, or always.
    const keepsTime = stat.mtime > 0 && (stat.mtime < asked || stat.mtime > Date.now());
    return `${stat.size} ${keepsTime ? stat.mtime : writesTo(location)}`;
  },

  async size(location) {
    const stat = await vscode.workspace.fs
      .stat(uriAt(location))
      .then(undefined, (error) => Promise.reject(cannotRead(location, causeOf(error))));
    if (isFolder(stat)) throw cannotRead(location, NOT_A_FILE);
    return stat.size;
  },

  async write(location, content, inputs) {
    await checkOutput(location, inputs);
    await vscode.workspace.fs
      .writeFile(uriAt(location), content)
      .then(undefined, (error) => Promise.reject(cannotWrite(location, causeOf(error))));
    countWrite(location);
  },

  async create(location, content) {
    if (hasUnknownFolder(location)) {
      const cause = 'the browser was given the table without its folder';
      throw new Fault(`Cannot write ${fileName(location)}: ${cause}. Choose File > Open Folder, and try again.`);
    }
    if (isReadOnly(location)) throw cannotCreate(location, READ_ONLY);
    if (await statOf(location)) throw cannotCreate(location, 'it exists already');
    await vscode.workspace.fs
      .writeFile(uriAt(location), content)
      .then(undefined, (error) => Promise.reject(cannotCreate(location, causeOf(error))));
  },
};
