import { range } from '../math/vector';
import { plainNumber, readNumber } from '../table/number';
import { caseKey, commonest, missingTest } from '../table/text';

const isMissing = missingTest();
export const filled = (cells: string[]) => cells.filter(Boolean).length;
export const distinct = (cells: string[]) => new Set(cells.filter(Boolean)).size;
export const isNumber = (cell: string) => !Number.isNaN(valueOf(cell));
export const isComment = (cells: string[]) => /^(#|\/\/)/.test(cells[0]);

/** The decimal mark is not settled yet, so either will do. */
function valueOf(cell: string): number {
  const plain = plainNumber(cell, '.'.charCodeAt(0));
  if (!Number.isNaN(plain)) return plain;
  const value = readNumber(cell, '.');
  return Number.isNaN(value) ? readNumber(cell, ',') : value;
}

/** More columns than this add nothing to the vote on whether a line is data. */
const COLUMNS_JUDGED = 200;

/**
 * Where the table starts among a file's first records, trimmed and none of them empty: at its header, or at its first row when it
 * has none. `names` are those of a table that this one should resemble.
 */
export function findStart(rows: string[][], names: string[] = []): { index: number; isHeader: boolean } {
  const known = new Set(names.map(caseKey));
  const named = known.size
    ? rows.findIndex((cells) => 2 * new Set(cells.map(caseKey).filter((key) => known.has(key))).size > known.size)
    : -1;
  if (named >= 0) return { index: named, isHeader: true };

  // Titles lie at the top, so the later half of the records is taken to be data.
  const later = rows.slice(rows.length >> 1);
  const width = commonest(later.map((cells) => cells.length)) ?? 0;
  const body = later.filter((cells) => cells.length === width);
  const used = range(width).filter((j) => body.some((cells) => cells[j])).length;
  const usual = body.map(filled).sort((a, b) => a - b)[body.length >> 1];
  const isRemark = (cells: string[]) => isComment(cells) && cells.length !== width;
  const spans = (cells: string[]) => cells.length >= used - 1 && 2 * filled(cells) > used && !isRemark(cells);
  const isData = (index: number) =>
    rows[index].length === width &&
    looksLikeData(
      rows[index],
      rows.slice(index + 1).filter((cells) => cells.length === width),
    );

  let index = Math.max(
    0,
    rows.findIndex((cells) => spans(cells) && filled(cells) >= usual),
  );
  if (isData(index)) {
    // The first full line is a row, so any header is sparser, and lies above the rows that are sparse too.
    let first = index;
    while (first > 0 && isData(first - 1) && !isTitle(rows[first - 1], used)) first--;
    const above = rows[first - 1];
    const isHeader = above !== undefined && !isRemark(above) && !isTitle(above, used);
    return { index: isHeader ? first - 1 : first, isHeader };
  }
  // A comment, or a line of group names, may be as wide as the header below it.
  const yields = (cells: string[], next: string[]) =>
    isComment(cells) ? spans(next) : distinct(next) > distinct(cells) && distinct(next) === filled(next);
  while (index + 2 < rows.length && yields(rows[index], rows[index + 1]) && headsNumbers(rows[index + 1], body))
    index++;
  // Above rows of text alone, a blank first cell marks a header: it stands over the index column.
  const above = rows[index - 1];
  const headsIndex = above?.length === width && !above[0] && distinct(above) === used - 1 && used > 2;
  return { index: headsIndex && !headsNumbers(rows[index], body) ? index - 1 : index, isHeader: true };
}

/** A line that fills no more than its first cell, or its first two in a wider table. */
export function isTitle(cells: string[], used: number): boolean {
  return !cells.slice(used > 3 ? 2 : 1).some(Boolean);
}

export function cellsInColumn(rows: string[][], j: number): string[] {
  return rows.map((cells) => cells[j]).filter((cell) => !isMissing(cell));
}

export const holdsNumbers = (column: string[]) =>
  column.length > 0 && column.filter(isNumber).length >= 0.8 * column.length;

/** The first and the last columns, where an id or the response usually is. */
export function judged(width: number): number[] {
  return range(width).filter((j) => j < COLUMNS_JUDGED / 2 || j >= width - COLUMNS_JUDGED / 2);
}

/** Whether there are columns of numbers, and the line has a word above each. */
function headsNumbers(cells: string[], body: string[][]): boolean {
  const above = judged(body[0].length).filter((j) => holdsNumbers(cellsInColumn(body, j)));
  return above.length > 0 && above.every((j) => !isMissing(cells[j] ?? '') && !isNumber(cells[j]));
}

/**
 * Each column votes. A word above numbers, or a new label above a few repeating ones, votes for a header. A cell like
 * those below it votes for data.
 */
function looksLikeData(cells: string[], below: string[][]): boolean {
  const names = cells[0] ? cells : cells.slice(1);
  // pandas numbers the columns that have no names.
  if (names.length > 2 && names.slice(0, -1).every((name, j) => name === String(j))) return false;
  let [strangers, labels, numbers] = [0, 0, 0];
  const typical: number[] = [];
  for (const j of judged(cells.length)) {
    const column = cellsInColumn(below, j);
    if (isMissing(cells[j]) || column.length === 0) continue;
    if (holdsNumbers(column)) {
      if (isNumber(cells[j])) numbers++;
      else strangers++;
      const value = valueOf(cells[j]);
      const others = column.map(valueOf);
      if (others.some((other) => other <= value) && others.some((other) => other >= value)) typical.push(value);
      continue;
    }
    // One repeat in many rows may be the header again, where two files were joined.
    const repeats = column.filter((cell) => cell === cells[j]).length;
    if (repeats > column.length / 25) labels++;
    else if (repeats === 0 && 2 * distinct(column) <= column.length) strangers++;
  }
  // Numbers that are names, such as years, run in order. Those of a row whose class is rare do not.
  const isOrdered = new Set(typical.slice(1).map((value, i) => Math.sign(value - typical[i]))).size < 2;
  if (!isOrdered && typical.length > 2 * strangers && typical.length >= 0.8 * numbers) return true;
  return strangers === 0 ? labels + numbers > 0 : labels > 0 && labels + numbers > 2 * strangers;
}
