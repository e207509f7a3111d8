import * as vscode from 'vscode';
import type { Extension } from './editor/activate';
import { COMMANDS, CONFIG_FILES, MODEL_VIEW_TYPE, PANEL_TYPE, TABLE_FILES } from './editor/workspace/contributions';
import type { ExtensionHost } from './platform/host';

const nextTurn = () => new Promise((resolve) => setTimeout(resolve));

/** Loads in steps, so that other extensions get a turn between them. The schema is half of the work. */
async function load(context: vscode.ExtensionContext, loadHost: () => Promise<ExtensionHost>): Promise<Extension> {
  await import('./core/config/schema');
  await nextTurn();
  const { start } = await import('./editor/activate');
  await nextTurn();
  return start(context, await loadHost());
}

/** Only registers. The rest of the bundle is evaluated when a command, a panel, a config or a table first needs it. */
export function register(context: vscode.ExtensionContext, loadHost: () => Promise<ExtensionHost>): void {
  let started: Promise<Extension> | undefined;
  const extension = () => (started ??= load(context, loadHost));
  const startFor = (document: vscode.TextDocument) =>
    vscode.languages.match([CONFIG_FILES, TABLE_FILES], document) && extension();

  context.subscriptions.push(
    ...COMMANDS.map((name) =>
      vscode.commands.registerCommand(`classifyCsv.${name}`, async (argument) =>
        (await extension()).run(name, argument),
      ),
    ),
    vscode.window.registerWebviewPanelSerializer(PANEL_TYPE, {
      deserializeWebviewPanel: async (view, state) => (await extension()).revive(view, state),
    }),
    vscode.window.registerCustomEditorProvider(
      MODEL_VIEW_TYPE,
      {
        openCustomDocument: (uri) => ({ uri, dispose() {} }),
        resolveCustomEditor: async ({ uri }, view) => (await extension()).showModel(uri, view),
      },
      { webviewOptions: { retainContextWhenHidden: true, enableFindWidget: true } },
    ),
    vscode.workspace.onDidOpenTextDocument(startFor),
  );
  vscode.workspace.textDocuments.forEach(startFor);
}
