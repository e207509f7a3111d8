import * as vscode from 'vscode';
import { configSchema } from '../../core/config/schema';
import { looksLikeFormula } from '../../core/formula/tokens';
import type { FormulaCheck } from '../../core/plan/formula-check';
import { fileKindOf } from '../../core/table/file-kind';
import type { Outline } from '../../core/table/outline';
import type { EngineClient } from '../../platform/engine-client';
import type { ConfigText } from '../../platform/find-config';
import { fileName, folderOf, resolvePath } from '../../platform/locations';
import { withDerived } from '../config/formula-at';
import { tablesOf } from '../config/tables-of';
import { configValueAt } from '../config/value-at';
import type { Panels } from '../panel/panels';
import { openDocumentAt, shownEncoding, sourceOf } from '../workspace/documents';
import { files } from '../workspace/files';
import { isStored, locationOf } from '../workspace/host';

/** A call to the engine, and all that its answer depends on. */
interface Asked<T> {
  key: string;
  stop: AbortController;
  answer: Promise<T | undefined>;
}

function asked<T>(before: Asked<T> | undefined, key: string, call: (signal: AbortSignal) => Promise<T>): Asked<T> {
  if (before?.key === key) return before;
  before?.stop.abort();
  const stop = new AbortController();
  return { key, stop, answer: call(stop.signal).catch(() => undefined) };
}

/** A config with none costs the engine nothing as it is typed. */
function holdsFormulas(text: string): boolean {
  const features = [configValueAt(text, ['features'])].flat();
  return (
    [['derive'], ['filter'], ['validation', 'where']].some((path) => configValueAt(text, path) !== undefined) ||
    features.some((entry) => typeof entry === 'string' && looksLikeFormula(entry))
  );
}

/** The outline of each open config's table, and the check of its formulas, each kept until what it depends on changes. */
export class Outlines {
  private readonly outlines = new WeakMap<vscode.TextDocument, Asked<Outline>>();
  private readonly checks = new WeakMap<vscode.TextDocument, Asked<FormulaCheck>>();
  private readonly lastDerived = new WeakMap<vscode.TextDocument, FormulaCheck['derived']>();

  constructor(
    private readonly engine: EngineClient,
    private readonly panels: Panels,
  ) {}

  /**
   * No `data` when there is no one table, and no `outline` when it cannot be read: a fit is what reports that. `check`
   * is of the config's `text`, and gives nothing once a later one has been asked for.
   */
  async of(document: vscode.TextDocument) {
    const text = document.getText();
    if (!isStored(document.uri)) return { text };
    const config = { path: locationOf(document.uri), text };
    const data = await this.tableOf(config);
    if (!data) return { text };

    const csv = configSchema.shape.csv.safeParse(configValueAt(text, ['csv'])).data;
    const sheet = configSchema.shape.sheet.safeParse(configValueAt(text, ['sheet'])).data;
    const source = () => ({ ...sourceOf(data), sheet });
    const key = JSON.stringify([
      data,
      await files.stamp(data),
      openDocumentAt(data)?.version,
      shownEncoding(data),
      csv,
      sheet,
    ]);
    const reading = asked(this.outlines.get(document), key, (signal) =>
      this.engine.call('outline', { data: source(), csv }, { signal }),
    );
    this.outlines.set(document, reading);
    const check = async (): Promise<FormulaCheck | undefined> => {
      if (!holdsFormulas(text)) return undefined;
      const checking = asked(this.checks.get(document), key + text, (signal) =>
        this.engine.call('checkFormulas', { data: source(), csv, configText: text }, { signal }),
      );
      this.checks.set(document, checking);
      const answer = await checking.answer;
      if (answer?.derived.length) this.lastDerived.set(document, answer.derived);
      return answer;
    };
    return { text, data, outline: await reading.answer, check };
  }

  /** With `mayLag`, it does not wait for a big table's formulas to be worked out again. */
  async withDerived(document: vscode.TextDocument, { mayLag = false } = {}): Promise<Outline | undefined> {
    const { text, outline, check } = await this.of(document);
    if (!outline) return undefined;
    if (configValueAt(text, ['derive']) && !(mayLag && this.checks.has(document))) await check();
    return withDerived(text, outline, this.lastDerived.get(document));
  }

  /** The sheets of the config's table or, with `ofTest`, of its test file. */
  async sheets(document: vscode.TextDocument, ofTest: boolean): Promise<string[]> {
    if (!isStored(document.uri)) return [];
    const config = { path: locationOf(document.uri), text: document.getText() };
    const test = configValueAt(config.text, ['validation', 'test']);
    const path = ofTest
      ? typeof test === 'string' && resolvePath(folderOf(config.path), test)
      : await this.tableOf(config);
    return path ? this.engine.call('sheets', { path }).catch(() => []) : [];
  }

  /** A CSV often lies beside the workbook that it was saved from, and they share a config. */
  private async tableOf(config: ConfigText): Promise<string | undefined> {
    const tables = await tablesOf(config);
    if (tables.length === 1) return tables[0];
    const kind = configValueAt(config.text, ['sheet']) === undefined ? 'text' : 'workbook';
    const likely = tables.filter((file) => fileKindOf(fileName(file)) === kind);
    const inUse = this.panels.using(config.path).at(0)?.fit.subject.data;
    return inUse ?? (likely.length === 1 ? likely[0] : tables.find(openDocumentAt));
  }

  forget(document: vscode.TextDocument): void {
    for (const kept of [this.outlines, this.checks]) {
      kept.get(document)?.stop.abort();
      kept.delete(document);
    }
  }
}
