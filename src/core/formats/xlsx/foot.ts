// What people keep under a sheet's table: totals, a source, a small table of results.
import type { SheetRow } from './sheet-rows';

const SUMMARY =
  /^((grand |sub-?)?totals?|sum|average|avg|mean|median|min(imum)?|max(imum)?|count|sd|std\.? ?(dev)?|gesamt(ergebnis)?|summe|ergebnis|mittelwert|total général|moyenne|total general|promedio|totale|totaal|合计|合計|итого):?$/i;
/** These are also people's names. */
const NAME = /^(max|min)$/i;

/** The text that a row starts with, if it has no other. */
function labelOf({ cells: [first, ...rest] }: SheetRow): string {
  return typeof first === 'string' && rest.every((cell) => typeof cell !== 'string') ? first.trim() : '';
}

/**
 * Those of a table's last rows that are not part of it. They start at a row of summaries, or after an empty row, and each
 * is a summary or has under half the usual number of cells. `top` are the table's first rows.
 */
export function footOf(top: SheetRow[], last: SheetRow[]): SheetRow[] {
  const usual = top.map(({ cells }) => cells.length).sort((a, b) => a - b)[top.length >> 1];
  const seen = [...new Set([...top, ...last])];
  // "Average" may be one of a column's labels.
  const isLone = (row: SheetRow) => seen.every((other) => other === row || other.cells[0] !== row.cells[0]);
  const isSummary = (row: SheetRow) => SUMMARY.test(labelOf(row)) && isLone(row);
  const end = last.findLastIndex((row) => !isSummary(row) && 2 * row.cells.length >= usual) + 1;
  if (end === 0) return [];
  const start = last.findIndex((row, i) => i >= end && (isSummary(row) || row.line > last[i - 1].line + 1));
  const foot = start < 0 ? [] : last.slice(start);
  return foot.length === 1 && NAME.test(labelOf(foot[0])) ? [] : foot;
}
