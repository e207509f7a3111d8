// Asking where a file goes, and telling where it went.
import * as vscode from 'vscode';
import { fileName, folderOf, inFolder, isUri } from '../../platform/locations';
import type { LiveFit } from '../fit/live-fit';
import { files } from '../workspace/files';
import { host, locationOf, uriAt } from '../workspace/host';
import { useEncoding } from '../workspace/open-text';
import { answerTo, inertText } from '../workspace/prompts';

/** Where a written file opens. It joins a text that is already at the side, so that each export takes no new column. */
export function atTheSide(): vscode.TextDocumentShowOptions {
  const isThere = (vscode.window.activeTextEditor?.viewColumn ?? 1) > 1;
  return { viewColumn: isThere ? vscode.ViewColumn.Active : vscode.ViewColumn.Beside, preview: false };
}

/** The dialog asks before it gives the name of a file that exists. */
export async function askWhere(title: string, suggestion: string, inputs: string[]): Promise<string> {
  const out = locationOf(await answerTo(vscode.window.showSaveDialog({ title, defaultUri: uriAt(suggestion) })));
  await files.checkOutput(out, inputs);
  return out;
}

export async function announce(file: string): Promise<void> {
  // A browser on the user's own machine cannot open a file on a remote one, nor one that only the editor can reach.
  const inBrowser = file.endsWith('.html') && !isUri(file) && !vscode.env.remoteName;
  const message = inertText(`Saved ${vscode.workspace.asRelativePath(uriAt(file))}.`);
  await answerTo(vscode.window.showInformationMessage(message, inBrowser ? 'Open in browser' : 'Open'));
  if (inBrowser) return void (await (host.openPage?.(file) ?? vscode.env.openExternal(uriAt(file))));
  await useEncoding(file, 'utf-8');
  await vscode.commands.executeCommand('vscode.open', uriAt(file), atTheSide());
}

/** Saves a chart or a table that the panel has drawn. */
export async function saveFromPanel(fit: LiveFit, name: string, content: Uint8Array): Promise<void> {
  const out = await askWhere('Save as', inFolder(folderOf(fit.subject.data), fileName(name)), fit.files);
  await files.write(out, content, fit.files);
  await announce(out);
}
