// A file that the editor opens in another encoding than its own loses its accents at the next save.
import * as vscode from 'vscode';
import { editorName, standardName } from '../../core/formats/csv/encodings';
import { Fault } from '../../core/problem';
import { isTextFile } from '../../core/table/file-kind';
import { CONFIG_SUFFIX } from '../../platform/find-config';
import { fileName } from '../../platform/locations';
import { textKindOf } from '../../platform/utf8-check';
import { isAt, openDocumentAt, shownEncoding, documentUri } from './documents';
import { files } from './files';
import { isStored, locationOf } from './host';
import { reportingFaults } from './prompts';

/** Decoding anew throws the cursor to another line, so it is put back where the user or a command last set it. */
async function reopen(file: string, encoding: string): Promise<void> {
  const cursors = new Map(vscode.window.visibleTextEditors.map((editor) => [editor, editor.selection]));
  const moves = vscode.window.onDidChangeTextEditorSelection(
    ({ textEditor, kind }) => kind !== undefined && cursors.set(textEditor, textEditor.selection),
  );
  // Above 50 MB this sets the encoding, and then refuses to give the document.
  await vscode.workspace
    .openTextDocument(documentUri(file), { encoding: editorName(encoding) })
    .then(undefined, () => {});
  moves.dispose();
  for (const [editor, cursor] of cursors) if (isAt(editor.document.uri, file)) editor.selection = cursor;
}

/** Has the editor hold a file in `encoding`, and a config in UTF-8, unless the file's bytes say otherwise. */
export async function useEncoding(file: string, encoding?: string): Promise<void> {
  const wanted = fileName(file).endsWith(CONFIG_SUFFIX) ? 'utf-8' : encoding && standardName(encoding);
  const shown = shownEncoding(file);
  if (!wanted || !isTextFile(fileName(file)) || standardName(shown) === wanted) return;
  const found = await textKindOf(files.read(file)).catch(() => {});
  if (!found || found.isMarked) return;
  const { kind } = found;
  if (kind !== 'ascii' && (kind === 'utf-8') !== (wanted === 'utf-8')) return;

  if (!openDocumentAt(file)?.isDirty) await reopen(file, wanted);
  // A keystroke made meanwhile also keeps the text as it was first decoded.
  const document = openDocumentAt(file);
  if (document?.isDirty && document.getText().includes('\uFFFD')) {
    throw new Fault(
      `${fileName(file)} is ${wanted} text, but was opened as ${shown}, so saving it would damage it. Close it without saving, and open it again.`,
    );
  }
}

interface TextOptions extends vscode.TextDocumentShowOptions {
  /** Counted from 1. */
  line?: number;
  encoding?: string;
}

/** Opens a file as text. `showTextDocument` would refuse a file above 50 MB. */
export async function showText(file: string, { line, encoding, ...options }: TextOptions): Promise<void> {
  const selection = line === undefined ? undefined : new vscode.Range(line - 1, 0, line - 1, 0);
  await useEncoding(file, encoding);
  await vscode.commands.executeCommand('vscode.openWith', documentUri(file), 'default', { ...options, selection });
  // The editor may have guessed another encoding, or let go of a large file meanwhile.
  await useEncoding(file, encoding);
}

/** The same care for what the editor opens by itself, as from the Problems view or the explorer. */
export function keepEncodings(encodingOf: (file: string) => Promise<string | undefined>): vscode.Disposable {
  const keep = ({ uri }: { uri: vscode.Uri }) =>
    isStored(uri) && reportingFaults(async () => useEncoding(locationOf(uri), await encodingOf(locationOf(uri))));
  vscode.workspace.textDocuments.forEach(keep);
  return vscode.Disposable.from(
    vscode.workspace.onDidOpenTextDocument(keep),
    vscode.window.tabGroups.onDidChangeTabs(({ opened }) => {
      for (const { input } of opened) if (input instanceof vscode.TabInputText) keep(input);
    }),
  );
}
