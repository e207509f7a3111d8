import { isEqual } from 'es-toolkit';
import * as vscode from 'vscode';
import { spanInConfig } from '../../core/config/locate';
import type { Fix } from '../../core/problem';
import { isTextFile } from '../../core/table/file-kind';
import type { ConfigText } from '../../platform/find-config';
import { fileName, locationKey } from '../../platform/locations';
import { spanOf } from '../config/names';
import { configValueAt } from '../config/value-at';
import type { Inputs } from '../fit/inputs';
import { isAt, openDocumentAt, documentUri } from '../workspace/documents';
import { inertText } from '../workspace/prompts';
import type { Finding } from './findings';

export const APPLY_FIX = 'classifyCsv.applyFix';

/** The files that a set of findings speaks of. */
interface Files extends Partial<Inputs> {
  config: ConfigText;
}

interface Entry {
  file: string;
  diagnostic: vscode.Diagnostic;
  listed: boolean;
  config: ConfigText;
  fixes: Fix[];
}

const SEVERITIES = {
  error: vscode.DiagnosticSeverity.Error,
  warning: vscode.DiagnosticSeverity.Warning,
  info: vscode.DiagnosticSeverity.Information,
};

const wholeLine = (line: number) => new vscode.Range(line - 1, 0, line - 1, Number.MAX_SAFE_INTEGER);

function positionIn(text: string, offset: number): vscode.Position {
  const lines = text.slice(0, offset).split(/\r\n|\r|\n/);
  return new vscode.Position(lines.length - 1, lines[lines.length - 1].length);
}

/**
 * Follows its key as the config is edited, and goes once the user has changed the value that it is about. One in a table
 * goes with any edit there, which may move its line. If no editor can show the table, it stands in the config.
 */
function locate(
  { place, fixes }: Pick<Finding, 'place' | 'fixes'>,
  files: Files,
): { file: string; range: vscode.Range } | undefined {
  if (place && place.file !== 'config') {
    const table = (place.file === 'other' && files.test) || files.data;
    if (table && !isTextFile(fileName(table))) return locate({ fixes }, files);
    return table && !files.stamps?.edited(table) ? { file: table, range: wholeLine(place.line) } : undefined;
  }
  const { path: file, text: base } = files.config;
  const text = openDocumentAt(file)?.getText() ?? base;
  const path = place?.path ?? [];
  if (path.length === 0 && place?.line) return text === base ? { file, range: wholeLine(place.line) } : undefined;
  // One item may stand for a list of one.
  const valueIn = (config: string) =>
    configValueAt(config, path) ?? (place?.span && configValueAt(config, path.slice(0, -1)));
  if (path.length > 0 && !isEqual(valueIn(base), valueIn(text))) return undefined;
  const inFormula = place?.span && spanInConfig(text, path, place.span);
  const { start, end } = inFormula ?? spanOf(text, place?.path ?? fixes?.at(0)?.edits.at(0)?.path ?? []);
  return { file, range: new vscode.Range(positionIn(text, start), positionIn(text, end)) };
}

/** The Problems view's entries and their quick fixes. Each owner, a panel or an open config, keeps one set there. */
export class Problems implements vscode.CodeActionProvider, vscode.Disposable {
  private readonly collection = vscode.languages.createDiagnosticCollection('classifyCsv');
  private readonly sets = new Map<object, { files: Files; findings: Finding[] }>();
  private entries: Entry[] = [];

  set(owner: object, files: Files, findings: Finding[]): void {
    this.sets.set(owner, { files, findings });
    this.publish();
  }

  has(owner: object): boolean {
    return Boolean(this.sets.get(owner)?.findings.length);
  }

  clear(owner: object): void {
    if (this.sets.delete(owner)) this.publish();
  }

  publish(): void {
    const entries = new Map<string, Entry>();
    for (const { files, findings } of this.sets.values()) {
      for (const finding of findings) {
        const at = locate(finding, files);
        if (!at) continue;
        const { message, severity = 'error', fixes = [] } = finding;
        const diagnostic = new vscode.Diagnostic(at.range, message, SEVERITIES[severity]);
        diagnostic.source = 'Classify CSV';
        diagnostic.code = finding.code;
        // A misspelt name is found twice, as it is typed and when it is fitted.
        const key = JSON.stringify([locationKey(at.file), at.range.start, severity === 'error' || message]);
        const listed = finding.severity !== undefined;
        if (listed || !entries.has(key))
          entries.set(key, { file: at.file, diagnostic, listed, config: files.config, fixes });
      }
    }
    this.entries = [...entries.values()];
    this.collection.clear();
    this.collection.set(
      this.entries.filter(({ listed }) => listed).map(({ file, diagnostic }) => [documentUri(file), [diagnostic]]),
    );
  }

  provideCodeActions(document: vscode.TextDocument, range: vscode.Range): vscode.CodeAction[] {
    return this.entries
      .filter(({ file, diagnostic }) => isAt(document.uri, file) && diagnostic.range.intersection(range))
      .flatMap(({ diagnostic, config, fixes }) =>
        fixes.map(({ title, edits }, i) => ({
          title: inertText(title),
          kind: vscode.CodeActionKind.QuickFix,
          diagnostics: [diagnostic],
          isPreferred: i === 0,
          command: { command: APPLY_FIX, title, arguments: [config, edits] },
        })),
      );
  }

  dispose(): void {
    this.collection.dispose();
  }
}
