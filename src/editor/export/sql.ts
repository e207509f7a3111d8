// "Export as SQL", from a panel's fit or from a saved model.
import * as vscode from 'vscode';
import {
  defaultTableName,
  refuseRowsInSql,
  SQL_DIALECTS,
  SQL_TITLES,
  tableNameProblem,
  type SqlDialectName,
} from '../../core/export/sql/target';
import { toUtf8 } from '../../core/text/utf8';
import type { ModelName } from '../../core/models/registry';
import { fileName, withEnding } from '../../platform/locations';
import type { ScoringModel } from '../../protocol/calls';
import { files } from '../workspace/files';
import { showText } from '../workspace/open-text';
import { answerTo, inertText, withProgress } from '../workspace/prompts';
import type { ExportServices } from './export';
import { askWhere, atTheSide } from './save';

interface ExportedModel {
  source: ScoringModel;
  kind: ModelName;
  title: string;
  /** The training file, or its name. */
  table: string;
  /** The files behind the model. The query is offered a place beside the first, and can overwrite none. */
  inputs: string[];
}

const LAST_DIALECT = 'sqlDialect';

/** The one last chosen comes first. */
async function askDialect(state: vscode.Memento, model: string): Promise<SqlDialectName> {
  const last = state.get(LAST_DIALECT);
  const dialects = SQL_DIALECTS.toSorted((a, b) => Number(b === last) - Number(a === last));
  const items = dialects.map((dialect) => ({ label: SQL_TITLES[dialect], dialect }));
  const options = { title: inertText(`Database for the query of ${model}`), ignoreFocusOut: true };
  const { dialect } = await answerTo(vscode.window.showQuickPick(items, options));
  await state.update(LAST_DIALECT, dialect);
  return dialect;
}

function askTable(dialect: SqlDialectName, file: string): Promise<string> {
  const orFile = dialect === 'duckdb' ? ', or a file such as new.csv' : '';
  return answerTo(
    vscode.window.showInputBox({
      title: 'Table to score',
      prompt: `A table or view in ${SQL_TITLES[dialect]}, such as sales.customers${orFile}`,
      value: defaultTableName(file),
      ignoreFocusOut: true,
      validateInput: (name) => inertText(tableNameProblem(name) ?? ''),
    }),
  );
}

export async function exportSql({ context, engine }: ExportServices, model: ExportedModel): Promise<void> {
  const { source, kind, title, inputs } = model;
  refuseRowsInSql(kind);
  const dialect = await askDialect(context.globalState, title);
  const table = await askTable(dialect, fileName(model.table));
  // A model that is too large is refused before the question of where to save it.
  const query = await withProgress('Writing the query', (options) =>
    engine.call('exportSql', { ...source, dialect, table }, options),
  );
  const out = await askWhere('Export as SQL', withEnding(inputs[0], `.${dialect}.sql`), inputs);
  await files.write(out, toUtf8(query), inputs);
  await showText(out, { ...atTheSide(), encoding: 'utf-8' });
}
