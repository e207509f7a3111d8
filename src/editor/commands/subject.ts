import * as vscode from 'vscode';
import { Fault } from '../../core/problem';
import { isTableName, TABLE_ENDINGS } from '../../core/table/file-kind';
import { CONFIG_SUFFIX, findConfig } from '../../platform/find-config';
import { fileName, sameLocation } from '../../platform/locations';
import { tablesOf } from '../config/tables-of';
import { subjectFor, type Subject } from '../fit/inputs';
import type { Panels } from '../panel/panels';
import { activeTabUri, readConfig, readers } from '../workspace/documents';
import { isStored, locationOf, uriAt } from '../workspace/host';
import { answerTo, inertText, TABLE_FILTERS } from '../workspace/prompts';

/** Rainbow CSV renames the language to `csv (semicolon)`, `dynamic csv` and so on. */
const TABLE_LANGUAGE = /^(dynamic )?[ct]sv/;
const MOST_LISTED = 200;

/** The argument by which the walkthrough asks for a table, whatever is open. */
const PICK_TABLE = 'pick';

/** The active tab's file, if it is a table or a config. Above 50 MB a file has a tab but no editor or document. */
function activeFile(): vscode.Uri | undefined {
  const uri = activeTabUri();
  if (!uri) return undefined;
  const language = vscode.window.activeTextEditor?.document.languageId ?? '';
  return isTableName(uri.path) || uri.path.endsWith(CONFIG_SUFFIX) || TABLE_LANGUAGE.test(language) ? uri : undefined;
}

async function pickTable(files: string[]): Promise<string> {
  const items = files.toSorted().map((file) => ({
    label: inertText(fileName(file)),
    description: inertText(vscode.workspace.asRelativePath(uriAt(file))).slice(0, -fileName(file).length),
    file,
  }));
  const browse = { label: '$(folder-opened) Browse…', alwaysShow: true, file: undefined };
  const title = 'Table to classify';
  const { file } = items.length ? await answerTo(vscode.window.showQuickPick([...items, browse], { title })) : browse;
  return file ?? locationOf((await answerTo(vscode.window.showOpenDialog({ title, filters: TABLE_FILTERS })))[0]);
}

/** Offers the workspace's tables, or those whose name is in a tab's `label`. */
async function pickFromWorkspace(label = ''): Promise<Subject> {
  const endings = TABLE_ENDINGS.flatMap((ending) => [ending, ending.toUpperCase()]);
  const found = await vscode.workspace.findFiles(`**/*.{${endings.join()}}`, '**/{node_modules,.*}/**', MOST_LISTED);
  const files = found.map(locationOf).filter((file) => isTableName(fileName(file)));
  const labelled = files.filter((file) => ` ${label}`.endsWith(` ${fileName(file)}`));
  return { data: await pickTable(labelled.length > 0 ? labelled : files) };
}

/** Positron shows a CSV in its data explorer, whose URI wraps the file's URI or, in older versions, its path. */
function behindExplorer(uri: vscode.Uri): vscode.Uri {
  const wrapped = /^positron-data-explorer-duckdb:(.+)/.exec(uri.path)?.[1];
  if (uri.scheme !== 'positron-data-explorer' || !wrapped) return uri;
  if (wrapped.startsWith('/')) return vscode.Uri.file(wrapped);
  const file = vscode.Uri.parse(wrapped);
  return file.scheme === 'vscode-remote' ? vscode.Uri.file(file.path) : file;
}

async function subjectOfConfig(config: string, panels: Panels): Promise<Subject> {
  const inUse = panels.using(config).at(0)?.fit.subject;
  const tables = await tablesOf({ path: config, text: (await readConfig(config)) ?? '' });
  // A panel keeps its config when either file is renamed.
  if (inUse && (tables.length === 0 || tables.some((table) => sameLocation(table, inUse.data)))) return inUse;
  if (tables.length === 0) {
    throw new Fault(`No table goes with ${fileName(config)}. Name one in it, as "data": "table.csv".`);
  }
  return subjectFor(tables.length === 1 ? tables[0] : await pickTable(tables), config, readers);
}

/** A table that was renamed finds no config by its name, but its panel still has one. */
async function subjectOfTable(data: string, panels: Panels): Promise<Subject> {
  const inUse = panels.all.find(({ fit }) => sameLocation(fit.subject.data, data))?.fit.subject;
  return inUse && !(await findConfig(data, readers)) ? inUse : { data };
}

/** What a command is about: the file it was given, the active tab, the last panel, or else a table that the user picks. */
export async function subjectOf(argument: unknown, panels: Panels): Promise<Subject> {
  if (argument === PICK_TABLE) return pickFromWorkspace();
  // A button on the panel's title passes the webview's own URI.
  const given = argument instanceof vscode.Uri && argument.scheme !== 'webview-panel';
  const uri = given ? behindExplorer(argument) : activeFile();
  if (!uri) {
    // Of a tab in Positron's data explorer, an extension sees only the label, such as "Data: churn.csv".
    const { input, label = '' } = vscode.window.tabGroups.activeTabGroup.activeTab ?? {};
    if (!input && (isTableName(label) || label.startsWith('Data: '))) return pickFromWorkspace(label);
    return panels.all.at(0)?.fit.subject ?? pickFromWorkspace();
  }
  if (!isStored(uri)) {
    throw new Fault(`${fileName(uri.path)} is not a saved file. Save it, so that its config can lie beside it.`);
  }
  return (uri.path.endsWith(CONFIG_SUFFIX) ? subjectOfConfig : subjectOfTable)(locationOf(uri), panels);
}
