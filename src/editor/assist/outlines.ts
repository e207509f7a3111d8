import * as vscode from 'vscode';
import { configSchema } from '../../core/config/schema';
import type { Outline } from '../../core/table/outline';
import type { EngineClient } from '../../worker/client';
import { valueAt } from '../config/rebase';
import { tablesOf } from '../config/tables-of';
import { editorPath, openDocumentAt, sourceOf } from '../documents';
import type { Panels } from '../panel/panels';
import { stampOf } from '../stamps';

export interface Outlined {
  data: string;
  outline: Outline;
}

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

  /** Undefined when there is no one table, or it cannot be read: a fit is what reports that. */
  async of(document: vscode.TextDocument): Promise<Outlined | undefined> {
    const text = document.getText();
    const tables = (await tablesOf({ path: document.uri.fsPath, text })).map(editorPath);
    const inUse = this.panels.all.map(({ fit }) => fit.subject.data).find((file) => tables.includes(file));
    const data = tables.length === 1 ? tables[0] : (inUse ?? tables.find(openDocumentAt));
    if (!data) return undefined;

    const csv = configSchema.shape.csv.safeParse(valueAt(text, ['csv'])).data;
    const key = JSON.stringify([data, await stampOf(data), openDocumentAt(data)?.version, csv]);
    let kept = this.kept.get(document);
    if (kept?.key !== key) {
      this.forget(document);
      const stop = new AbortController();
      const call = this.engine.call('outline', { data: sourceOf(data), csv }, { signal: stop.signal });
      this.kept.set(document, (kept = { key, stop, outline: call.catch(() => undefined) }));
    }
    const outline = await kept.outline;
    return outline && { data, outline };
  }

  forget(document: vscode.TextDocument): void {
    this.kept.get(document)?.stop.abort();
    this.kept.delete(document);
  }
}
