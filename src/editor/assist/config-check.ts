import * as vscode from 'vscode';
import { withDerived } from '../config/formula-at';
import { schemaFindings, unknownColumns, unknownLabels } from '../problems/findings';
import type { Problems } from '../problems/problems';
import { isConfig } from '../workspace/documents';
import { problemOf } from '../workspace/failure';
import { FileWatch } from '../workspace/file-watch';
import { isStored, locationOf } from '../workspace/host';
import type { Outlines } from './outlines';

const TYPING_PAUSE_MS = 300;

/** Finds, as they are typed, an open config's wrong keys and formulas, and the names and labels that its table lacks. */
export function checkConfigs(outlines: Outlines, problems: Problems): vscode.Disposable {
  /** The table of each config that has been checked. */
  const tables = new Map<vscode.TextDocument, string>();
  const watch = new FileWatch({ touched: checkSoon });
  let timer: ReturnType<typeof setTimeout> | undefined;

  async function check(document: vscode.TextDocument): Promise<void> {
    const { text, data, outline, check: checkFormulas } = await outlines.of(document);
    const { derived, mistakes = [] } = (outline && (await checkFormulas())) ?? {};
    // An edit since then has a check of its own.
    if (document.isClosed || document.getText() !== text) return;
    if (data) tables.set(document, data);
    watch.follow([...tables.values()]);
    const names =
      data && outline
        ? [...unknownColumns(text, data, outline), ...unknownLabels(text, withDerived(text, outline, derived))]
        : [];
    const formulas = mistakes.map((mistake) => ({ ...mistake, severity: 'error' as const }));
    problems.set(document, { config: { path: locationOf(document.uri), text } }, [
      ...schemaFindings(text),
      ...names,
      ...formulas,
    ]);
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
      if (isConfig(document) || (isStored(document.uri) && !document.isDirty)) problems.publish();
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
