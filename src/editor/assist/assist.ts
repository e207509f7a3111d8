import * as vscode from 'vscode';
import { findColumn } from '../../core/table/find-column';
import { columnMentions, type Span } from '../config/names';
import { slotAt } from '../config/suggestions';
import type { Services } from '../panel/panel';
import type { Panels } from '../panel/panels';
import { CONFIG_FILES } from '../workspace/contributions';
import { inertText } from '../workspace/prompts';
import { columnCard } from './column-card';
import { checkConfigs } from './config-check';
import { Outlines } from './outlines';

const rangeOf = (document: vscode.TextDocument, { start, end }: Span) =>
  new vscode.Range(document.positionAt(start), document.positionAt(end));

async function completions(outlines: Outlines, document: vscode.TextDocument, position: vscode.Position) {
  const slot = slotAt(document.getText(), document.offsetAt(position));
  if (!slot) return undefined;
  const range = rangeOf(document, slot);
  const outline = (await outlines.of(document)).outline;
  return (
    outline &&
    slot.suggest(outline).map(({ text, detail, column }, i): vscode.CompletionItem => {
      const quoted = JSON.stringify(text);
      return {
        label: { label: inertText(text), description: detail },
        kind: column ? vscode.CompletionItemKind.Field : vscode.CompletionItemKind.EnumMember,
        documentation: column && columnCard(column, outline.rows),
        insertText: quoted,
        filterText: quoted,
        sortText: `!${String(i).padStart(5, '0')}`,
        range,
      };
    })
  );
}

async function hover(outlines: Outlines, document: vscode.TextDocument, position: vscode.Position) {
  const offset = document.offsetAt(position);
  const mention = columnMentions(document.getText()).find(({ start, end }) => start <= offset && offset < end);
  const outline = mention && (await outlines.of(document)).outline;
  const column = outline && findColumn(outline, mention.name);
  return column && new vscode.Hover(columnCard(column, outline.rows), rangeOf(document, mention));
}

function lenses({ uri }: vscode.TextDocument): vscode.CodeLens[] {
  const lens = (title: string, command: string) =>
    new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), { title, command, arguments: [uri] });
  return [lens('$(play) Fit classifier', 'classifyCsv.show'), lens('Compare models', 'classifyCsv.compare')];
}

/** Completions, hovers, code lenses, squiggles and quick fixes. */
export function assistConfigs({ engine, problems }: Services, panels: Panels): vscode.Disposable {
  const outlines = new Outlines(engine, panels);
  const { languages } = vscode;
  return vscode.Disposable.from(
    languages.registerCompletionItemProvider(
      CONFIG_FILES,
      { provideCompletionItems: (document, position) => completions(outlines, document, position) },
      '"',
    ),
    languages.registerHoverProvider(CONFIG_FILES, {
      provideHover: (document, position) => hover(outlines, document, position),
    }),
    languages.registerCodeLensProvider(CONFIG_FILES, { provideCodeLenses: lenses }),
    // A table may have any name, and the fix for one of its lines is offered on that line.
    languages.registerCodeActionsProvider({ scheme: 'file' }, problems, {
      providedCodeActionKinds: [vscode.CodeActionKind.QuickFix],
    }),
    checkConfigs(outlines, problems),
  );
}
