import * as vscode from 'vscode';
import { editedText } from '../../core/config/edit-text';
import { toUtf8 } from '../../core/text/utf8';
import { Fault, type ConfigEdit } from '../../core/problem';
import { ownConfigPath, type ConfigText } from '../../platform/find-config';
import { locationText } from '../../platform/locations';
import { notUtf8 } from '../../platform/read-config';
import { textKindOf } from '../../platform/utf8-check';
import { documentUri } from '../workspace/documents';
import { files } from '../workspace/files';
import { useEncoding } from '../workspace/open-text';
import { rebased } from './rebase';

/** Some edits, or a whole new text. */
export type ConfigChange = ConfigEdit[] | { text: string };

/** Writes a table's first config, never over another, and gives its path. */
export async function createConfig(data: string, text: string): Promise<string> {
  const file = ownConfigPath(data);
  await files.create(file, toUtf8(text));
  return file;
}

/** The one stretch in which two texts differ. */
function difference(before: string, after: string): { start: number; end: number; text: string } {
  const most = Math.min(before.length, after.length);
  let start = 0;
  let tail = 0;
  while (start < most && before[start] === after[start]) start++;
  while (tail < most - start && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  // The editor would move an end that falls within a surrogate pair or a CRLF.
  if (/[\ud800-\udbff\r]/.test(before[start - 1] ?? '')) start--;
  if (/[\udc00-\udfff]/.test(before[before.length - tail] ?? '')) tail--;
  return { start, end: before.length - tail, text: after.slice(start, after.length - tail) };
}

async function edit(base: ConfigText, edits: ConfigChange): Promise<boolean> {
  // The editor keeps a moved file's document, and saving that would bring the file back, with its folder.
  const bytes = await files.readIfThere(base.path);
  if (!bytes)
    throw new Fault(`The config ${locationText(base.path)} has been moved or deleted, so it was not changed.`);
  await useEncoding(base.path);
  const document = await vscode.workspace.openTextDocument(documentUri(base.path));
  const wasSaved = !document.isDirty;
  const now = document.getText();
  if (now.includes('\uFFFD') && (await textKindOf([bytes])).kind === 'other') throw notUtf8(base.path);
  const after = 'text' in edits ? edits.text : editedText(now, rebased(edits, base.text, now));
  const { start, end, text } = difference(now, after);
  if (start === end && text === '') return false;
  const change = new vscode.WorkspaceEdit();
  change.replace(document.uri, new vscode.Range(document.positionAt(start), document.positionAt(end)), text);
  return (await vscode.workspace.applyEdit(change)) && wasSaved && (await document.save());
}

let lastEdit: Promise<unknown> = Promise.resolve();

/**
 * Edits the config as one step of its undo history, and saves it unless it held unsaved changes, which are the user's to
 * save. True when it saved. Edits wait their turn: one that found the file between another's change and its save would not save.
 */
export function editConfig(base: ConfigText, edits: ConfigChange): Promise<boolean> {
  const done = lastEdit.then(() => edit(base, edits));
  lastEdit = done.catch(() => {});
  return done;
}
