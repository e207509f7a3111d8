// The extension host that this code runs in, and the way between the editor's URIs and locations.
import * as vscode from 'vscode';
import type { ExtensionHost } from '../../platform/host';
import { isUri } from '../../platform/locations';

/** Like the editor's API, there is one for the extension's whole life. It is set before anything else runs. */
export let host: ExtensionHost;

export function useHost(given: ExtensionHost): void {
  host = given;
}

export const locationOf = (uri: vscode.Uri) => (uri.scheme === 'file' && host.disk ? uri.fsPath : uri.toString());

export const uriAt = (location: string) => (isUri(location) ? vscode.Uri.parse(location) : vscode.Uri.file(location));

/**
 * Whether it is a file that others can lie beside. An untitled document is not, nor is a revision from Git, whose query
 * names the file whatever its path says.
 */
export function isStored(uri: vscode.Uri): boolean {
  if (uri.scheme === 'file') return true;
  const hasFileSystem = vscode.workspace.fs.isWritableFileSystem(uri.scheme) !== undefined;
  return hasFileSystem && uri.path.startsWith('/') && (!uri.query || !!vscode.workspace.getWorkspaceFolder(uri));
}
