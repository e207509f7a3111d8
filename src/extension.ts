import * as vscode from 'vscode';
import type { Extension } from './editor/activate';
import { COMMANDS, CONFIG_FILES, MODEL_VIEW_TYPE, PANEL_TYPE, TABLE_FILES } from './editor/workspace/contributions';

/** Only registers. `load` is called when a command, a panel, a config or a table first needs the rest. */
export function register(context: vscode.ExtensionContext, load: () => Promise<Extension>): void {
  let started: Promise<Extension> | undefined;
  const extension = () => (started ??= load());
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
