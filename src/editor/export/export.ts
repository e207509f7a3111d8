import * as vscode from 'vscode';
import { htmlReport } from '../../core/export/html';
import { fromUtf8, toUtf8 } from '../../core/text/utf8';
import { identityOf, titleOf, type ModelId } from '../../core/models/identity';
import type { RegionsChoice } from '../../core/report/regions';
import { holdsRowsText } from '../../core/report/saved-summary';
import { leadingModel } from '../../core/report/ranking';
import { copyEnding } from '../../core/table/file-kind';
import type { EngineClient } from '../../platform/engine-client';
import { fileName, folderOf, withEnding } from '../../platform/locations';
import type { ExportKind, ModelRows } from '../../protocol/panel-messages';
import { tablesIn } from '../fit/inputs';
import type { FitResult, LiveFit } from '../fit/live-fit';
import { MODEL_SUFFIX, MODEL_VIEW_TYPE } from '../workspace/contributions';
import { files, readAsset } from '../workspace/files';
import { uriAt } from '../workspace/host';
import { showText } from '../workspace/open-text';
import { ASSETS } from '../workspace/page';
import { answerTo, withProgress } from '../workspace/prompts';
import { currentResult, savedResult } from './current-result';
import { scoreFile, type ScoredFile } from './predict';
import { announce, askWhere, atTheSide } from './save';
import { exportSql } from './sql';

export interface ExportServices {
  context: vscode.ExtensionContext;
  engine: EngineClient;
}

/** What an export needs of the panel that asked for it. */
export interface ExportingPanel {
  fit: LiveFit;
  /** The axes on screen. */
  regions?: RegionsChoice;
  showScored(scored: ScoredFile): void;
}

/**
 * A single fit has one model, which may be newer than the one that was on screen at the click. Of a comparison: the
 * one `asked` for, or else the leading one.
 */
function modelOf({ job, report }: FitResult, asked: ModelId | undefined): ModelId {
  if (job.models.length === 1) return job.models[0];
  return asked ?? leadingModel(report)?.name ?? job.models[0];
}

async function exportHtml({ context, engine }: ExportServices, { fit, regions }: ExportingPanel): Promise<void> {
  const result = await savedResult(fit);
  const choices = [
    { label: 'Figures and charts only', description: 'Holds no row, id or free text of the table', withRows: false },
    { label: 'With rows', description: 'Adds the plotted points and the most confident errors', withRows: true },
  ];
  const { withRows } = await answerTo(vscode.window.showQuickPick(choices, { title: 'What the report holds' }));
  const out = await askWhere('Export HTML report', withEnding(fit.subject.data, '.report.html'), fit.files);
  const { text: configText, path: configPath } = (fit.result ?? result).config;
  const snapshot = await withProgress('Preparing the report', (options) =>
    engine.call('snapshot', { session: fit.session, configText, configPath, withRows, regions }, options),
  );
  const asset = async (file: string) => fromUtf8(await readAsset(context, file));
  const assets = { script: await asset(ASSETS.script), style: await asset(ASSETS.style) };
  await files.write(out, toUtf8(htmlReport(snapshot, assets)), fit.files);
  await announce(out);
}

async function exportScript(
  { engine }: ExportServices,
  { fit }: ExportingPanel,
  language: 'r' | 'python',
): Promise<void> {
  await savedResult(fit);
  const [title, ending] = language === 'r' ? ['Export as R', '.R'] : ['Export as Python', '.py'];
  const out = await askWhere(title, withEnding(fit.subject.data, `_classify${ending}`), fit.files);
  const script = await withProgress('Writing the script', (options) =>
    engine.call('exportScript', { session: fit.session, language, folder: folderOf(out) }, options),
  );
  await files.write(out, toUtf8(script), fit.files);
  await showText(out, { ...atTheSide(), encoding: 'utf-8' });
}

/** Saves the held-out rows, or those of one `cell`, under a name that ends in `what`. */
async function saveHeldOut(
  { engine }: ExportServices,
  { fit }: ExportingPanel,
  result: FitResult,
  { title, what, ...rows }: { title: string; what: string; model: ModelId; cell?: ModelRows },
): Promise<void> {
  const scored = tablesIn(result.inputs).at(-1)!;
  const out = await askWhere(title, withEnding(scored, `.${what}${copyEnding(fileName(scored))}`), fit.files);
  const { encoding } = await withProgress('Writing the predictions', (options) =>
    engine.call('exportHeldOut', { session: fit.session, ...rows, out }, options),
  );
  await showText(out, { ...atTheSide(), encoding });
}

async function exportHeldOut(services: ExportServices, panel: ExportingPanel, asked?: ModelId): Promise<void> {
  const result = await currentResult(panel.fit);
  const model = modelOf(result, asked);
  const title = `Export held-out predictions of ${titleOf(model)}`;
  await saveHeldOut(services, panel, result, { title, what: 'held-out', model });
}

/** Hands over all the rows of one cell of the confusion matrix, or of one leaf. */
export async function exportRows(
  services: ExportServices,
  panel: ExportingPanel,
  cell: ModelRows,
  to: 'file' | 'clipboard',
) {
  const result = await currentResult(panel.fit);
  const model = modelOf(result, cell.model);
  if (to === 'clipboard') {
    const text = await withProgress('Copying the rows', (options) =>
      services.engine.call('copyHeldOut', { session: panel.fit.session, model, cell }, options),
    );
    return vscode.env.clipboard.writeText(text);
  }
  const inName = (k: number) => result.report.data.classes[k].slice(0, 30).replace(/[^\p{L}\d+-]+/gu, '_');
  const what = 'leaf' in cell ? `leaf-${cell.leaf}` : `${inName(cell.truth)}-predicted-${inName(cell.predicted)}`;
  await saveHeldOut(services, panel, result, { title: 'Save the rows', what, model, cell });
}

async function predict({ engine }: ExportServices, panel: ExportingPanel, asked?: ModelId): Promise<void> {
  const result = await currentResult(panel.fit);
  const model = modelOf(result, asked);
  const job = { ...result.job, models: [model] };
  panel.showScored(await scoreFile(engine, { job }, titleOf(model), [job.data.path, ...panel.fit.files]));
}

async function exportQuery(services: ExportServices, { fit }: ExportingPanel, asked?: ModelId): Promise<void> {
  const result = await currentResult(fit);
  const model = modelOf(result, asked);
  const job = { ...result.job, models: [model] };
  await exportSql(services, {
    source: { job },
    kind: identityOf(model, job.config.variants).model,
    title: titleOf(model),
    table: job.data.path,
    inputs: [job.data.path, ...fit.files],
  });
}

async function saveModel({ engine }: ExportServices, { fit }: ExportingPanel, asked?: ModelId): Promise<void> {
  const result = await savedResult(fit);
  const model = modelOf(result, asked);
  const detail = holdsRowsText(identityOf(model, result.job.config.variants).model);
  if (detail)
    await answerTo(vscode.window.showWarningMessage('Save the rows with the model?', { modal: true, detail }, 'Save'));
  const out = await askWhere(`Save model: ${titleOf(model)}`, withEnding(fit.subject.data, MODEL_SUFFIX), fit.files);
  const configText = (fit.result ?? result).config.text;
  await withProgress('Saving the model', (options) =>
    engine.call('saveModel', { session: fit.session, model, configText, out }, options),
  );
  await vscode.commands.executeCommand('vscode.openWith', uriAt(out), MODEL_VIEW_TYPE, { preview: false });
}

const EXPORTS: Record<ExportKind, (services: ExportServices, panel: ExportingPanel, asked?: ModelId) => Promise<void>> =
  {
    html: exportHtml,
    r: (services, panel) => exportScript(services, panel, 'r'),
    python: (services, panel) => exportScript(services, panel, 'python'),
    'held-out': exportHeldOut,
    predict,
    sql: exportQuery,
    model: saveModel,
  };

/** Hands over the panel's fit. `model` is the one on screen. */
export function exportResult(
  services: ExportServices,
  panel: ExportingPanel,
  kind: ExportKind,
  model?: ModelId,
): Promise<void> {
  return EXPORTS[kind](services, panel, model);
}
