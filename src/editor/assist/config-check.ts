import * as vscode from 'vscode';
import { schemaFindings, unknownColumns, unknownLabels } from '../problems/findings';
import type { Problems } from '../problems/problems';
import { CONFIG_FILES } from '../workspace/contributions';
import { problemOf } from '../workspace/failure';
import { FileWatch } from '../workspace/file-watch';
import type { Outlines } from './outlines';

const TYPING_PAUSE_MS = 300;

/** Finds, as they are typed, the wrong keys of an open config, and the names and labels in it that its table lacks. */
export function checkConfigs(outlines: Outlines, problems: Problems): vscode.Disposable {
  const isConfig = (document: vscode.TextDocument) => vscode.languages.match(CONFIG_FILES, document) > 0;
  /** The table of each config that has been checked. */
  const tables = new Map<vscode.TextDocument, string>();
  const watch = new FileWatch({ touched: checkSoon });
  let timer: NodeJS.Timeout | undefined;

  async function check(document: vscode.TextDocument): Promise<void> {
    const { data, outline } = await outlines.of(document);
    if (document.isClosed) return;
    if (data) tables.set(document, data);
    watch.follow([...tables.values()]);
    const text = document.getText();
    const names = data && outline ? [...unknownColumns(text, data, outline), ...unknownLabels(text, outline)] : [];
    problems.set(document, { config: { path: document.uri.fsPath, text } }, [...schemaFindings(text), ...names]);
  }

  /** A config that is out of view matters only while the Problems view lists it. */
  function checkSoon(): void {
    clearTimeout(timer);
    timer = setTimeout(() => {
      const inView = vscode.window.visibleTextEditors.map(({ document }) => document).filter(isConfig);
      const listed = [...tables.keys()].filter((document) => problems.has(document));
      for (const document of new Set([...inView, ...listed])) check(document).catch(problemOf);
    }, TYPING_PAUSE_MS);
  }

  checkSoon();
  return vscode.Disposable.from(
    watch,
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      // A table that is loaded anew loses its squiggles.
      if (isConfig(document) || (document.uri.scheme === 'file' && !document.isDirty)) problems.publish();
      if (isConfig(document)) checkSoon();
    }),
    vscode.workspace.onDidCloseTextDocument((document) => {
      tables.delete(document);
      outlines.forget(document);
      problems.clear(document);
    }),
    // A config may have come into view, or its table changed.
    vscode.workspace.onDidSaveTextDocument(checkSoon),
    vscode.window.onDidChangeVisibleTextEditors(checkSoon),
    { dispose: () => clearTimeout(timer) },
  );
}
