// What people keep under a table in a spreadsheet, and so in its CSV: totals, a source, a small table of results.
import { range } from '../math/vector';
import { hasLines } from '../table/file-kind';
import { writtenAt } from '../table/forms';
import type { FileRecord, Table } from '../table/table';
import { lineBreaks, missingTest } from '../table/text';
import { SAMPLE_RECORDS } from './top-rows';

const SUMMARY =
  /^((grand |sub-?)?totals?|sum|average|avg|mean|median|min(imum)?|max(imum)?|count|sd|std\.? ?(dev)?|gesamt(ergebnis)?|summe|ergebnis|mittelwert|total général|moyenne|total general|promedio|totale|totaal|合计|合計|итого):?$/i;
/** These are also people's names, and a state's code. */
const NAME = /^(max|min|sd)$/i;
/** These are also grades, which may well occur only once among a few rows. */
const GRADE = /^(average|minimum|maximum)$/i;
const FEW_ROWS = 10;

const middle = (counts: number[]) => counts.sort((a, b) => a - b)[counts.length >> 1];
const isMissing = missingTest();
const isWord = (cell: string) => /^\p{L}/u.test(cell) && !isMissing(cell);

/** The cell that a row starts with, if no other is a word. */
const labelOf = ({ cells: [first = '', ...rest] }: FileRecord) => (rest.some(isWord) ? '' : first);

/** A row's filled cells. */
function recordAt({ lines, columns }: Pick<Table, 'lines' | 'columns'>, row: number): FileRecord {
  const cells = columns.map((column) => {
    const code = column.codes?.[row];
    return code ? column.texts[code - 1] : column.numbers ? String(writtenAt(column, row)) : '';
  });
  return { line: lines[row], cells: cells.filter(Boolean) };
}

/**
 * Those of a table's last rows that are not part of it. They start at a row of summaries, or after an empty row, and each
 * is a summary or has under half the usual number of cells.
 */
export function footOf(file: string, table: Pick<Table, 'lines' | 'columns'>): FileRecord[] {
  const rows = table.lines.length;
  const final = recordAt(table, rows - 1);
  if (!SUMMARY.test(labelOf(final)) && 2 * final.cells.length >= table.columns.length) return [];

  const judged = Math.min(rows, SAMPLE_RECORDS);
  const top = range(judged).map((row) => recordAt(table, row));
  const last = range(judged).map((i) => recordAt(table, rows - judged + i));
  const usual = middle(top.map(({ cells }) => cells.length));
  // "Average" may be one of a column's labels.
  const isLone = ({ line, cells }: FileRecord) =>
    [...top, ...last].every((other) => other.line === line || other.cells[0] !== cells[0]);
  const isSummary = (row: FileRecord) => SUMMARY.test(labelOf(row)) && isLone(row);
  const end = last.findLastIndex((row) => !isSummary(row) && 2 * row.cells.length >= usual) + 1;
  if (end === 0) return [];

  // In text, a quoted cell may run over several lines, and some programs leave an empty line after every row.
  const breaksIn = ({ cells }: FileRecord) => (hasLines(file) ? lineBreaks(cells.join()) : 0);
  const steps = last.map((row, i) => (i === 0 ? 1 : row.line - last[i - 1].line - breaksIn(last[i - 1])));
  const usualStep = middle(steps.slice(0, end));
  const start = last.findIndex((row, i) => i >= end && (isSummary(row) || steps[i] > usualStep));
  const foot = start < 0 ? [] : last.slice(start);
  const label = foot.length === 1 ? labelOf(foot[0]) : '';
  return NAME.test(label) || (rows < FEW_ROWS && GRADE.test(label)) ? [] : foot;
}
