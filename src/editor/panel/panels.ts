import * as vscode from 'vscode';
import { movedLocation, sameLocation } from '../../platform/locations';
import type { Identity } from '../../protocol/panel-messages';
import { History } from '../fit/history';
import { subjectFor, tablesIn, type Subject } from '../fit/inputs';
import { PANEL_TYPE } from '../workspace/contributions';
import { readers } from '../workspace/documents';
import { locationOf } from '../workspace/host';
import { Panel, type Services } from './panel';

/** How long the tables stay in memory after the last panel closes. */
const KEEP_TABLES_MS = 60_000;

/** The open panels: one for each table and config, the last used first. */
export class Panels {
  private open: Panel[] = [];

  constructor(private readonly services: Services) {}

  get all(): readonly Panel[] {
    return this.open;
  }

  of({ data, config }: Subject): Panel | undefined {
    return this.open.find(
      ({ fit }) => sameLocation(fit.subject.data, data) && sameLocation(fit.subject.config, config),
    );
  }

  /** Those that read this config. */
  using(config: string): Panel[] {
    return this.open.filter(({ fit }) => sameLocation(fit.inputs.config?.path, config));
  }

  /** The encoding that a panel's config gives this table. */
  encodingOf(file: string): string | undefined {
    const inputs = this.open.map(({ fit }) => fit.inputs);
    return inputs.find((read) => read.encoding && tablesIn(read).some((table) => sameLocation(table, file)))?.encoding;
  }

  /** Each panel stays with its table and its config, whatever they are now called. */
  async follow({ files }: vscode.FileRenameEvent): Promise<void> {
    const moved = (file: string) =>
      files.map(({ oldUri, newUri }) => movedLocation(file, locationOf(oldUri), locationOf(newUri))).find(Boolean);
    new History(this.services.context.workspaceState).move(moved);
    for (const panel of [...this.open]) {
      if (panel.scored) panel.scored.file = moved(panel.scored.file) ?? panel.scored.file;
      const { subject, inputs, result } = panel.fit;
      // The watcher may have found the config gone already.
      const config = subject.config ?? (inputs.config ?? result?.config)?.path;
      if (!moved(subject.data) && !(config && moved(config))) continue;
      const now = await subjectFor(moved(subject.data) ?? subject.data, config && (moved(config) ?? config), readers);
      const twin = this.of(now);
      if (twin !== panel) twin?.view.dispose();
      panel.moveTo(now);
    }
  }

  show(subject: Subject, mode: Identity['mode'], viewColumn = vscode.ViewColumn.Active): Panel {
    const panel = this.of(subject);
    if (panel) {
      panel.view.reveal();
      panel.show(mode);
      return panel;
    }
    const options = { retainContextWhenHidden: true, enableFindWidget: true };
    return this.adopt(vscode.window.createWebviewPanel(PANEL_TYPE, 'Classify', viewColumn, options), subject, mode);
  }

  /** Brings back a panel that was open before the window reloaded. */
  revive(view: vscode.WebviewPanel, identity: Identity | undefined): void {
    const pathOf = (uri: string) => locationOf(vscode.Uri.parse(uri));
    const subject = identity && { data: pathOf(identity.data), config: identity.config && pathOf(identity.config) };
    // A hidden tab is revived only when it is shown, and by then its table may have a new panel.
    if (!subject || this.of(subject)) view.dispose();
    else this.adopt(view, subject, identity.mode);
  }

  private adopt(view: vscode.WebviewPanel, subject: Subject, mode: Identity['mode']): Panel {
    const panel = new Panel(view, subject, mode, this.services);
    const others = () => this.open.filter((other) => other !== panel);
    this.open.unshift(panel);
    view.onDidChangeViewState(() => view.active && (this.open = [panel, ...others()]));
    view.onDidDispose(() => {
      this.open = others();
      setTimeout(() => this.open.length === 0 && this.services.engine.stopIfIdle(), KEEP_TABLES_MS);
    });
    return panel;
  }
}
