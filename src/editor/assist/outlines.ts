import * as vscode from 'vscode';
import { configSchema } from '../../core/config/schema';
import type { Outline } from '../../core/table/outline';
import type { EngineClient } from '../../platform/node/engine-client';
import { stampOf } from '../../platform/node/stamp';
import { configValueAt } from '../config/rebase';
import { tablesOf } from '../config/tables-of';
import type { Panels } from '../panel/panels';
import { openDocumentAt, shownEncoding, sourceOf } from '../workspace/documents';

/** The outline of each open config's table, kept until the table or the way to read it changes. */
export class Outlines {
  private readonly kept = new WeakMap<
    vscode.TextDocument,
    { key: string; stop: AbortController; outline: Promise<Outline | undefined> }
  >();

  constructor(
    private readonly engine: EngineClient,
    private readonly panels: Panels,
  ) {}

  /** No `data` when there is no one table, and no `outline` when it cannot be read: a fit is what reports that. */
  async of(document: vscode.TextDocument): Promise<{ data?: string; outline?: Outline }> {
    const config = { path: document.uri.fsPath, text: document.getText() };
    const tables = await tablesOf(config);
    const inUse = this.panels.using(config.path).at(0)?.fit.subject.data;
    const data = tables.length === 1 ? tables[0] : (inUse ?? tables.find(openDocumentAt));
    if (!data) return {};

    const csv = configSchema.shape.csv.safeParse(configValueAt(config.text, ['csv'])).data;
    const key = JSON.stringify([data, await stampOf(data), openDocumentAt(data)?.version, shownEncoding(data), csv]);
    let kept = this.kept.get(document);
    if (kept?.key !== key) {
      this.forget(document);
      const stop = new AbortController();
      const call = this.engine.call('outline', { data: sourceOf(data), csv }, { signal: stop.signal });
      this.kept.set(document, (kept = { key, stop, outline: call.catch(() => undefined) }));
    }
    return { data, outline: await kept.outline };
  }

  forget(document: vscode.TextDocument): void {
    this.kept.get(document)?.stop.abort();
    this.kept.delete(document);
  }
}
