// A header may take several rows: names over units or kinds of answer, or group names over names.
import { range } from '../math/vector';
import type { FileRecord } from '../table/table';
import { missingTest } from '../table/text';
import { cellsInColumn, distinct, filled, holdsNumbers, isComment, isNumber, isTitle, judged } from './header';

/** Qualtrics writes three. */
const MOST_ROWS = 3;
/** With fewer rows below it, a row that is unlike them says little. */
const FEWEST_BELOW = 8;

/** SurveyMonkey's second row has this where other columns have a name. */
const KIND_OF_ANSWER = 'Open-Ended Response';

const isMissing = missingTest();

/** The first and the last of the header's rows. */
type HeaderSpan = [first: number, last: number];

/** The header's rows around the one at `index`. Cells are trimmed. */
export function headerSpan(rows: string[][], index: number): HeaderSpan {
  const first = index > 0 && completes(rows[index - 1], rows[index]) ? index - 1 : index;
  const body = rows.slice(first + MOST_ROWS).filter((cells) => cells.length === rows[index].length);
  let last = index;
  while (last + 1 < first + MOST_ROWS && body.length >= FEWEST_BELOW && describes(rows[last + 1], body)) last++;
  return [first, last];
}

/** Where a second file repeats the training file's header rows. Its own rows may be too few to judge by. */
export function matchingSpan(rows: string[][], known: FileRecord[]): HeaderSpan | undefined {
  const sets = known.map(({ cells }) => new Set(cells));
  const repeats = (cells: string[] | undefined, k: number) =>
    !!cells && 2 * cells.filter((cell) => cell && sets[k].has(cell)).length > filled(cells);
  const first = known.length > 1 ? rows.findIndex((cells, i) => repeats(cells, 0) && repeats(rows[i + 1], 1)) : -1;
  if (first < 0) return undefined;
  return [first, first + (known.length > 2 && repeats(rows[first + 2], 2) ? 2 : 1)];
}

/** Whether the row above a header has names that the header lacks, or that tell its repeats apart. */
function completes(upper: string[], lower: string[]): boolean {
  if (upper.length !== lower.length || isTitle(upper, upper.length) || isComment(upper)) return false;
  if (upper.some(isNumber)) return false;
  // A blank first name is common above an index, and so is a title in the first cell above it.
  const fillsGap = upper.some((cell, j) => cell && !lower[j] && (j > 0 || filled(upper) > 2));
  return fillsGap || distinct(lower) < filled(lower) || lower.includes(KIND_OF_ANSWER);
}

/** Whether a row describes the columns: no cell is like those below it, and several are plainly unlike them. */
function describes(cells: string[], body: string[][]): boolean {
  if (cells.length !== body[0].length) return false;
  let [aboveNumbers, aboveLabels] = [0, 0];
  for (const j of judged(cells.length)) {
    const column = cellsInColumn(body, j);
    if (isMissing(cells[j]) || column.length === 0) continue;
    // A survey's tick box holds its own name or nothing.
    if (distinct(column) === 1) continue;
    if (column.includes(cells[j]) || (isNumber(cells[j]) && !isYearAbove(cells[j], column))) return false;
    if (holdsNumbers(column)) aboveNumbers++;
    else if (2 * distinct(column) <= column.length) aboveLabels++;
  }
  return aboveNumbers + aboveLabels >= (aboveNumbers > 0 ? 2 : 3);
}

/** A year as a name, as under a merged "Sales": no number below comes near it. */
function isYearAbove(cell: string, column: string[]): boolean {
  return /^(19|20)\d\d$/.test(cell) && !column.some((other) => Math.abs(Number(other) - Number(cell)) < 500);
}

/** One name for each column. A row that names every column once is enough; otherwise the first two are combined. */
export function namesFrom([{ cells: upper }, { cells: lower }]: FileRecord[]): string[] {
  const used = range(upper.length).filter((j) => upper[j] || lower[j]).length;
  if (distinct(upper) === used) return upper;
  const continues = (j: number) => j > 0 && !!lower[j] && (!upper[j] || upper[j] === upper[j - 1]);
  let group = '';
  return upper.map((name, j) => {
    if (!continues(j)) group = name;
    if (!lower[j] || !(continues(j) || continues(j + 1))) return name || (lower[j] ?? '');
    const standsAlone = !isNumber(lower[j]) && lower.indexOf(lower[j]) === lower.lastIndexOf(lower[j]);
    return standsAlone ? lower[j] : `${group} ${lower[j]}`.trim();
  });
}
