import { fromBase64 } from '@exodus/bytes/base64.js';
import * as vscode from 'vscode';
import type { TableAnswer } from '../../core/explore/exploration';
import { toUtf8 } from '../../core/text/utf8';
import type { Answer } from '../../core/report/questions';
import type { RegionsChoice } from '../../core/report/regions';
import { fileName, folderOf, relativePath } from '../../platform/locations';
import type { CallOptions } from '../../protocol/connection';
import type { FromPanel, Identity, ToPanel } from '../../protocol/panel-messages';
import { createConfig, editConfig } from '../config/config-file';
import { exportResult, exportRows, type ExportingPanel, type ExportServices } from '../export/export';
import type { ScoredFile } from '../export/predict';
import { saveFromPanel } from '../export/save';
import { Explorer } from '../fit/explorer';
import { History, type PastFit } from '../fit/history';
import { tablesIn, type Subject } from '../fit/inputs';
import { LiveFit, reportMessage, type Status } from '../fit/live-fit';
import { reveal } from '../fit/reveal';
import { findingsOf } from '../problems/findings';
import type { Problems } from '../problems/problems';
import { readConfig, readers, textTabAt } from '../workspace/documents';
import { problemOf } from '../workspace/failure';
import { FileWatch } from '../workspace/file-watch';
import { uriAt } from '../workspace/host';
import { showText, useEncoding } from '../workspace/open-text';
import { loadPage } from '../workspace/page';
import { reportingFaults } from '../workspace/prompts';
import { PanelHistory } from './panel-history';

export interface Services extends ExportServices {
  problems: Problems;
}

const TABS = { fit: 'Overview', compare: 'Compare', explore: 'Explore' } as const;
const CHECK_EVERY_MS = 2000;

/** Joins a webview to the live fit of one table. */
export class Panel implements ExportingPanel {
  readonly fit: LiveFit;
  private readonly explorer: Explorer;
  regions?: RegionsChoice;
  private readonly history: PanelHistory;
  private readonly watch = new FileWatch({
    saved: () => this.fit.saved(),
    typed: () => this.markEdits(),
    touched: () => this.checkFiles(),
  });
  private readonly questions = new Map<number, AbortController>();
  scored?: ScoredFile;
  private edited?: string;
  private encoding?: string;
  private closed = false;

  constructor(
    readonly view: vscode.WebviewPanel,
    subject: Subject,
    mode: Identity['mode'],
    private readonly services: Services,
  ) {
    const { context, engine, problems } = services;
    const tell = (status: Status) => this.tell(status);
    this.fit = new LiveFit(subject, mode, { ...readers, engine, editConfig, tell });
    this.history = new PanelHistory(this.fit, new History(context.workspaceState), engine, (history) =>
      this.post({ type: 'history', history }),
    );
    this.explorer = new Explorer(this.fit, { ...readers, engine });
    view.iconPath = vscode.Uri.joinPath(context.extensionUri, 'media/icon.png');
    loadPage(view.webview, context.extensionUri, 'panel');
    view.webview.onDidReceiveMessage((message: FromPanel) => reportingFaults(() => this.receive(message)));
    // Watchers miss changes on some network drives, and a folder that another program moves.
    const timer = setInterval(() => view.visible && this.checkFiles(), CHECK_EVERY_MS);
    view.onDidChangeViewState(() => view.active && this.checkFiles());
    view.onDidDispose(() => {
      this.closed = true;
      clearInterval(timer);
      for (const stop of this.questions.values()) stop.abort();
      this.watch.dispose();
      problems.clear(this);
      this.fit.close().catch(problemOf);
    });
    this.show(mode);
  }

  /** For a command, which also brings up the mode's tab. */
  show(mode: Identity['mode']): void {
    if (mode === 'explore' && this.fit.mode !== mode) return this.postIdentity('Explore');
    this.fit.mode = mode;
    this.restart(TABS[mode]);
  }

  /** Writes what was chosen while exploring as the table's first config, if it has none and a response was chosen. */
  saveDraft(): Promise<void> {
    return this.explorer.saveDraft((text) => createConfig(this.fit.subject.data, text));
  }

  moveTo(subject: Subject): void {
    this.fit.subject = subject;
    this.restart();
  }

  showScored(scored: ScoredFile): void {
    if (this.closed) return;
    this.scored = scored;
    this.view.reveal();
    this.post(scored.message);
  }

  /** Where a file opens so that the panel stays in view. */
  get columnBeside(): vscode.ViewColumn {
    const other = vscode.window.tabGroups.all.find(({ viewColumn }) => viewColumn !== this.view.viewColumn);
    return other?.viewColumn ?? vscode.ViewColumn.Beside;
  }

  private post(message: ToPanel): void {
    if (!this.closed) void this.view.webview.postMessage(message);
  }

  private restart(tab?: (typeof TABS)[Identity['mode']]): void {
    this.postIdentity(tab);
    this.fit.refit();
  }

  private postIdentity(tab?: (typeof TABS)[Identity['mode']]): void {
    const { data, config } = this.fit.subject;
    const address = (file: string) => uriAt(file).toString();
    const identity = { data: address(data), config: config && address(config), mode: this.fit.mode };
    const file = fileName(data);
    const configName = config && relativePath(folderOf(data), config);
    this.view.title = configName ? `Classify ${file} (${configName})` : `Classify ${file}`;
    this.post({ type: 'open', identity, file, configName, tab });
  }

  private checkFiles(): Promise<void> {
    this.markEdits();
    return this.fit.refitIfChanged();
  }

  private markEdits(): void {
    const { inputs } = this.fit.result ?? this.fit;
    const file = tablesIn(inputs).find((table) => inputs.stamps.edited(table));
    if (file === this.edited) return;
    this.edited = file;
    this.post({ type: 'edited', file: file && fileName(file) });
    this.services.problems.publish();
  }

  private tell(status: Status): void {
    this.post(status);
    if (status.type === 'report') this.history.note();
    const { inputs } = this.fit;
    // A run that has only begun has read nothing yet, and goes on following the files of the one before.
    if (inputs.stamps.paths.length === 0) return;
    this.watch.follow(inputs.stamps.paths);
    if (status.type !== 'report' && status.type !== 'problem' && status.type !== 'done') return;
    this.markEdits();
    if (inputs.encoding !== this.encoding) {
      this.encoding = inputs.encoding;
      for (const file of tablesIn(inputs).filter(textTabAt))
        void reportingFaults(() => useEncoding(file, this.encoding));
    }
    const { config } = inputs;
    if (config && status.type !== 'done') this.services.problems.set(this, { ...inputs, config }, findingsOf(status));
    else this.services.problems.clear(this);
  }

  private async receive(message: FromPanel): Promise<unknown> {
    switch (message.type) {
      case 'ready':
        return this.catchUp();
      case 'cancel':
        return this.fit.cancel();
      case 'refit':
        return this.fit.refit();
      case 'run':
        return this.fit.runSlowModel(message.model);
      case 'mode':
        if (this.fit.mode === 'explore') return this.saveDraft().then(() => this.show(message.mode));
        this.fit.mode = message.mode;
        return this.restart();
      case 'ask':
        return this.answer(message.id, (options) => this.fit.ask(message.question, options));
      case 'explore':
        return this.answer(message.id, (options) => this.explorer.ask(message.question, options));
      case 'unask':
        return this.questions.get(message.id)?.abort();
      case 'regions':
        return (this.regions = message.choice);
      case 'edit':
        return message.base !== undefined || this.fit.mode === 'explore'
          ? this.explorer.edit(message.edits, message.base)
          : this.fit.edit(message.edits);
      case 'restore':
        return this.restore(this.history.find(message.id));
      case 'clearHistory':
        return this.history.clear();
      case 'reveal':
        return reveal(this.fit, message, this.columnBeside, (row) => this.post({ type: 'row', row }));
      case 'export':
        return exportResult(this.services, this, message.kind, message.model);
      case 'exportRows':
        return exportRows(this.services, this, message, message.to);
      case 'openScored':
        return (
          this.scored && showText(this.scored.file, { viewColumn: this.columnBeside, encoding: this.scored.encoding })
        );
      case 'save':
        return saveFromPanel(
          this.fit,
          message.name,
          message.encoding === 'base64' ? fromBase64(message.content) : toUtf8(message.content),
        );
      case 'copy':
        return vscode.env.clipboard.writeText(message.text);
    }
  }

  /** A page that has just loaded has missed what was posted before. */
  private catchUp(): void {
    const { result, status, mode } = this.fit;
    this.regions = undefined;
    this.postIdentity(TABS[mode]);
    if (result && status.type !== 'report') this.post(reportMessage(result));
    this.post(status);
    this.history.show();
    if (this.edited) this.post({ type: 'edited', file: fileName(this.edited) });
  }

  /** Text that the history lacks can be had back only by an undo, so its editor is opened first. */
  private async restore({ config, text, mode }: PastFit): Promise<void> {
    const now = await readConfig(config);
    if (now !== undefined && !this.history.holds(now))
      await showText(config, { viewColumn: this.columnBeside, preserveFocus: true, preview: false });
    if (mode !== this.fit.mode) {
      this.fit.mode = mode;
      this.postIdentity(TABS[mode]);
    }
    await this.fit.edit({ text });
  }

  private async answer(
    id: number,
    ask: (options: CallOptions) => Promise<Answer | TableAnswer | undefined>,
  ): Promise<void> {
    const stop = new AbortController();
    this.questions.set(id, stop);
    try {
      const answer = await ask({
        signal: stop.signal,
        onProgress: (progress) => this.post({ type: 'answering', id, progress }),
      });
      if (answer) this.post({ type: 'answer', id, answer });
    } catch (error) {
      if (!stop.signal.aborted) this.post({ type: 'unanswered', id, problem: problemOf(error) });
    } finally {
      this.questions.delete(id);
    }
  }
}
