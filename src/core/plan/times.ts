// One column as times, with the order of day and month settled for the whole column.
import { DATE_ORDERS, type DateOrder } from '../config/date-orders';
import { sharedFloats } from '../math/vector';
import type { ConfigPath, Fault } from '../problem';
import type { Profile } from '../table/profile';
import { quote } from '../text/wording';
import { dateReader } from './dates';
import { configFault, setTo } from './names';

const DATE_ORDER: ConfigPath = ['validation', 'dateOrder'];
const ORDER_TITLES = { dmy: 'day first', mdy: 'month first', ymd: 'year first' };

/** The time of each of the column's texts under one order; NaN where it has none. */
interface DateReading {
  order: DateOrder;
  times: Float64Array;
}

function span({ times }: DateReading): number {
  const dated = times.filter((time) => !Number.isNaN(time));
  return dated.reduce((a, b) => Math.max(a, b), -Infinity) - dated.reduce((a, b) => Math.min(a, b), Infinity);
}

/** Whether two readings put the texts in the same order, as they do the first day of each month. */
function agree(a: Float64Array, b: Float64Array): boolean {
  const dated = Int32Array.from(a.keys()).filter((t) => !Number.isNaN(a[t]));
  dated.sort((s, t) => a[s] - a[t]);
  return dated.every((t, i) => i === 0 || Math.sign(b[t] - b[dated[i - 1]]) === Math.sign(a[t] - a[dated[i - 1]]));
}

function orderFault(problem: string, readings: DateReading[]): Fault {
  const fixes = readings.map(({ order }) => setTo(`Read the dates ${ORDER_TITLES[order]}`, DATE_ORDER, order));
  const choices = readings.map(({ order }) => quote(order)).join(' or ');
  return configFault(`${problem} Set validation.dateOrder to ${choices}.`, ['validation', 'column'], fixes);
}

function textTimes({ name, census: { cells, counts, absent } }: Profile, given?: DateOrder): Float64Array {
  const { texts } = cells;
  const readings = DATE_ORDERS.map((order) => ({ order, times: new Float64Array(texts.length).fill(NaN) }));
  const readDate = dateReader();
  /** The texts whose date depends on the order. */
  const open: number[] = [];
  texts.forEach((text, t) => {
    if (absent[t] || counts[t] === 0) return;
    const date = readDate(text);
    for (const { order, times } of readings) times[t] = typeof date === 'number' ? date : date[order];
    if (typeof date !== 'number' && !Object.values(date).every(Number.isNaN)) open.push(t);
  });
  if (given || open.length === 0) return readings[DATE_ORDERS.indexOf(given ?? 'dmy')].times;

  const misfit = ({ times }: DateReading) => open.find((t) => Number.isNaN(times[t]));
  const fitting = readings.filter((reading) => misfit(reading) === undefined);
  if (fitting.length === 0) {
    const examples = new Set(readings.slice(0, 2).map((reading) => quote(texts[misfit(reading)!])));
    throw orderFault(
      `No one order of day and month fits every date in ${name}: see ${[...examples].join(' and ')}.`,
      readings.slice(0, 2),
    );
  }
  // 15/03/24 could be in 2015. Year first is rare, so it counts only where it brings the dates closer together.
  const [first, ...others] = fitting.filter((one, i) => i === 0 || one.order !== 'ymd' || span(one) < span(fitting[0]));
  const rivals = others.filter(({ times }) => !agree(first.times, times));
  if (rivals.length === 0) return first.times;
  const example = texts[open.find((t) => first.times[t] !== rivals[0].times[t])!];
  const ways = [first, ...rivals].map(({ order }) => ORDER_TITLES[order]).join(' or ');
  throw orderFault(`The dates in ${name}, such as ${quote(example)}, could be ${ways}.`, [first, ...rivals]);
}

/** Each table row's number or date, or −∞ where it has none. Throws a `Fault` where day and month could be swapped. */
export function timesIn(profile: Profile, length: number, order?: DateOrder): Float64Array {
  const { numbers, filled, cells } = profile.census;
  const times = sharedFloats(length);
  if (2 * numbers > filled) times.set(profile.numeric().values);
  else {
    const ofText = textTimes(profile, order);
    for (let row = 0; row < length; row++) times[row] = cells.codes?.[row] ? ofText[cells.codes[row] - 1] : NaN;
  }
  for (let row = 0; row < length; row++) if (Number.isNaN(times[row])) times[row] = -Infinity;
  return times;
}
