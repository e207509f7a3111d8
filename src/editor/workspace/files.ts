import * as vscode from 'vscode';
import type { FileStore } from '../../platform/file-store';
import { inFolder, isUri } from '../../platform/locations';
import { host, uriAt } from './host';
import { virtualFiles } from './virtual-files';

/** The editor's file systems reach the disk too, but know less of it. */
const storeOf = (...locations: string[]) => (!locations.some(isUri) && host.disk) || virtualFiles;

/** Every file, wherever it lies. */
export const files: FileStore = {
  stamp: (location) => storeOf(location).stamp(location),
  size: (location) => storeOf(location).size(location),
  readIfThere: (location) => storeOf(location).readIfThere(location),
  read: (location) => storeOf(location).read(location),
  sameFile: (a, b) => storeOf(a, b).sameFile(a, b),
  create: (location, content) => storeOf(location).create(location, content),
  write: (location, content, inputs) => storeOf(location).write(location, content, inputs),
  async checkOutput(location, inputs) {
    for (const store of new Set([storeOf(location, ...inputs), storeOf(location)])) {
      await store.checkOutput(location, inputs);
    }
  },
};

/** None, if the folder cannot be read. */
export async function filesIn(folder: string): Promise<string[]> {
  const entries = await vscode.workspace.fs.readDirectory(uriAt(folder)).then(undefined, () => []);
  return entries.map(([name]) => inFolder(folder, name));
}

/** One of the extension's own files. On the web it comes from a server, which can only be read from. */
export async function readAsset({ extensionUri }: vscode.ExtensionContext, file: string): Promise<Uint8Array> {
  return vscode.workspace.fs.readFile(vscode.Uri.joinPath(extensionUri, file));
}
