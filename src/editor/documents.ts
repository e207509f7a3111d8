import * as vscode from 'vscode';
import type { Source } from '../worker/calls';
import { readIfThere } from '../worker/read-config';

/** In the editor's spelling, so that paths to one file compare equal on Windows too. */
export function editorPath(file: string): string {
  return vscode.Uri.file(file).fsPath;
}

export function openDocumentAt(file: string): vscode.TextDocument | undefined {
  const wanted = editorPath(file);
  return vscode.workspace.textDocuments.find(({ uri }) => uri.scheme === 'file' && uri.fsPath === wanted);
}

export function isUnsaved(file: string): boolean {
  return openDocumentAt(file)?.isDirty ?? false;
}

/** A document with no unsaved changes is read from disk, since the editor's copy lags behind other programs' writes. */
function unsavedText(file: string): string | undefined {
  return isUnsaved(file) ? openDocumentAt(file)?.getText() : undefined;
}

export async function readConfig(file: string): Promise<string | undefined> {
  return unsavedText(file) ?? readIfThere(file);
}

export function sourceOf(file: string): Source {
  const settings = vscode.workspace.getConfiguration('files', openDocumentAt(file) ?? vscode.Uri.file(file));
  return { path: file, text: unsavedText(file), encoding: settings.get('encoding') };
}

/** Opens a file as text, at `line` counted from 1. `showTextDocument` would refuse a file above 50 MB. */
export async function showText(file: string, options: vscode.TextDocumentShowOptions, line?: number): Promise<void> {
  const selection = line === undefined ? undefined : new vscode.Range(line - 1, 0, line - 1, 0);
  await vscode.commands.executeCommand('vscode.openWith', vscode.Uri.file(file), 'default', { ...options, selection });
}
