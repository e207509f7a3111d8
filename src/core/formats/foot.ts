// What people keep under a table in a spreadsheet, and so in its CSV: totals, a source, a small table of results.
import { range } from '../math/vector';
import { hasLines } from '../table/file-kind';
import { textAt } from '../table/forms';
import type { FileRecord, Table } from '../table/table';
import { lineBreaks, missingTest } from '../table/text';
import { isStatisticAlone, namesOtherStatistic, namesStatistic, summaryChance } from './summary-rows';
import { SAMPLE_RECORDS } from './top-rows';

/** Any case may have the top rating, so a summary's numbers must be less likely than this. */
const MOST_CHANCE = { plainLabel: 0.1, otherLabel: 0.01 };

const isFirstName = (label: string) => /^m(in|ax)(?!\p{L})/iu.test(label);
const middle = (counts: number[]) => counts.sort((a, b) => a - b)[counts.length >> 1];
const isMissing = missingTest();
const isWord = (cell: string) => /^\p{L}/u.test(cell) && !isMissing(cell);
const labelOf = ({ cells: [first = ''] }: FileRecord) => first;

/** A row's filled cells. */
function recordAt({ lines, columns }: Pick<Table, 'lines' | 'columns'>, row: number): FileRecord {
  const cells = columns.map((column) => (column.overflowed ? '' : textAt(column, row)));
  return { line: lines[row], cells: cells.filter(Boolean) };
}

/** Whether a row has a word in a column that has a number in the row `usual`. */
function hasWordForNumber({ columns }: Pick<Table, 'columns'>, row: number, usual: number): boolean {
  return columns.some(
    ({ numbers, codes, texts }) => numbers && !codes?.[usual] && codes?.[row] && isWord(texts[codes[row] - 1]),
  );
}

/** Whether a row has a label that an earlier row has too, such as a region or a class. No summary does. */
function sharesLabel({ columns }: Pick<Table, 'columns'>, row: number): boolean {
  return columns.some(
    ({ codes, texts }) => codes?.[row] && isWord(texts[codes[row] - 1]) && codes.indexOf(codes[row]) < row,
  );
}

/**
 * Those of a table's last rows that are not part of it. Each names a statistic, or has under half the usual number of
 * cells. The first must be one that no case could be: a summary, or a remark after an empty row.
 */
export function footOf(file: string, table: Pick<Table, 'lines' | 'columns' | 'dialect'>): FileRecord[] {
  const rows = table.lines.length;
  const final = recordAt(table, rows - 1);
  const isNamed = namesStatistic(labelOf(final)) || namesOtherStatistic(labelOf(final));
  if (!isNamed && 2 * final.cells.length >= table.columns.length) return [];

  const judged = Math.min(rows, SAMPLE_RECORDS);
  const first = rows - judged;
  const top = range(judged).map((row) => recordAt(table, row));
  const last = range(judged).map((i) => recordAt(table, first + i));
  const usual = middle(top.map(({ cells }) => cells.length));
  // "Q1" may be one of a column's labels.
  const isLone = (row: FileRecord) =>
    [...top, ...last].every((other) => other.line === row.line || labelOf(other) !== labelOf(row));
  const mayFollow = (row: FileRecord) =>
    namesStatistic(labelOf(row)) || 2 * row.cells.length < usual || (namesOtherStatistic(labelOf(row)) && isLone(row));
  const end = last.findLastIndex((row) => !mayFollow(row)) + 1;
  if (end === 0) return [];

  // In text, a quoted cell may run over several lines, and some programs leave an empty line after every row.
  const breaksIn = ({ cells }: FileRecord) => (hasLines(file) ? lineBreaks(cells.join()) : 0);
  const steps = last.map((row, i) => (i === 0 ? 1 : row.line - last[i - 1].line - breaksIn(last[i - 1])));
  const usualStep = middle(steps.slice(0, end));
  const all = new Int32Array(rows).map((_, row) => row);
  const isSummary = ({ cells: [label = '', ...rest] }: FileRecord, i: number) => {
    if (!namesStatistic(label) || sharesLabel(table, first + i)) return false;
    const isAlone = isStatisticAlone(label, table);
    if (isFirstName(label) && (!isAlone || rest.some(isWord))) return false;
    const isPlain = isAlone && !isFirstName(label);
    if (isPlain && 2 * (rest.length + 1) <= usual) return true;
    // The next row adds its evidence, as Max does after Min.
    const [own, next = 1] = last
      .slice(i, i + 2)
      .map((record, k) => summaryChance(labelOf(record), table, first + i + k, all.subarray(0, first + i)));
    return own < 1 && own * next < MOST_CHANCE[isPlain ? 'plainLabel' : 'otherLabel'];
  };
  const isRemark = ({ cells }: FileRecord, i: number) =>
    steps[i] > usualStep &&
    ((cells.length === 1 && isWord(cells[0])) || hasWordForNumber(table, first + i, first + end - 1));
  const start = last.findIndex((record, i) => i >= end && (isSummary(record, i) || isRemark(record, i)));
  return start < 0 ? [] : last.slice(start);
}
