import { getLocation } from 'jsonc-parser';
import type { ConfigPath } from '../../core/problem';
import { findColumn } from '../../core/table/find-column';
import type { ColumnOutline, Outline } from '../../core/table/outline';
import { counted, figure } from '../../core/text/wording';
import { columnKind } from './column-text';
import { columnMentions, keyOf, labelledColumn, takesColumn, type Span } from './names';

export interface Suggestion {
  text: string;
  detail: string;
  /** Set for a column's name, as against one of its labels. */
  column?: ColumnOutline;
}

/** What can be written at an offset of a config: the stretch that it would replace, and how to list it from a table. */
export interface Slot extends Span {
  suggest(outline: Outline): Suggestion[];
}

function columnsFor(text: string, path: ConfigPath, start: number, { columns, responses }: Outline): Suggestion[] {
  const key = keyOf(path);
  const clashes = ['features', 'exclude', 'by'].includes(key) ? [key, 'response'] : [key];
  const others = columnMentions(text).filter((it) => it.start !== start && clashes.includes(keyOf(it.path)));
  const taken = new Set(others.map(({ name }) => name));
  const likeliestFirst = key === 'response' ? new Set([...responses.map((i) => columns[i]), ...columns]) : columns;
  return [...likeliestFirst]
    .filter(({ name, type }) => !taken.has(name) && type !== key)
    .map((column) => ({ text: column.name, detail: columnKind(column), column }));
}

export function slotAt(text: string, offset: number): Slot | undefined {
  const { path, isAtPropertyKey, previousNode: node } = getLocation(text, offset);
  const within = node && offset <= node.offset + node.length;
  const span = within ? { start: node.offset, end: node.offset + node.length } : { start: offset, end: offset };
  // A quote that is not closed runs to the end of its line, which is not the user's to lose.
  if (within && !/^".*"$/.test(text.slice(span.start, span.end))) span.end = offset;
  if (takesColumn(path, isAtPropertyKey)) {
    return { ...span, suggest: (outline) => columnsFor(text, path, span.start, outline) };
  }
  const column = labelledColumn(text, path, isAtPropertyKey);
  if (column === undefined) return undefined;
  const suggest = (outline: Outline) => {
    const { values = [], distinct = 0 } = findColumn(outline, column) ?? {};
    const some =
      values.length < distinct ? `; one of the ${values.length} commonest of ${figure(distinct)} values` : '';
    return values.map(({ label, count }) => ({ text: label, detail: counted(count, 'row') + some }));
  };
  return { ...span, suggest };
}
