import { once } from '../remembered';
import { isNumeric, MOST_COUNTED, type Census } from './census';
import { areLong, distinctCount, holdsCodes, isWhole } from './codes';
import { mayNameId, namesDate, namesSubject } from './column-names';
import { MONTHS, timeOfDay } from './dates';
import type { Profile } from './profile';
import type { Cells, Table } from './table';

export const REASONS = {
  empty: 'empty',
  constant: 'constant',
  aside: 'notes beside the table',
  rowNumbers: 'row numbers',
  identifier: 'looks like an id',
  subject: 'names a person or a record',
  dates: 'dates',
  times: 'times of day',
  text: 'text that is mostly distinct',
  index: "pandas' index",
  nested: 'nested values',
  binary: 'binary data',
};

const MONTH = `(${MONTHS.join('|')})[a-z]*\\.?`;
const DAY = [
  '\\d{4}[-/.]\\d\\d?[-/.]\\d\\d?',
  '\\d\\d?[-/.]\\d\\d?[-/.](\\d{4}|\\d\\d)',
  '(19|20)\\d\\d[-/](0[1-9]|1[0-2])',
  '\\d{4}年\\d\\d?月\\d\\d?日',
  `\\d\\d?[-/. ]*${MONTH}[-/, ]*\\d{2,4}`,
  `${MONTH} \\d\\d?(st|nd|rd|th)?,? \\d{4}`,
  `${MONTH}[- ]\\d{4}`,
].join('|');
const DATE = new RegExp(`^([a-z]{3,9},? )?(${DAY})([T, ]+\\d\\d?:\\d\\d.*)?$`, 'i');

/** The ranges of dates stored as numbers: a spreadsheet's days, 20240301, and Unix seconds and milliseconds. */
const DATE_RANGES = [
  [10_000, 60_000],
  [19_000_101, 20_991_231],
  [3e8, 4e9],
  [3e11, 4e12],
];

/** With fewer values than this, a subject's column is an ordinary category. */
const FEWEST_SUBJECTS = 20;

/** Whether a column holds values that no cell can. */
export const isUnread = (cells: Cells): cells is Cells & { stored: 'nested' | 'binary' } =>
  cells.stored === 'nested' || cells.stored === 'binary';

/** Why a column is not among the default features, as a phrase. */
export function whyUnusable(table: Table, profile: Profile, rows: Int32Array): string | undefined {
  const { cells, filled } = profile.census;
  if (isUnread(cells)) return REASONS[cells.stored];
  if (cells.stored === 'index') return REASONS.index;
  if (cells.overflowed) return REASONS.text;
  if (filled === 0) return REASONS.empty;
  if (liesAside(table, profile.census, rows)) return REASONS.aside;
  return isNumeric(profile.census) ? whyNotNumbers(profile, rows) : whyNotLabels(profile, rows);
}

const isSpacer = ({ unnamed, numbers, texts }: Cells) => unnamed && !numbers && !texts.some(Boolean);

/** A few cells under no name; or cells past a blank column that stop in the top quarter of the rows. */
function liesAside({ columns }: Table, { cells, filled }: Census, rows: Int32Array): boolean {
  if (cells.unnamed && 10 * filled <= rows.length) return true;
  const { codes, texts } = cells;
  if (!codes || 4 * filled > rows.length) return false;
  const lower = rows.subarray(rows.length >> 2);
  return lower.every((row) => texts[codes[row] - 1] === '') && columns.slice(0, columns.indexOf(cells)).some(isSpacer);
}

export const areMostlyDistinct = (levels: number, filled: number) => levels > 10 && 2 * levels > filled;

const areSubjects = (name: string, distinct: number, filled: number) =>
  distinct >= FEWEST_SUBJECTS && distinct < filled && namesSubject(name);

function whyNotLabels(profile: Profile, rows: Int32Array): string | undefined {
  const { cells, counts, absent, filled, distinct } = profile.census;
  const nearlyAll = (passes: (text: string) => boolean) => {
    let [passed, judged] = [0, 0];
    for (let t = 0; t < Math.min(cells.texts.length, MOST_COUNTED); t++) {
      if (absent[t]) continue;
      judged += counts[t];
      if (passes(cells.texts[t])) passed += counts[t];
    }
    return passed > 0 && passed >= 0.9 * judged && 2 * profile.census.numbers < filled;
  };
  if (nearlyAll((text) => DATE.test(text))) return REASONS.dates;

  // Merging spellings is slow on a great many, and cannot bring so clear a case under the line.
  const levels = distinct > MOST_COUNTED && distinct > 0.75 * filled ? distinct : profile.labels().levels.length;
  if (areSubjects(profile.name, levels, filled)) return REASONS.subject;
  if (areMostlyDistinct(levels, filled))
    return nearlyAll((text) => timeOfDay(text) >= 0) ? REASONS.times : REASONS.text;
  // A box that is ticked or left empty has one label, and two levels.
  return levels === 1 && (filled === rows.length || filled === 1) ? REASONS.constant : undefined;
}

function whyNotNumbers(profile: Profile, rows: Int32Array): string | undefined {
  const { values } = profile.numeric();
  const { cells, distinct, numbers } = profile.census;
  let [first, varies] = [NaN, false];
  for (let i = 0; i < rows.length && !varies; i++) {
    if (Number.isNaN(first)) first = values[rows[i]];
    else varies = Math.abs(values[rows[i]] - first) > 0;
  }
  // Long ids are stored as texts, and may all round to one double.
  if (!varies && (cells.numbers || distinct === 1)) return REASONS.constant;

  const { name } = profile;
  const within = ([low, high]: number[]) => !rows.some((row) => values[row] < low || values[row] > high);
  if (namesDate(name) && DATE_RANGES.some(within)) return REASONS.dates;

  if (!isWhole(values, rows)) return undefined;
  const count = once(() => distinctCount(profile.census, rows));
  if (distinct >= Math.min(numbers, MOST_COUNTED) && numbers === rows.length && countsRows(values, rows, count)) {
    return REASONS.rowNumbers;
  }
  const isCode = holdsCodes(profile, rows);
  if (isCode && areSubjects(name, count(), profile.census.filled)) return REASONS.subject;
  const mayBeId = isCode || cells.unnamed || mayNameId(name) || areLong(profile, rows);
  return mayBeId && 2 * count() > numbers ? REASONS.identifier : undefined;
}

/** Fewer rows than this could be distinct and close together by chance. */
const FEWEST_SHUFFLED = 20;

/** Whether whole numbers count the rows: in step with them, or after some were deleted, or after a sort or a shuffle. */
function countsRows(values: Float64Array, rows: Int32Array, distinct: () => number): boolean {
  const n = rows.length;
  let [inStep, rising, least, most] = [true, true, values[rows[0]], values[rows[0]]];
  for (let i = 1; i < n; i++) {
    const value = values[rows[i]];
    const step = value - values[rows[i - 1]];
    inStep &&= step === rows[i] - rows[i - 1];
    rising &&= step > 0;
    least = Math.min(least, value);
    most = Math.max(most, value);
  }
  const span = most - least + 1;
  if (n < FEWEST_SHUFFLED) return inStep && n > 2;
  if (inStep || (rising && span <= 1.5 * n)) return true;
  if (span < n || span > 1.1 * n) return false;
  return distinct() === n;
}
