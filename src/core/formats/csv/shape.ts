import { mayNameId, namesCode, namesDate } from '../../table/column-names';
import type { FileRecord, Layout } from '../../table/table';
import { commonest, countOf, isBlank, lineBreaks, trimmed } from '../../table/text';
import { counted } from '../../text/wording';
import { MARGIN } from '../top-rows';

type Shape = Pick<Layout, 'header' | 'rowNames' | 'width' | 'widths'>;

/** The number of cells up to the last that is filled. */
const reach = (cells: string[]) => cells.findLastIndex((cell) => !isBlank(cell)) + 1;

/** How wide the rows may be, from the header (empty for none) and the first rows. */
export function shapeOf(header: string[], sample: string[][]): Shape {
  const usual = commonest(sample.map((cells) => cells.length)) ?? header.length;
  const rows = sample.filter((cells) => cells.length === usual);
  const filled = Math.max(0, ...rows.map(reach));
  if (header.length === 0) return { header, rowNames: false, width: Math.min(usual, filled + MARGIN), widths: [usual] };

  const rowNames =
    usual === header.length + 1 &&
    filled === usual &&
    new Set(rows.map(([name]) => name)).size === rows.length &&
    // R's row names are whole numbers or words. A measurement there means that the rows are too wide.
    rows.every(([name]) => !/^\s*-?\d*[.,]\d+$/.test(name)) &&
    rows.length >= 0.9 * sample.length;
  if (rowNames) return { header, rowNames, width: usual, widths: [usual] };

  const named = reach(header);
  const width = Math.max(named, Math.min(header.length, usual, Math.max(named, filled) + MARGIN));
  // A lone long row may have been shifted by a delimiter in a cell, so empty extra cells are allowed only if over a
  // tenth of the rows have as many.
  const padded = sample.filter((cells) => cells.length > named && reach(cells) <= width).map((cells) => cells.length);
  const habits = padded.filter((length) => padded.filter((other) => other === length).length > sample.length / 10);
  const allowed = new Set([named, header.length, ...habits]);
  const widths = [...new Set([allowed.has(usual) ? usual : named, ...allowed])];
  return { header, rowNames, width, widths };
}

/**
 * For a header that has fewer names than its rows have cells, and not because they start with R's row names: the rest
 * of a sentence that starts with its line. Taking the first cells for row names would put every name on the wrong column.
 */
export function lacksName(
  { header, rowNames, width }: Shape,
  sample: string[][],
  isFromR: boolean,
): string | undefined {
  const usual = commonest(sample.map((cells) => cells.length)) ?? 0;
  const rows = sample.filter((cells) => cells.length === usual);
  const isShort = rowNames
    ? !isFromR && !mayBeRowNames(header[0].trimStart(), rows)
    : header.length > 0 && rows.length > 1 && 2 * rows.filter((cells) => reach(cells) > width).length > sample.length;
  if (!isShort) return undefined;
  const counts = `has ${counted(header.length, 'name')}, but the rows have ${usual} cells.`;
  return `${counts} Add the name that the header lacks, or put quotes around cells that hold the delimiter.`;
}

/**
 * Whether the rows start with R's row names. They do not if the header's first name suits the first cells better than
 * the second cells, or if the first cells are numbers out of order.
 */
function mayBeRowNames(firstName: string, rows: string[][]): boolean {
  const identifies = (j: number) => {
    const cells = rows.map((cells) => trimmed(cells[j]));
    const values = cells.map(Number);
    if (new Set(cells).size < cells.length) return false;
    return values.every(Number.isNaN) || values.every((value, i) => i === 0 || value > values[i - 1]);
  };
  const namesRows = [namesCode, mayNameId, namesDate].some((test) => test(firstName)) || /name$/i.test(firstName);
  // R keeps a sample's row names: shuffled, but no larger than the table that it came from.
  const isShuffled = rows.every(([cell]) => Number(cell) <= 10 * rows.length);
  return (identifies(0) || isShuffled) && (!namesRows || identifies(1));
}

/** What is wrong with a record's cells, as the rest of a sentence that starts with its line; else undefined. */
export function misfit({ cells }: FileRecord, shape: Shape, breaks: number): string | undefined {
  const fits = shape.widths.includes(cells.length) && (cells.length <= shape.width || reach(cells) <= shape.width);
  if (fits) return undefined;
  const expected = shape.widths.includes(cells.length) ? shape.width : shape.widths[0];
  const model = [shape.header.length, reach(shape.header)].includes(expected)
    ? 'the header has'
    : 'the other rows have';
  const counts = `has ${counted(cells.length, 'cell')}, but ${model} ${expected}.`;
  if (breaks > 0) return `${counts} A quote there runs over several lines: check that it is closed.`;
  if (cells.length > expected)
    return `${counts} Remove the extra, or put quotes around a cell that holds the delimiter.`;
  return cells.length === 1
    ? `${counts} If it is a footnote, a comment or a code fence, remove it.`
    : `${counts} Fill in the row, or remove it.`;
}

export const OPEN_QUOTE = 'opens a quote that is not closed. Close it, or remove it.';

/** The line on which a quote opens that ran on over other rows, if the record has one. */
export function strayQuoteLine({ cells, line }: FileRecord, { width }: Shape, delimiter: string): number | undefined {
  const at = cells.findIndex((cell) => swallowsRows(cell, delimiter, width));
  return at < 0 ? undefined : line + lineBreaks(cells.slice(0, at).join());
}

/** A stray quote runs on to the next one. The parser then leaves it in the cell, unless both are ditto marks. */
function swallowsRows(cell: string, delimiter: string, width: number): boolean {
  if (lineBreaks(cell) === 0) return false;
  const delimiters = countOf(delimiter, cell);
  if (/^"[^"\r\n]*[\r\n]/.test(cell)) return delimiters >= width - 1;
  return cell[0] === delimiter && delimiters === lineBreaks(cell) * (width - 1);
}
