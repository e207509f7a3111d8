export const DAY_SECONDS = 86_400;

/** The order of day, month and year in a date that is all digits. */
export const DATE_ORDERS = ['dmy', 'mdy', 'ymd'] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

/** Milliseconds, or NaN. Where a text does not show which of its numbers is the day, there is one for each order. */
type Reading = number | Record<DateOrder, number>;

export const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const MONTH_NAME = new RegExp(`(?<![a-z])(${MONTHS.join('|')})`, 'i');
const ISO = /^\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?Z?)?$/;
const CLOCK =
  /(?<!\d)(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))?\s*(?:([ap])\.?m\.?)?\s*(?:GMT|UTC)?(?:([+-])(\d\d):?(\d\d)?)?/i;
const QUARTER = /^(?:(\d{4})\W?Q([1-4])|Q([1-4])\W?(\d{4}))$/i;

/** Milliseconds after midnight UTC. */
function clockTime([, hours, minutes, seconds = '0', half, sign, zoneHours, zoneMinutes = '0']: string[]): number {
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  const zone = sign ? Number(`${sign}1`) * (60 * Number(zoneHours) + Number(zoneMinutes)) : 0;
  return 1000 * (60 * (60 * hour + Number(minutes) - zone) + Number(seconds.replace(',', '.')));
}

/** A year of two digits runs from 1969 to 2068, as in R and Python. */
function midnight(year: string, month: string | number, day: string | number): number {
  const [y, m, d] = [year, month, day].map(Number);
  if ((year.length !== 2 && year.length !== 4) || m < 1 || m > 12 || d < 1 || d > 31) return NaN;
  return Date.UTC(year.length === 4 ? y : y + (y < 69 ? 2000 : 1900), m - 1, d);
}

function dayOf(text: string): Reading {
  const quarter = QUARTER.exec(text);
  if (quarter) return midnight(quarter[1] ?? quarter[4], 3 * Number(quarter[2] ?? quarter[3]) - 2, 1);
  const numbers = text.match(/\d+/g) ?? [];
  const [a, b, c] = numbers as string[];
  const month = MONTHS.indexOf(MONTH_NAME.exec(text)?.[1].toLowerCase() ?? '') + 1;
  if (month > 0) {
    // Mar-24 is a spreadsheet's month, but 24 Mar and Mar 24 are days with no year.
    if (numbers.length === 1) return a.length === 4 || /^[a-z]+[-']/i.test(text) ? midnight(a, month, 1) : NaN;
    if (numbers.length !== 2) return NaN;
    return a.length === 4 ? midnight(a, month, b) : midnight(b, month, a);
  }
  if (numbers.length === 2) return a.length === 4 ? midnight(a, b, 1) : b.length === 4 ? midnight(b, a, 1) : NaN;
  if (numbers.length !== 3) return NaN;
  if (a.length === 4) return midnight(a, b, c);
  return { dmy: midnight(c, b, a), mdy: midnight(c, a, b), ymd: midnight(a, b, c) };
}

/** The part of a clock's match that comes before its time zone. */
const withoutZone = (clock: string[]) => clock.slice(0, 5);

/** Milliseconds after midnight, of a text that is a time of day and no more; else NaN. */
export function timeOfDay(text: string): number {
  const clock = CLOCK.exec(text);
  return clock?.[0] === text && Number(clock[1]) <= 24 && Number(clock[2]) < 60 ? clockTime(withoutZone(clock)) : NaN;
}

/**
 * Reads written dates, with any time of day. Without `zones`, a time stays on the clock that it was written by. It
 * remembers each day, since a column of timestamps repeats them.
 */
export function dateReader({ zones = true } = {}): (text: string) => Reading {
  const days = new Map<string, Reading>();
  return (text) => {
    // The commonest form by far is left to the runtime, which is faster.
    if (ISO.test(text)) return Date.parse(text.length === 10 || text.endsWith('Z') ? text : `${text}Z`);
    const clock = CLOCK.exec(text);
    const written = clock ? text.replace(clock[0], ' ') : text;
    if (!days.has(written)) days.set(written, dayOf(written));
    const day = days.get(written)!;
    const time = clock ? clockTime(zones ? clock : withoutZone(clock)) : 0;
    return typeof day === 'number' ? day + time : { dmy: day.dmy + time, mdy: day.mdy + time, ymd: day.ymd + time };
  };
}
