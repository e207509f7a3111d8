import fs from 'node:fs/promises';
import path from 'node:path';
import * as vscode from 'vscode';
import type { ExportKind } from '../../../webview/messages';
import { htmlReport } from '../../core/export/html';
import { MODEL_TITLES, type ModelName } from '../../core/plan/plan';
import { Fault } from '../../core/problem';
import { refuseInputs, writeWhole } from '../../worker/write-file';
import { showText, sourceOf } from '../documents';
import type { LiveFit, Result } from '../panel/live-fit';
import { ASSETS } from '../panel/page';
import type { Services } from '../panel/panel';
import { answerTo, literal, withProgress } from '../prompts';
import { scoringText } from './scoring-text';
import { TABLE_FILTERS } from './subject';

interface Export extends Services {
  fit: LiveFit;
  result: Result;
  model: ModelName;
}

const BESIDE = { viewColumn: vscode.ViewColumn.Beside, preview: false };

/** `churn.report.html` for `churn.csv` and `.report.html`. */
function named(file: string, ending: string): string {
  const { dir, name } = path.parse(file);
  return path.join(dir, name + ending);
}

/** The dialog asks before it gives the name of a file that exists. */
async function askWhere(title: string, suggestion: string, inputs: string[]): Promise<string> {
  const { fsPath } = await answerTo(vscode.window.showSaveDialog({ title, defaultUri: vscode.Uri.file(suggestion) }));
  await refuseInputs(fsPath, inputs);
  return fsPath;
}

async function announce(file: string): Promise<void> {
  const uri = vscode.Uri.file(file);
  // A browser on the user's own machine cannot open a file on a remote one.
  const inBrowser = file.endsWith('.html') && !vscode.env.remoteName;
  const button = inBrowser ? 'Open in browser' : 'Open';
  await answerTo(
    vscode.window.showInformationMessage(literal(`Saved ${vscode.workspace.asRelativePath(file)}.`), button),
  );
  await (inBrowser ? vscode.env.openExternal(uri) : vscode.commands.executeCommand('vscode.open', uri, BESIDE));
}

async function exportHtml({ context, engine, fit, result }: Export): Promise<void> {
  const choices = [
    { label: 'Figures and charts only', description: 'Holds no row of the table', withRows: false },
    { label: 'With rows', description: 'Adds the plotted points and the most confident errors', withRows: true },
  ];
  const { withRows } = await answerTo(vscode.window.showQuickPick(choices, { title: 'What the report holds' }));
  const out = await askWhere('Export HTML report', named(fit.subject.data, '.report.html'), fit.files);
  const snapshot = await withProgress('Preparing the report', (options) =>
    engine.call(
      'snapshot',
      { session: fit.session, configText: (fit.result ?? result).config.text, withRows },
      options,
    ),
  );
  const asset = (file: string) => fs.readFile(context.asAbsolutePath(file), 'utf8');
  const assets = { script: await asset(ASSETS.script), style: await asset(ASSETS.style) };
  await writeWhole(out, htmlReport(snapshot, assets), fit.files);
  await announce(out);
}

async function exportScript({ engine, fit }: Export, language: 'r' | 'python'): Promise<void> {
  const [title, ending] = language === 'r' ? ['Export as R', '.R'] : ['Export as Python', '.py'];
  const out = await askWhere(title, named(fit.subject.data, `_classify${ending}`), fit.files);
  const script = await withProgress('Writing the script', (options) =>
    engine.call('exportScript', { session: fit.session, language, folder: path.dirname(out) }, options),
  );
  await writeWhole(out, script, fit.files);
  await showText(out, BESIDE);
}

async function exportHeldOut({ engine, fit, result, model }: Export): Promise<void> {
  const scored = result.test ?? fit.subject.data;
  const suggestion = named(scored, `.held-out${path.extname(scored)}`);
  const out = await askWhere(`Export held-out predictions of ${MODEL_TITLES[model]}`, suggestion, fit.files);
  await withProgress('Writing the predictions', (options) =>
    engine.call('exportHeldOut', { session: fit.session, model, out }, options),
  );
  await showText(out, BESIDE);
}

async function predict({ engine, fit, result, model }: Export): Promise<void> {
  const [{ fsPath: rows }] = await answerTo(
    vscode.window.showOpenDialog({
      title: `Rows to score with ${MODEL_TITLES[model]}`,
      openLabel: 'Predict',
      defaultUri: vscode.Uri.file(path.dirname(fit.subject.data)),
      filters: TABLE_FILTERS,
    }),
  );
  const suggestion = named(rows, `.predicted${path.extname(rows)}`);
  const out = await askWhere('Save the predictions', suggestion, [rows, ...fit.files]);
  const job = { ...result.job, models: [model] };
  const scoring = await withProgress(`Scoring ${path.basename(rows)}`, (options) =>
    engine.call('predict', { job, rows: sourceOf(rows), out }, options),
  );
  await showText(out, BESIDE);
  void vscode.window.showInformationMessage(literal(scoringText(scoring, result.report, model)));
}

const EXPORTS: Record<ExportKind, (work: Export) => Promise<void>> = {
  html: exportHtml,
  r: (work) => exportScript(work, 'r'),
  python: (work) => exportScript(work, 'python'),
  'held-out': exportHeldOut,
  predict,
};

/** Hands over the fit on screen. With no `model`: a comparison's choice, else the one that was fitted. */
export async function exportResult(services: Services, fit: LiveFit, kind: ExportKind, model?: ModelName) {
  const result = await fit.settled();
  const fitted = result?.report.models.find(({ status }) => status === 'ok');
  if (!result || !fitted)
    throw new Fault('That needs a finished, up-to-date fit. The panel says what stopped this one.');
  await EXPORTS[kind]({ ...services, fit, result, model: model ?? result.report.choice?.model ?? fitted.name });
}

/** Saves a chart or a table that the panel has drawn. */
export async function saveFromPanel(fit: LiveFit, name: string, content: Uint8Array): Promise<void> {
  const out = await askWhere('Save as', path.join(path.dirname(fit.subject.data), path.basename(name)), fit.files);
  await writeWhole(out, content, fit.files);
  await announce(out);
}
