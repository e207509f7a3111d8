// Dates as seconds since 1970, by arithmetic alone: the databases' own parsers differ, and depend on their settings.
import type { DatePart } from '../../formula/formula';
import type { DateInput } from '../../predict/inputs';
import { DAY_SECONDS } from '../../table/dates';
import { sqlCase } from '../source/sql';
import { sqlCell, type SqlReading } from './cells';
import type { SqlSteps } from './steps';

/** From 1 March of the year 0 to 1970. A year that starts in March has its leap day last. */
const EPOCH_DAYS = 719_468;

function digitsIn(steps: SqlSteps, part: string): string {
  const { matches, types } = steps.dialect;
  const isDigits = `length(${part}) BETWEEN 1 AND 4 AND NOT ${matches(part, '*[^0-9]*')}`;
  return steps.named('digits', sqlCase([[isDigits, `CAST(${part} AS ${types.number})`]]));
}

/** Of a text such as 7:45, 07:45:30.5+02:00 or 7:45 PM, in capitals. Any offset is ignored. */
function clockSeconds(steps: SqlSteps, clock: string): string {
  const { part } = steps.dialect;
  const [first, second, third] = [1, 2, 3].map((place) => steps.named('clock', part(clock, ':', place)));
  const [hours, minutes, seconds] = [
    first,
    `substr(${second}, 1, 2)`,
    sqlCase([[`length(${second}) = 2 AND ${third} <> ''`, `substr(${third}, 1, 2)`]], "'0'"),
  ].map((text) => digitsIn(steps, steps.named('clock', text)));
  const ofHalf = sqlCase([[`${hours} >= 12`, `${hours} - 12`]], hours);
  const hour = sqlCase(
    [
      [`${clock} LIKE '%P%M%'`, `${ofHalf} + 12`],
      [`${clock} LIKE '%A%M%'`, ofHalf],
    ],
    hours,
  );
  const isTime = `${hours} <= 24 AND ${minutes} < 60 AND ${seconds} < 60`;
  return sqlCase([[isTime, `3600 * ${hour} + 60 * ${minutes} + ${seconds}`]]);
}

/** Of a text such as 2024-03-31 or 31-3-24. */
function daysSince1970(steps: SqlSteps, date: string, order: DateInput['order']): string {
  const { part, floor } = steps.dialect;
  const texts = [1, 2, 3].map((place) => steps.named('date', part(date, '-', place)));
  const numbers = texts.map((text) => digitsIn(steps, text));
  const field = (letter: string, of: string[]) =>
    steps.named(
      'date',
      sqlCase([[`length(${texts[0]}) = 4`, of['ymd'.indexOf(letter)]]], order && of[order.indexOf(letter)]),
    );
  const [y, m, d] = [...'ymd'].map((letter) => field(letter, numbers));
  const written = field('y', texts);
  const century = sqlCase([
    [`length(${written}) = 4`, '0'],
    [`length(${written}) = 2`, `CASE WHEN ${y} < 69 THEN 2000 ELSE 1900 END`],
  ]);
  const year = steps.named('year', `${y} + ${century} - CASE WHEN ${m} < 3 THEN 1 ELSE 0 END`);
  const month = `(${m} + CASE WHEN ${m} < 3 THEN 9 ELSE -3 END)`;
  const leapDays = `${floor(`${year} / 4`)} - ${floor(`${year} / 100`)} + ${floor(`${year} / 400`)}`;
  const days = `365 * ${year} + ${leapDays} + ${floor(`(153 * ${month} + 2) / 5`)} + ${d} - ${EPOCH_DAYS + 1}`;
  const isWhole = `${date} = ${texts.join(" || '-' || ")}`;
  return sqlCase([[`${isWhole} AND ${m} BETWEEN 1 AND 12 AND ${d} BETWEEN 1 AND 31`, days]]);
}

export function sqlDateColumn(reading: SqlReading, { name, order, hasDays }: DateInput): string {
  const { steps } = reading;
  const { part, trim } = steps.dialect;
  const cell = sqlCell(reading, name);
  const text = steps.named(name, `replace(upper(${cell.text}), 'T', ' ')`);
  const day = steps.named(name, part(text, ' ', 1));
  const rest = trim(`substr(${text}, length(${day}) + 1)`, "' '");
  let seconds: string;
  if (hasDays) {
    const date = steps.named(name, `replace(replace(replace(${day}, '/', '-'), '.', '-'), ',', '')`);
    const clock = steps.named(name, rest);
    const time = sqlCase([[`${clock} = ''`, '0']], clockSeconds(steps, clock));
    seconds = `${DAY_SECONDS} * ${daysSince1970(steps, date, order)} + ${time}`;
  } else {
    // Spark stores a time of day as that time today.
    seconds = clockSeconds(steps, steps.named(name, sqlCase([[`${day} LIKE '____-__-__'`, rest]], text)));
  }
  const value = steps.named(name, seconds, 'clean');
  steps.doubt(value, `${value} IS NULL AND ${cell.hasDigit}`);
  return value;
}

/** The month is from 0 for January, and the weekday from 0 for Monday. */
export function sqlDatePart(steps: SqlSteps, part: DatePart, seconds: string): string {
  const floor = (value: string) => steps.named(part, steps.dialect.floor(value));
  const days = floor(`${seconds} / ${DAY_SECONDS}`);
  if (part === 'hour') return floor(`(${seconds} - ${DAY_SECONDS} * ${days}) / 3600`);
  if (part === 'weekday') return steps.named(part, `${days} + 3 - 7 * ${floor(`(${days} + 3) / 7`)}`);
  // Four centuries have 146,097 days, four years 1,461, and five months from March 153.
  const century = floor(`(4 * (${days} + ${EPOCH_DAYS}) + 3) / 146097`);
  const ofCentury = `(${days} + ${EPOCH_DAYS} - ${floor(`146097 * ${century} / 4`)})`;
  const year = floor(`(4 * ${ofCentury} + 3) / 1461`);
  const month = floor(`(5 * (${ofCentury} - ${floor(`1461 * ${year} / 4`)}) + 2) / 153`);
  const isNextYear = `CASE WHEN ${month} >= 10 THEN 1 ELSE 0 END`;
  return steps.named(
    part,
    part === 'year' ? `100 * ${century} + ${year} + ${isNextYear}` : `${month} + 2 - 12 * ${isNextYear}`,
  );
}
