// Asking where a file goes, and telling where it went.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import * as vscode from 'vscode';
import { checkOutput, writeWhole } from '../../platform/node/write-file';
import type { LiveFit } from '../fit/live-fit';
import { useEncoding } from '../workspace/open-text';
import { answerTo, inertText } from '../workspace/prompts';

export const BESIDE = { viewColumn: vscode.ViewColumn.Beside, preview: false };

/** `churn.report.html` for `churn.csv` and `.report.html`. */
export function named(file: string, ending: string): string {
  const { dir, name } = path.parse(file);
  return path.join(dir, name + ending);
}

/** The dialog asks before it gives the name of a file that exists. */
export async function askWhere(title: string, suggestion: string, inputs: string[]): Promise<string> {
  const { fsPath } = await answerTo(vscode.window.showSaveDialog({ title, defaultUri: vscode.Uri.file(suggestion) }));
  await checkOutput(fsPath, inputs);
  return fsPath;
}

/** On Windows, `openExternal` fails on a path with letters beyond ASCII, which it percent-encodes. */
export async function openInBrowser(file: string): Promise<unknown> {
  if (process.platform !== 'win32' || /^[ -~]*$/.test(file)) return vscode.env.openExternal(vscode.Uri.file(file));
  const explorer = path.win32.join(process.env.SystemRoot ?? 'C:\\Windows', 'explorer.exe');
  // Explorer splits at a comma outside quotes. No path on Windows holds a quote.
  return once(spawn(explorer, [`"${file}"`], { windowsVerbatimArguments: true, stdio: 'ignore' }), 'spawn');
}

export async function announce(file: string): Promise<void> {
  // A browser on the user's own machine cannot open a file on a remote one.
  const inBrowser = file.endsWith('.html') && !vscode.env.remoteName;
  const message = inertText(`Saved ${vscode.workspace.asRelativePath(file)}.`);
  await answerTo(vscode.window.showInformationMessage(message, inBrowser ? 'Open in browser' : 'Open'));
  if (inBrowser) return void (await openInBrowser(file));
  await useEncoding(file, 'utf-8');
  await vscode.commands.executeCommand('vscode.open', vscode.Uri.file(file), BESIDE);
}

/** Saves a chart or a table that the panel has drawn. */
export async function saveFromPanel(fit: LiveFit, name: string, content: Uint8Array): Promise<void> {
  const out = await askWhere('Save as', path.join(path.dirname(fit.subject.data), path.basename(name)), fit.files);
  await writeWhole(out, content, fit.files);
  await announce(out);
}
