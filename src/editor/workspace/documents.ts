import * as vscode from 'vscode';
import { isTextFile } from '../../core/table/file-kind';
import { fileName, sameLocation } from '../../platform/locations';
import { readSavedConfig } from '../../platform/read-config';
import type { Source } from '../../protocol/calls';
import { CONFIG_FILES } from './contributions';
import { files } from './files';
import { isStored, locationOf, uriAt } from './host';

export const isAt = (uri: vscode.Uri, file: string) => isStored(uri) && sameLocation(locationOf(uri), file);

export const isConfig = (document: vscode.TextDocument) =>
  vscode.languages.match(CONFIG_FILES, document) > 0 && isStored(document.uri);

export function openDocumentAt(file: string): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find(({ uri }) => isAt(uri, file));
}

/** Above 50 MB a file has a tab, but no document. */
export function textTabAt(file: string): vscode.Tab | undefined {
  return vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .find(({ input }) => input instanceof vscode.TabInputText && isAt(input.uri, file));
}

/** The file in the active tab, whichever editor shows it. */
export function activeTabUri(): vscode.Uri | undefined {
  return (vscode.window.tabGroups.activeTabGroup.activeTab?.input as { uri?: vscode.Uri } | undefined)?.uri;
}

/** In the open document's spelling, since another would open the file a second time. */
export function documentUri(file: string): vscode.Uri {
  return openDocumentAt(file)?.uri ?? uriAt(file);
}

/** Undefined while the file has no unsaved changes. NaN, which equals no version, when they are out of our sight. */
function unsavedVersion(file: string): number | undefined {
  const document = openDocumentAt(file);
  if (document) return document.isDirty ? document.version : undefined;
  return textTabAt(file)?.isDirty ? NaN : undefined;
}

/** A document with no unsaved changes is read from disk, since the editor's copy lags behind other programs' writes. */
function unsavedText(file: string): string | undefined {
  const document = openDocumentAt(file);
  return document?.isDirty ? document.getText() : undefined;
}

export async function readConfig(file: string): Promise<string | undefined> {
  return unsavedText(file) ?? readSavedConfig(files, file);
}

/** The encoding in which the editor shows the file, or would. */
export function shownEncoding(file: string): string {
  const settings = vscode.workspace.getConfiguration('files', uriAt(file));
  return openDocumentAt(file)?.encoding ?? settings.get('encoding', 'utf8');
}

export function sourceOf(file: string): Source {
  return {
    path: file,
    text: isTextFile(fileName(file)) ? unsavedText(file) : undefined,
    encoding: shownEncoding(file),
  };
}

/** Files as the user sees them, with any unsaved text. */
export const readers = { files, readConfig, sourceOf, unsavedVersion };
