// A sheet stores dates, percentages and money as bare numbers. Only a cell's format tells them apart.
import { getFormatFromId, getFormatInfo } from 'numfmt';
import { DAY_SECONDS } from '../../table/dates';
import { dateCell, timeCell, type TypedCell } from '../typed-cells';

/** The cell for a stored number. It keeps every digit, however few the format shows. */
export type NumberFormat = (value: number) => TypedCell;

export const GENERAL: NumberFormat = (value) => value;

const LAST_BUILT_IN = 58;
/** The serial number of 1 January 1970 in each date system. */
const EPOCHS = { 1900: 25_569, 1904: 24_107 };
export type DateSystem = keyof typeof EPOCHS;

function dateFormat(system: DateSystem, isElapsed: boolean): NumberFormat {
  return (serial) => {
    if (serial < 0) return serial;
    const milliseconds = Math.round(serial * DAY_SECONDS * 1000);
    const [seconds, fraction] = [Math.floor(milliseconds / 1000), String(milliseconds % 1000).padStart(3, '0')];
    if (isElapsed || seconds < DAY_SECONDS) return timeCell(seconds, fraction);
    // Excel counts a 29 February 1900.
    const epoch = EPOCHS[system] - Number(system === 1900 && serial < 60);
    return dateCell(seconds - epoch * DAY_SECONDS, fraction) || serial;
  };
}

/** `code` is the workbook's own for this id, if it has one. */
export function numberFormat(id: number, code: string | undefined, system: DateSystem): NumberFormat {
  const pattern = code ?? (id <= LAST_BUILT_IN ? getFormatFromId(id) : 'General');
  const { isDate, isPercent } = getFormatInfo(pattern);
  if (isDate) return dateFormat(system, /\[(h+|m+|s+)\]/i.test(pattern));
  if (isPercent) return (bare) => ({ text: `${Number((100 * bare).toPrecision(15))}%`, bare, isAmount: true });
  if (/^00+$/.test(pattern)) {
    const padded = (bare: number) => ({ text: String(bare).padStart(pattern.length, '0'), bare });
    return (value) => (Number.isInteger(value) && value >= 0 ? padded(value) : value);
  }
  // [$ opens a locale's tag, and _ or * makes the next character padding. A built-in format's currency is the reader's.
  const currency = /\p{Sc}/u.exec(code?.replace(/\[\$|[_*]./g, '') ?? '')?.[0];
  if (!currency) return GENERAL;
  return (bare) => ({ text: `${bare < 0 ? '-' : ''}${currency}${Math.abs(bare)}`, bare, isAmount: true });
}
