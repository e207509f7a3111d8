import { isEqual } from 'es-toolkit';
import * as vscode from 'vscode';
import { Fault } from '../../core/problem';
import { fileName, sameLocation } from '../../platform/locations';
import type { FromModelView, ModelMessage, ToModelView } from '../../protocol/panel-messages';
import type { ExportServices } from '../export/export';
import { scoreFile, type ScoredFile } from '../export/predict';
import { atTheSide } from '../export/save';
import { exportSql } from '../export/sql';
import { MODEL_SUFFIX, MODEL_VIEW_TYPE } from '../workspace/contributions';
import { activeTabUri } from '../workspace/documents';
import { problemOf } from '../workspace/failure';
import { FileWatch } from '../workspace/file-watch';
import { isStored, locationOf } from '../workspace/host';
import { showText } from '../workspace/open-text';
import { loadPage } from '../workspace/page';
import { answerTo, reportingFaults } from '../workspace/prompts';

async function exportSaved(services: ExportServices, file: string): Promise<void> {
  const { model: kind, table } = await services.engine.call('describeModel', { path: file });
  await exportSql(services, {
    source: { saved: file },
    kind,
    title: fileName(file),
    table: table.file,
    inputs: [file],
  });
}

/** A tab that shows what a saved model is, how it did, and the last file that it scored. */
class ModelView {
  private scored?: ScoredFile;
  private described = Promise.resolve<ModelMessage | undefined>(undefined);
  private closed = false;

  constructor(
    readonly file: string,
    private readonly view: vscode.WebviewPanel,
    private readonly services: ExportServices,
  ) {
    const watch = new FileWatch({ touched: () => this.describe() });
    watch.follow([file]);
    void this.describe();
    loadPage(view.webview, services.context.extensionUri, 'model');
    view.webview.onDidReceiveMessage((message: FromModelView) => reportingFaults(() => this.receive(message)));
    view.onDidDispose(() => {
      this.closed = true;
      watch.dispose();
    });
  }

  async predict(): Promise<void> {
    const { engine } = this.services;
    // A damaged file is refused before any question is asked.
    await engine.call('describeModel', { path: this.file });
    this.scored = await scoreFile(engine, { saved: this.file }, fileName(this.file), [this.file]);
    this.post(this.scored.message);
    if (!this.closed) this.view.reveal();
  }

  private post(message: ToModelView): void {
    if (!this.closed) void this.view.webview.postMessage(message);
  }

  /** Readings take turns, so that the last one posted is of the latest file. Another model's scores are dropped. */
  private async describe(): Promise<void> {
    const file = fileName(this.file);
    const read = async (before?: ModelMessage): Promise<ModelMessage> => {
      const found = await this.services.engine.call('describeModel', { path: this.file }).then(
        (summary) => ({ summary }),
        (error) => ({ problem: problemOf(error) }),
      );
      const message: ModelMessage = { type: 'model', file, ...found };
      if (isEqual(message, before)) return message;
      this.scored = undefined;
      this.post(message);
      return message;
    };
    await (this.described = this.described.then(read));
  }

  private async receive({ type }: FromModelView): Promise<void> {
    if (type === 'predict') return this.predict();
    if (type === 'sql') return exportSaved(this.services, this.file);
    if (type === 'openScored')
      return this.scored && showText(this.scored.file, { ...atTheSide(), encoding: this.scored.encoding });
    // A page that has just loaded has missed what was posted before.
    for (const message of [await this.described, this.scored?.message]) if (message) this.post(message);
  }
}

/** The saved model that a command was given, else that of the active tab. */
export function savedModelAt(argument: unknown): vscode.Uri | undefined {
  const uri = argument instanceof vscode.Uri ? argument : activeTabUri();
  return uri?.path.endsWith(MODEL_SUFFIX) ? uri : undefined;
}

/** The file that a command was given, else the active tab's saved model, else one that the user picks. */
async function pickSavedModel(argument: unknown): Promise<vscode.Uri> {
  const known = argument instanceof vscode.Uri ? argument : savedModelAt(argument);
  if (known) return known;
  const options = { title: 'Saved model', filters: { 'Saved models': ['json'] } };
  return (await answerTo(vscode.window.showOpenDialog(options)))[0];
}

export class ModelViews {
  private open: ModelView[] = [];

  constructor(private readonly services: ExportServices) {}

  /** Fills a tab that the editor has made. */
  adopt(uri: vscode.Uri, panel: vscode.WebviewPanel): void {
    const view = new ModelView(locationOf(uri), panel, this.services);
    this.open.unshift(view);
    panel.onDidDispose(() => (this.open = this.open.filter((other) => other !== view)));
  }

  exportSql(uri: vscode.Uri): Promise<void> {
    return exportSaved(this.services, locationOf(uri));
  }

  async show(argument: unknown): Promise<ModelView | undefined> {
    const uri = await pickSavedModel(argument);
    if (!isStored(uri)) throw new Fault(`${fileName(uri.path)} is not a saved file.`);
    await vscode.commands.executeCommand('vscode.openWith', uri, MODEL_VIEW_TYPE, { preview: false });
    return this.open.find(({ file }) => sameLocation(file, locationOf(uri)));
  }
}
