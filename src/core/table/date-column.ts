// One column as dates, with the order of day and month settled for the whole column.
import { sharedFloats } from '../math/shared-arrays';
import type { Fault } from '../problem';
import { quote } from '../text/wording';
import type { Census } from './census';
import { DATE_ORDERS, dateReader, timeOfDay, type DateOrder } from './dates';

export const ORDER_TITLES = { dmy: 'day first', mdy: 'month first', ymd: 'year first' };

/** The time of each of the column's texts under one order; NaN where it has none. */
interface DateReading {
  order: DateOrder;
  times: Float64Array;
}

export interface DateRules {
  given?: DateOrder;
  /** True when only the order in time matters. Otherwise a date is read as it is written, whatever its time zone. */
  onlyOrders?: boolean;
  /** The fault of a column that leaves the choice among these orders open. */
  refuse(problem: string, orders: DateOrder[]): Fault;
}

function span({ times }: DateReading): number {
  const dated = times.filter((time) => !Number.isNaN(time));
  return dated.reduce((a, b) => Math.max(a, b), -Infinity) - dated.reduce((a, b) => Math.min(a, b), Infinity);
}

/** Whether two readings put the texts in the same order, as they do the first day of each month. */
function sortAlike(a: Float64Array, b: Float64Array): boolean {
  const dated = Int32Array.from(a.keys()).filter((t) => !Number.isNaN(a[t]));
  dated.sort((s, t) => a[s] - a[t]);
  return dated.every((t, i) => i === 0 || Math.sign(b[t] - b[dated[i - 1]]) === Math.sign(a[t] - a[dated[i - 1]]));
}

/** Each text's milliseconds. It has an `order` if some text needs one, and a `misfit` if the given one fails a text. */
export function textTimes(
  { cells: { name, texts }, counts, absent }: Census,
  { given, onlyOrders, refuse }: DateRules,
): { times: Float64Array; order?: DateOrder; misfit?: string } {
  const readings = DATE_ORDERS.map((order) => ({ order, times: new Float64Array(texts.length).fill(NaN) }));
  const readDate = dateReader({ zones: onlyOrders === true });
  /** The texts whose date depends on the order. */
  const open: number[] = [];
  texts.forEach((text, t) => {
    if (absent[t] || counts[t] === 0) return;
    const date = readDate(text);
    for (const { order, times } of readings) times[t] = typeof date === 'number' ? date : date[order];
    if (typeof date !== 'number' && !Object.values(date).every(Number.isNaN)) open.push(t);
  });
  if (open.length === 0) return { times: readings[0].times };

  const misfit = ({ times }: DateReading) => open.find((t) => Number.isNaN(times[t]));
  const named = readings.find(({ order }) => order === given);
  if (named) return { ...named, misfit: texts[misfit(named) ?? -1] };
  const fitting = readings.filter((reading) => misfit(reading) === undefined);
  if (fitting.length === 0) {
    const examples = new Set(readings.slice(0, 2).map((reading) => quote(texts[misfit(reading)!])));
    const problem = `No one order of day and month fits every date in ${name}: see ${[...examples].join(' and ')}.`;
    throw refuse(problem, ['dmy', 'mdy']);
  }
  // 15/03/24 could be in 2015. Year first is rare, so it counts only where it brings the dates closer together.
  const [first, ...others] = fitting.filter((one, i) => i === 0 || one.order !== 'ymd' || span(one) < span(fitting[0]));
  const differing = ({ times }: DateReading) => open.find((t) => first.times[t] !== times[t]);
  const rivals = others.filter((other) =>
    onlyOrders ? !sortAlike(first.times, other.times) : differing(other) !== undefined,
  );
  // Where every order reads the same, as in 01/01/2024, the column has settled none.
  if (rivals.length === 0) return others.length > 0 ? { times: first.times } : first;
  const orders = [first, ...rivals].map(({ order }) => order);
  const ways = orders.map((order) => ORDER_TITLES[order]).join(' or ');
  throw refuse(`The dates in ${name}, such as ${quote(texts[differing(rivals[0])!])}, could be ${ways}.`, orders);
}

export interface DateColumn {
  type: 'date';
  name: string;
  /** Whole seconds since 1970, or NaN. */
  values: Float64Array;
  order?: DateOrder;
  /** False for times of day alone, which all fall on the first day of 1970. */
  hasDays: boolean;
  /** The filled cells that are no dates: how many, and the first one's row, or -1. */
  unread: { count: number; row: number };
  /** A date that the given order does not fit. */
  misfit?: string;
}

/** `census` is of all the table's `length` rows. */
export function dateColumn(census: Census, length: number, rules: DateRules): DateColumn {
  const { name, texts, codes } = census.cells;
  const { times: dates, ...settled } = textTimes(census, rules);
  const hasDays = !dates.every(Number.isNaN);
  const times = hasDays ? dates : Float64Array.from(texts, timeOfDay);
  const values = sharedFloats(length);
  const unread = { count: 0, row: -1 };
  for (let row = 0; row < length; row++) {
    const t = (codes?.[row] ?? 0) - 1;
    values[row] = t < 0 ? NaN : Math.floor(times[t] / 1000);
    if (Number.isNaN(values[row]) && !census.absent[t] && unread.count++ === 0) unread.row = row;
  }
  return { type: 'date', name, values, hasDays, unread, ...settled };
}
