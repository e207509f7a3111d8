import { getLocation } from 'jsonc-parser';
import type { Span } from '../../core/formula/mistake';
import type { FormulaFunction } from '../../core/formula/functions';
import type { ConfigPath } from '../../core/problem';
import { findColumn } from '../../core/table/find-column';
import type { ColumnOutline, Outline } from '../../core/table/outline';
import { counted, countText } from '../../core/text/wording';
import { columnKind } from './column-text';
import { formulaAt } from './formula-at';
import { formulaSlot, functionSuggestions } from './formula-suggestions';
import { columnMentions, dottedKey, labelledColumn, takesColumn } from './names';

export interface Suggestion {
  text: string;
  detail: string;
  /** Set for a column's name, as against one of its labels. */
  column?: ColumnOutline;
  called?: FormulaFunction;
  /** What takes the slot's place, and what the typing there is matched with. By default, both are the text in quotes. */
  written?: string;
  typed?: string;
  /** How far before the end of what is written the cursor goes. */
  back?: number;
}

/** What can be written at an offset of a config: the stretch that it would replace, and how to list it from a table. */
export interface Slot extends Span {
  suggest(outline: Outline): Suggestion[];
}

function columnsFor(text: string, path: ConfigPath, start: number, { columns, responses }: Outline): Suggestion[] {
  const key = dottedKey(path);
  const clashes = ['features', 'exclude', 'by'].includes(key) ? [key, 'response'] : [key];
  const others = columnMentions(text).filter((it) => it.start !== start && clashes.includes(dottedKey(it.path)));
  const taken = new Set(others.map(({ name }) => name));
  const derived = columns.filter(({ formula }) => formula !== undefined);
  const classes = derived.filter(({ range }) => !range);
  const likeliestFirst =
    key === 'response' ? new Set([...classes, ...responses.map((i) => columns[i]), ...columns]) : columns;
  const suits = (column: ColumnOutline) =>
    derived.includes(column) ? path[0] !== 'csv' && !(key === 'features' && column.barredBy) : column.type !== key;
  return [...likeliestFirst]
    .filter((column) => !taken.has(column.name) && suits(column))
    .map((column) => ({ text: column.name, detail: columnKind(column), column }));
}

/** The functions that can start an entry of `features`. */
const termStarts = () =>
  functionSuggestions(true)
    .filter(({ text }) => text !== 'c')
    .map((one) => ({ ...one, written: `"${one.written}"`, typed: `"${one.text}"`, back: 2 }));

function jsonTokenAt(text: string, offset: number): { path: ConfigPath; isAtPropertyKey: boolean; span: Span } {
  const { path, isAtPropertyKey, previousNode: node } = getLocation(text, offset);
  const within = node && offset <= node.offset + node.length;
  const span = within ? { start: node.offset, end: node.offset + node.length } : { start: offset, end: offset };
  // A quote that is not closed runs to the end of its line, which is not the user's to lose.
  if (within && !/^".*"$/.test(text.slice(span.start, span.end))) span.end = offset;
  return { path, isAtPropertyKey, span };
}

/** Where a sheet's name goes. It needs no outline, which a workbook lacks until its sheet is named. */
export function sheetSlotAt(text: string, offset: number): (Span & { ofTest: boolean }) | undefined {
  const { path, isAtPropertyKey, span } = jsonTokenAt(text, offset);
  const ofTest = path.join('.') === 'validation.sheet';
  return !isAtPropertyKey && (ofTest || path.join('.') === 'sheet') ? { ...span, ofTest } : undefined;
}

/** `columns` tell a name such as "Weight (kg)" from a formula. */
export function slotAt(text: string, offset: number, columns?: ColumnOutline[]): Slot | undefined {
  const formula = formulaAt(text, offset, columns);
  if (formula) return formulaSlot(formula);
  const { path, isAtPropertyKey, span } = jsonTokenAt(text, offset);
  if (takesColumn(path, isAtPropertyKey)) {
    const terms = dottedKey(path) === 'features' ? termStarts() : [];
    return { ...span, suggest: (outline) => [...columnsFor(text, path, span.start, outline), ...terms] };
  }
  const column = labelledColumn(text, path, isAtPropertyKey);
  if (column === undefined) return undefined;
  const suggest = (outline: Outline) => {
    const { values = [], distinct = 0 } = findColumn(outline, column) ?? {};
    const some =
      values.length < distinct ? `; one of the ${values.length} commonest of ${countText(distinct)} values` : '';
    return values.map(({ label, count }) => ({ text: label, detail: counted(count, 'row') + some }));
  };
  return { ...span, suggest };
}
