import * as vscode from 'vscode';
import { Fault } from '../../core/problem';
import { Cancelled } from '../../core/task-context';
import { listed } from '../../core/text/wording';
import { fileName } from '../../platform/locations';
import type { FitResult, LiveFit } from '../fit/live-fit';
import { documentUri } from '../workspace/documents';
import { useEncoding } from '../workspace/open-text';
import { answerTo, withProgress } from '../workspace/prompts';

/** The result that the panel shows, or is about to. */
export async function currentResult(fit: LiveFit): Promise<FitResult> {
  const cancelling = (signal: AbortSignal) =>
    new Promise<never>((_, reject) => signal.addEventListener('abort', () => reject(new Cancelled())));
  const result = await withProgress('Waiting for the fit', ({ signal }) =>
    Promise.race([fit.upToDate(), cancelling(signal)]),
  );
  if (result?.report.models.some(({ status }) => status === 'ok')) return result;
  throw new Fault('That needs a finished, up-to-date fit. The panel says what stopped this one.');
}

/** The same for a script or a report, which point to the tables on disk. It offers to save those that were not. */
export async function savedResult(fit: LiveFit): Promise<FitResult> {
  const result = await currentResult(fit);
  const { data, test, config } = result.job;
  const unsaved = [data, test].flatMap((source) => (source?.text === undefined ? [] : source.path));
  if (unsaved.length === 0) return result;
  for (const file of unsaved) await useEncoding(file, config.csv.encoding);
  const message = `Save ${listed(unsaved.map((file) => fileName(file)))} first?`;
  const detail = 'The fit includes unsaved changes, and this export points to the file on disk.';
  await answerTo(vscode.window.showWarningMessage(message, { modal: true, detail }, 'Save and export'));
  for (const file of unsaved) await vscode.workspace.save(documentUri(file));
  return currentResult(fit);
}
