// A cell of a workbook or a Parquet file, and the text that it would have in a CSV.
import type { Decimal } from '../table/number';
import type { ColumnWriter } from '../table/store';

/** A value that is shown otherwise than it is stored, as 12% is stored as 0.12. */
export interface Formatted {
  text: string;
  /** The value as R and pandas come to hold it: see export/script/typed-reading.ts. */
  bare: string | number;
  /** True for a number with a currency or percent sign. Its text has a decimal point. */
  isAmount?: boolean;
}

/** A number is finite. The empty text is an empty cell. */
export type TypedCell = string | number | Formatted;

export function cellText(cell: TypedCell, decimal: Decimal): string {
  if (typeof cell === 'string') return cell;
  if (typeof cell === 'number') return String(cell).replace('.', decimal);
  return cell.isAmount ? cell.text.replace('.', decimal) : cell.text;
}

export const bareText = (cell: TypedCell, decimal: Decimal) =>
  cellText(typeof cell === 'object' ? cell.bare : cell, decimal);

export function writeCell(writer: ColumnWriter, row: number, cell: TypedCell, decimal: Decimal): void {
  if (typeof cell === 'number') writer.writeNumber(row, cell);
  else if (typeof cell === 'object' && cell.isAmount) writer.writeAmount(row, cellText(cell, decimal));
  else writer.write(row, cellText(cell, decimal));
}

export const truthCell = (isTrue: boolean) => (isTrue ? 'TRUE' : 'FALSE');

/** The seconds from 1970 to the years 0 and 10000. */
const DATE_RANGE = [-62_167_219_200, 253_402_300_800];

const clockText = (seconds: number) => new Date(1000 * seconds).toISOString().slice(0, 19).replace('T', ' ');
const fractionText = (digits: string) => `.${digits}`.replace(/\.?0*$/, '');

/**
 * `seconds` are whole and count from 1970, and `fraction` is the digits after them. With an `offset`, in minutes, they
 * are UTC's, and the text is on the clock of that zone.
 */
export function dateCell(seconds: number, fraction = '', offset?: number): TypedCell {
  const local = seconds + 60 * (offset ?? 0);
  if (![seconds, local].every((time) => time >= DATE_RANGE[0] && time < DATE_RANGE[1])) return '';
  const bare = clockText(seconds);
  const text = (offset ? clockText(local) : bare) + fractionText(fraction);
  if (offset === undefined) return { text: text.replace(/ 00:00:00$/, ''), bare };
  const zone = offset === 0 ? 'Z' : (offset < 0 ? '-' : '+') + clockText(60 * Math.abs(offset)).slice(11, 16);
  return { text: text + zone, bare };
}

/** A time of day, or a span of time that may pass 24 hours. */
export function timeCell(seconds: number, fraction = ''): TypedCell {
  const bare = String(Math.floor(seconds / 3600)).padStart(2, '0') + clockText(seconds % 3600).slice(13);
  return { text: bare + fractionText(fraction), bare };
}
