import path from 'node:path';
import * as vscode from 'vscode';
import { Fault } from '../../core/problem';
import { CONFIG_SUFFIX, findConfig } from '../../worker/find-config';
import { TABLE_NAME, tablesOf } from '../config/tables-of';
import { editorPath, readConfig } from '../documents';
import type { Subject } from '../panel/live-fit';
import type { Panels } from '../panel/panels';
import { answerTo, literal } from '../prompts';

/** Rainbow CSV renames the language to `csv (semicolon)`, `dynamic csv` and so on. */
const TABLE_LANGUAGE = /^(dynamic )?[ct]sv/;
const MOST_LISTED = 200;

export const TABLE_FILTERS = { Tables: ['csv', 'tsv', 'txt'], 'All files': ['*'] };

/** The active tab's file, if it is a table or a config. Above 50 MB a file has a tab but no editor or document. */
function activeFile(): vscode.Uri | undefined {
  const uri = (vscode.window.tabGroups.activeTabGroup.activeTab?.input as { uri?: vscode.Uri } | undefined)?.uri;
  if (!uri) return undefined;
  const language = vscode.window.activeTextEditor?.document.languageId ?? '';
  return TABLE_NAME.test(uri.path) || uri.path.endsWith(CONFIG_SUFFIX) || TABLE_LANGUAGE.test(language)
    ? uri
    : undefined;
}

async function pickTable(files: string[]): Promise<string> {
  const items = files.toSorted().map((file) => ({
    label: literal(path.basename(file)),
    description: literal(vscode.workspace.asRelativePath(file)).slice(0, -path.basename(file).length),
    file,
  }));
  const browse = { label: '$(folder-opened) Browse…', alwaysShow: true, file: undefined };
  const title = 'Table to classify';
  const { file } = items.length ? await answerTo(vscode.window.showQuickPick([...items, browse], { title })) : browse;
  return file ?? (await answerTo(vscode.window.showOpenDialog({ title, filters: TABLE_FILTERS })))[0].fsPath;
}

async function subjectOfConfig(config: string, panels: Panels): Promise<Subject> {
  const panel = panels.all.find(({ fit }) => fit.inputs.config?.path === config);
  const tables = (await tablesOf({ path: config, text: (await readConfig(config)) ?? '' })).map(editorPath);
  if (panel && tables.includes(panel.fit.subject.data)) return panel.fit.subject;
  if (tables.length === 0) {
    throw new Fault(`No CSV goes with ${path.basename(config)}. Name one in it, as "data": "table.csv".`);
  }
  const data = tables.length === 1 ? tables[0] : await pickTable(tables);
  return (await findConfig(data, readConfig))?.path === config ? { data } : { data, config };
}

/** What a command is about: the file it was given, the active tab, the last panel, or else a table that the user picks. */
export async function subjectOf(argument: unknown, panels: Panels): Promise<Subject> {
  // A button on the panel's title passes the webview's own URI.
  const uri = argument instanceof vscode.Uri && argument.scheme !== 'webview-panel' ? argument : activeFile();
  if (!uri) {
    if (panels.all.length > 0) return panels.all[0].fit.subject;
    const files = await vscode.workspace.findFiles('**/*.{csv,tsv,CSV,TSV}', '**/{node_modules,.*}/**', MOST_LISTED);
    return { data: await pickTable(files.map(({ fsPath }) => fsPath)) };
  }
  if (uri.scheme !== 'file') {
    throw new Fault(`${path.basename(uri.path)} is not a file on disk. Save it, so that its config can lie beside it.`);
  }
  return uri.path.endsWith(CONFIG_SUFFIX) ? subjectOfConfig(uri.fsPath, panels) : { data: uri.fsPath };
}
