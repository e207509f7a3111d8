import path from 'node:path';
import * as vscode from 'vscode';
import { nearest } from '../../core/config/nearest';
import { findColumn } from '../../core/plan/names';
import { quote } from '../../core/wording';
import { columnMentions } from '../config/names';
import { CONFIG_FILES } from '../contributions';
import { problemOf } from '../failure';
import type { Outlined, Outlines } from './outlines';
import type { Finding, Problems } from './problems';

const TYPING_PAUSE_MS = 300;

function unknownNames(text: string, { data, outline }: Outlined): Finding[] {
  const names = outline.columns.map(({ name }) => name);
  return columnMentions(text)
    .filter(({ name }) => !findColumn(outline, name))
    .map(({ name, path: at }) => {
      const near = nearest(name, names);
      const change =
        near === undefined ? [] : [{ title: `Change to ${quote(near)}`, edits: [{ path: at, value: near }] }];
      const remove = typeof at.at(-1) === 'number' ? [{ title: `Remove ${quote(name)}`, edits: [{ path: at }] }] : [];
      const wayOut = near === undefined ? 'Ctrl+Space lists its columns.' : `Did you mean ${quote(near)}?`;
      return {
        message: `${path.basename(data)} has no column ${quote(name)}. ${wayOut}`,
        severity: 'error',
        place: { file: 'config', path: at },
        fixes: [...change, ...remove],
      };
    });
}

/** Underlines, as they are typed, the names in an open config that its table lacks. */
export function checkNames(outlines: Outlines, problems: Problems): vscode.Disposable {
  const isConfig = (document: vscode.TextDocument) => vscode.languages.match(CONFIG_FILES, document) > 0;
  let timer: NodeJS.Timeout | undefined;

  async function check(document: vscode.TextDocument): Promise<void> {
    const table = await outlines.of(document);
    if (!table || document.isClosed) return problems.clear(document);
    const config = { path: document.uri.fsPath, text: document.getText() };
    problems.set(document, { config, data: table.data }, unknownNames(config.text, table));
  }

  function checkSoon(): void {
    clearTimeout(timer);
    timer = setTimeout(() => {
      for (const { document } of vscode.window.visibleTextEditors)
        if (isConfig(document)) check(document).catch(problemOf);
    }, TYPING_PAUSE_MS);
  }

  checkSoon();
  return vscode.Disposable.from(
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      if (!isConfig(document)) return;
      problems.publish();
      checkSoon();
    }),
    vscode.workspace.onDidCloseTextDocument((document) => {
      outlines.forget(document);
      problems.clear(document);
    }),
    // A config may have come into view, or its table changed.
    vscode.workspace.onDidSaveTextDocument(checkSoon),
    vscode.window.onDidChangeVisibleTextEditors(checkSoon),
    { dispose: () => clearTimeout(timer) },
  );
}
