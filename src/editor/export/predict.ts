// Scoring another table, with a panel's fit or a saved model.
import * as vscode from 'vscode';
import { rowsKept } from '../../core/export/top-list';
import { COMMON_ENCODINGS } from '../../core/formats/csv/encodings';
import { Fault } from '../../core/problem';
import { copyEnding, tableTitle } from '../../core/table/file-kind';
import type { EngineClient } from '../../platform/engine-client';
import { fileName, folderOf, withEnding } from '../../platform/locations';
import type { RowsToScore, Scorable, ScoringModel } from '../../protocol/calls';
import type { ScoredMessage } from '../../protocol/panel-messages';
import { sourceOf } from '../workspace/documents';
import { locationOf, uriAt } from '../workspace/host';
import { pickSheet } from '../workspace/pick-sheet';
import { answerTo, inertText, TABLE_FILTERS, withProgress } from '../workspace/prompts';
import { askForList } from './list-choice';
import { askWhere } from './save';

export interface ScoredFile {
  message: ScoredMessage;
  /** The file that was written. */
  file: string;
  encoding: string;
}

async function pickEncoding(file: string, cause: string): Promise<string> {
  const items = COMMON_ENCODINGS.map(([label, description]) => ({ label, description }));
  const options = { title: inertText(`Encoding of ${file}`), placeHolder: cause, ignoreFocusOut: true };
  return (await answerTo(vscode.window.showQuickPick(items, options))).label;
}

/** Has the user settle what the file leaves open, until the model accepts it. */
async function accepted(
  engine: EngineClient,
  model: ScoringModel,
  input: RowsToScore,
): Promise<{ input: RowsToScore; scorable: Scorable }> {
  const file = fileName(input.rows.path);
  try {
    const scorable = await withProgress(`Reading ${file}`, (options) =>
      engine.call('checkRows', { ...model, ...input }, options),
    );
    return { input, scorable };
  } catch (error) {
    if (!(error instanceof Fault) || !error.problem.retry) throw error;
    const { retry, message } = error.problem;
    if (retry === 'encoding') return accepted(engine, model, { ...input, encoding: await pickEncoding(file, message) });
    if (retry === 'sheet') {
      return accepted(engine, model, {
        ...input,
        rows: { ...input.rows, sheet: await pickSheet(engine, input.rows.path) },
      });
    }
    const question = `${file} is unlike the rows that the model learnt from.`;
    await answerTo(vscode.window.showWarningMessage(question, { modal: true, detail: message }, 'Score anyway'));
    return accepted(engine, model, { ...input, insist: true });
  }
}

/** `inputs` are the files behind the model. The dialog opens beside the first, and none can be overwritten. */
export async function scoreFile(
  engine: EngineClient,
  model: ScoringModel,
  title: string,
  inputs: string[],
): Promise<ScoredFile> {
  const [picked] = await answerTo(
    vscode.window.showOpenDialog({
      title: inertText(`Rows to score with ${title}`),
      openLabel: 'Predict',
      defaultUri: uriAt(folderOf(inputs[0])),
      filters: TABLE_FILTERS,
    }),
  );
  const rows = locationOf(picked);
  const { input, scorable } = await accepted(engine, model, { rows: sourceOf(rows) });
  const file = fileName(rows);
  const choice = await askForList(file, scorable);
  const what = choice.top ? `top-${rowsKept(choice.top, scorable.rows)}` : 'predicted';
  const out = await askWhere('Save the predictions', withEnding(rows, `.${what}${copyEnding(file)}`), [
    rows,
    ...inputs,
  ]);
  const { scoring, encoding } = await withProgress(`Scoring ${file}`, (options) =>
    engine.call('predict', { ...model, ...input, ...choice, out }, options),
  );
  const scored = tableTitle(file, input.rows.sheet);
  return { message: { type: 'scored', file: scored, out: fileName(out), scoring }, file: out, encoding };
}
