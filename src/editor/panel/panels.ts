import path from 'node:path';
import * as vscode from 'vscode';
import type { Identity } from '../../../webview/messages';
import { PANEL_TYPE } from '../contributions';
import type { Subject } from './live-fit';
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
    return this.open.find(({ fit }) => fit.subject.data === data && fit.subject.config === config);
  }

  show(subject: Subject, mode: Identity['mode'], viewColumn = vscode.ViewColumn.Active): Panel {
    const panel = this.of(subject);
    if (panel) {
      panel.view.reveal();
      panel.show(mode);
      return panel;
    }
    const title = `Classify ${path.basename(subject.data)}`;
    const options = { retainContextWhenHidden: true, enableFindWidget: true };
    return this.adopt(vscode.window.createWebviewPanel(PANEL_TYPE, title, viewColumn, options), subject, mode);
  }

  /** Brings back a panel that was open before the window reloaded. */
  revive(view: vscode.WebviewPanel, identity: Identity | undefined): void {
    const pathOf = (uri: string) => vscode.Uri.parse(uri).fsPath;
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
      setTimeout(() => this.open.length === 0 && this.services.engine.rest(), KEEP_TABLES_MS).unref();
    });
    return panel;
  }
}
