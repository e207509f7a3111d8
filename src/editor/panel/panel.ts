import path from 'node:path';
import * as vscode from 'vscode';
import type { FromPanel, Identity, ToPanel } from '../../../webview/messages';
import type { ConfigEdit, Place } from '../../core/problem';
import type { Question } from '../../core/report/questions';
import type { EngineClient } from '../../worker/client';
import type { Problems } from '../assist/problems';
import { exportResult, saveFromPanel } from '../commands/export';
import { editConfig } from '../config/config-file';
import { spanOf } from '../config/names';
import { isUnsaved, readConfig, showText, sourceOf } from '../documents';
import { problemOf } from '../failure';
import { reportingFaults } from '../prompts';
import { FileWatch } from './file-watch';
import { LiveFit, reportOf, type Status, type Subject } from './live-fit';
import { loadPage } from './page';

export interface Services {
  context: vscode.ExtensionContext;
  engine: EngineClient;
  problems: Problems;
}

/** Joins a webview to the live fit of one table. */
export class Panel {
  readonly fit: LiveFit;
  private readonly watch = new FileWatch({ saved: () => this.fit.refit(), touched: () => this.fit.refitIfChanged() });
  private closed = false;

  constructor(
    readonly view: vscode.WebviewPanel,
    subject: Subject,
    mode: Identity['mode'],
    private readonly services: Services,
  ) {
    const { context, engine, problems } = services;
    const tell = (status: Status) => this.tell(status);
    this.fit = new LiveFit(subject, mode, { engine, isUnsaved, readConfig, sourceOf, tell });
    view.iconPath = vscode.Uri.joinPath(context.extensionUri, 'media/icon.png');
    loadPage(view.webview, context.extensionUri);
    view.webview.onDidReceiveMessage((message: FromPanel) => reportingFaults(() => this.receive(message)));
    // Some network drives report no changes, so coming back to the panel looks again.
    view.onDidChangeViewState(() => view.active && this.fit.refitIfChanged());
    view.onDidDispose(() => {
      this.closed = true;
      this.watch.dispose();
      problems.clear(this);
      this.fit.close().catch(problemOf);
    });
    this.fit.refit();
  }

  show(mode: Identity['mode']): void {
    this.fit.mode = mode;
    this.introduce();
    this.fit.refit();
  }

  /** Where a file opens so that the panel stays in view. */
  get columnBeside(): vscode.ViewColumn {
    const other = vscode.window.tabGroups.all.find(({ viewColumn }) => viewColumn !== this.view.viewColumn);
    return other?.viewColumn ?? vscode.ViewColumn.Beside;
  }

  private async reveal(place: Place): Promise<void> {
    const { config, test } = this.fit.inputs;
    const options = { viewColumn: this.columnBeside };
    if (place.file !== 'config') {
      return showText(place.file === 'other' && test ? test : this.fit.subject.data, options, place.line);
    }
    if (!config) return;
    const document = await vscode.workspace.openTextDocument(config.path);
    const line = place.line ?? document.positionAt(spanOf(document.getText(), place.path).start).line + 1;
    return showText(config.path, options, line);
  }

  private post(message: ToPanel): void {
    if (!this.closed) void this.view.webview.postMessage(message);
  }

  private introduce(): void {
    const { subject, mode } = this.fit;
    const uriOf = (file: string) => vscode.Uri.file(file).toString();
    const identity = { data: uriOf(subject.data), config: subject.config && uriOf(subject.config), mode };
    this.post({ type: 'open', identity, file: path.basename(subject.data) });
  }

  private tell(status: Status): void {
    this.post(status);
    const { stamps, config, test } = this.fit.inputs;
    // A run that has only begun has read nothing yet, and goes on following the files of the one before.
    if (stamps.paths.length > 0) this.watch.follow(stamps.paths);
    if (status.type !== 'report' && status.type !== 'problem') return;
    if (!config) return this.services.problems.clear(this);
    this.services.problems.set(this, { config, data: this.fit.subject.data, other: test }, findings(status));
  }

  private async receive(message: FromPanel): Promise<void> {
    switch (message.type) {
      case 'ready':
        return this.catchUp();
      case 'cancel':
        return this.fit.cancel();
      case 'refit':
        return this.fit.refit();
      case 'mode':
        return this.show(message.mode);
      case 'ask':
        return this.answer(message.id, message.question);
      case 'edit':
        return this.edit(message.edits);
      case 'reveal':
        return this.reveal(message.place);
      case 'export':
        return exportResult(this.services, this.fit, message.kind, message.model);
      case 'save':
        return saveFromPanel(this.fit, message.name, Buffer.from(message.content, message.encoding));
      case 'copy':
        return vscode.env.clipboard.writeText(message.text);
    }
  }

  /** A page that has just loaded has missed what was posted before. */
  private catchUp(): void {
    const { result, status } = this.fit;
    this.introduce();
    if (result && status.type !== 'report') this.post(reportOf(result));
    this.post(status);
  }

  private async answer(id: number, question: Question): Promise<void> {
    try {
      const answer = await this.fit.ask(question);
      if (answer) this.post({ type: 'answer', id, answer });
    } catch (error) {
      this.post({ type: 'unanswered', id, message: problemOf(error).message });
    }
  }

  private async edit(edits: ConfigEdit[]): Promise<void> {
    const { status, result, inputs } = this.fit;
    const base = status.type === 'problem' ? inputs.config : (result?.config ?? inputs.config);
    let saved = false;
    try {
      saved = base !== undefined && (await editConfig(base, edits));
    } finally {
      // A save refits by itself. Otherwise the panel, which shows an edit ahead of time, must learn what came of it.
      if (!saved) this.fit.refit();
    }
  }
}

/** The Problems view takes a fault, and whatever else has a fix. */
function findings(status: Extract<Status, { type: 'report' | 'problem' }>) {
  if (status.type === 'problem') return [{ ...status.problem, severity: 'error' as const }];
  const failures = status.report.models.flatMap((model) =>
    model.status === 'failed' ? [{ message: model.error, fixes: model.fixes, severity: 'warning' as const }] : [],
  );
  return [...status.report.notes, ...failures].filter(({ fixes }) => fixes?.length);
}
