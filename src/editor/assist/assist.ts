import * as vscode from 'vscode';
import type { Span } from '../../core/formula/mistake';
import { FUNCTIONS } from '../../core/formula/functions';
import { findColumn } from '../../core/table/find-column';
import { formulaAt, formulaWordAt } from '../config/formula-at';
import { columnMentions, derivedMentions } from '../config/names';
import { sheetSlotAt, slotAt, type Suggestion } from '../config/suggestions';
import type { Services } from '../panel/panel';
import type { Panels } from '../panel/panels';
import { CONFIG_FILES } from '../workspace/contributions';
import { isStored } from '../workspace/host';
import { inertText } from '../workspace/prompts';
import { columnCard, functionCard } from './column-card';
import { checkConfigs } from './config-check';
import { Outlines } from './outlines';

const rangeOf = (document: vscode.TextDocument, { start, end }: Span) =>
  new vscode.Range(document.positionAt(start), document.positionAt(end));

function itemOf(suggestion: Suggestion, rows: number): vscode.CompletionItem {
  const { text, detail, column, called, written = JSON.stringify(text), typed = written, back } = suggestion;
  const { Field, EnumMember, Function: Call } = vscode.CompletionItemKind;
  return {
    label: { label: inertText(text), detail: called?.signature.slice(text.length), description: detail },
    kind: column ? Field : called ? Call : EnumMember,
    documentation: column ? columnCard(column, rows) : called && functionCard(called),
    insertText: back
      ? new vscode.SnippetString().appendText(written.slice(0, -back)).appendTabstop(0).appendText(written.slice(-back))
      : written,
    filterText: typed,
    command: back ? { command: 'editor.action.triggerSuggest', title: '' } : undefined,
  };
}

/** The first opens any string. The rest count only within a formula. A space would swallow what is typed just after it. */
const TRIGGERS = ['"', '(', '`', "'"];

async function completions(
  outlines: Outlines,
  document: vscode.TextDocument,
  position: vscode.Position,
  trigger = '"',
) {
  const [text, offset] = [document.getText(), document.offsetAt(position)];
  const items = (suggestions: Suggestion[], span: Span, rows = 0) =>
    suggestions.map((one, i) => ({
      ...itemOf(one, rows),
      sortText: `!${String(i).padStart(5, '0')}`,
      range: rangeOf(document, span),
    }));
  const sheet = trigger === '"' && sheetSlotAt(text, offset);
  if (sheet) {
    const names = await outlines.sheets(document, sheet.ofTest);
    return items(
      names.map((name) => ({ text: name, detail: 'sheet' })),
      sheet,
    );
  }
  if (!(trigger === '"' ? slotAt(text, offset) : formulaAt(text, offset))) return undefined;
  const outline = await outlines.withDerived(document, { mayLag: true });
  const slot = outline && slotAt(text, offset, outline.columns);
  return slot && items(slot.suggest(outline), slot, outline.rows);
}

async function hover(outlines: Outlines, document: vscode.TextDocument, position: vscode.Position) {
  const [text, offset] = [document.getText(), document.offsetAt(position)];
  const mentions = [...columnMentions(text), ...derivedMentions(text)];
  const mention = mentions.find(({ start, end }) => start <= offset && offset < end);
  const outline = (mention ?? formulaAt(text, offset)) && (await outlines.withDerived(document));
  if (!outline) return undefined;
  const word = formulaWordAt(text, offset, outline.columns);
  if (word?.kind === 'function') {
    const called = FUNCTIONS.get(word.text);
    return called && new vscode.Hover(functionCard(called), rangeOf(document, word));
  }
  const named = word ? { ...word, name: word.text } : mention;
  const column = named && findColumn(outline, named.name);
  return column && new vscode.Hover(columnCard(column, outline.rows), rangeOf(document, named));
}

function lenses({ uri }: vscode.TextDocument): vscode.CodeLens[] {
  const lens = (title: string, command: string) =>
    new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), { title, command, arguments: [uri] });
  if (!isStored(uri)) return [];
  return [lens('$(play) Fit classifier', 'classifyCsv.show'), lens('Compare models', 'classifyCsv.compare')];
}

/** Completions, hovers, code lenses, squiggles and quick fixes. */
export function assistConfigs({ engine, problems }: Services, panels: Panels): vscode.Disposable {
  const outlines = new Outlines(engine, panels);
  const { languages } = vscode;
  return vscode.Disposable.from(
    languages.registerCompletionItemProvider(
      CONFIG_FILES,
      {
        provideCompletionItems: (document, position, _, { triggerCharacter }) =>
          completions(outlines, document, position, triggerCharacter),
      },
      ...TRIGGERS,
    ),
    languages.registerHoverProvider(CONFIG_FILES, {
      provideHover: (document, position) => hover(outlines, document, position),
    }),
    languages.registerCodeLensProvider(CONFIG_FILES, { provideCodeLenses: lenses }),
    // A table may have any name, and the fix for one of its lines is offered on that line.
    languages.registerCodeActionsProvider({ pattern: '**' }, problems, {
      providedCodeActionKinds: [vscode.CodeActionKind.QuickFix],
    }),
    checkConfigs(outlines, problems),
  );
}
