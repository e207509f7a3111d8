// The format, as strptime knows it, that reads most of a column's dates.
import { MONTH_LABELS } from '../../formula/formula';
import { DAY_SECONDS } from '../../table/dates';

const DAYS = [
  ...['-', '/', '.'].flatMap((mark) =>
    ['Y m d', 'd m Y', 'm d Y', 'd m y', 'm d y'].map((parts) => `%${parts.replaceAll(' ', `${mark}%`)}`),
  ),
  ...['%d %b %Y', '%d-%b-%Y', '%d-%b-%y', '%b %d, %Y'],
];
const CLOCKS = ['%H:%M', '%H:%M:%S', '%I:%M %p', '%I:%M:%S %p'];
const TIMES = ['', ...CLOCKS.map((clock) => ` ${clock}`), 'T%H:%M', 'T%H:%M:%S', 'T%H:%M:%SZ'];
const SAMPLE = 20;

function formatted(seconds: number, format: string): string {
  const [Y, m, d, H, M, S] = new Date(1000 * seconds).toISOString().split(/\D/);
  const [I, p] = [String(+H % 12 || 12), +H < 12 ? 'AM' : 'PM'];
  const parts: Record<string, string> = { Y, y: Y.slice(2), m, b: MONTH_LABELS[+m - 1], d, H, I, M, S, p };
  return format.replace(/%(.)/g, (_, part: string) => parts[part]);
}

const unpadded = (text: string) => text.replace(/\b0(?=\d\b)/g, '');

/** With each spelling as the format needs it: unchanged where it fits, and null for no date. */
export function dateFormatOf(seconds: Map<string, number>, hasDays: boolean) {
  const dates = [...seconds].filter(([, time]) => !Number.isNaN(time));
  const needsClock = dates.some(([, time]) => time % DAY_SECONDS !== 0);
  const needsSeconds = dates.some(([, time]) => time % 60 !== 0);
  const needsCentury = dates.some(([, time]) => time < Date.UTC(1969, 0) / 1000 || time >= Date.UTC(2069, 0) / 1000);
  const formats = (hasDays ? DAYS.flatMap((day) => TIMES.map((time) => day + time)) : CLOCKS).filter(
    (format) =>
      (!needsClock || format.includes('%M')) &&
      (!needsSeconds || format.includes('%S')) &&
      !(needsCentury && format.includes('%y')),
  );
  const fits = (format: string, [text, time]: [string, number]) => unpadded(text) === unpadded(formatted(time, format));
  const sample = dates.filter((_, i) => i % Math.ceil(dates.length / SAMPLE) === 0);
  const counts = formats.map((format) => sample.filter((date) => fits(format, date)).length);
  const format = formats[counts.indexOf(Math.max(...counts))];
  const spelt = (date: [string, number]) =>
    Number.isNaN(date[1]) ? null : fits(format, date) ? date[0] : formatted(date[1], format);
  return { format, labels: new Map(Array.from(seconds, (date) => [date[0], spelt(date)])) };
}
