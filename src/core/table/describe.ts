import { median } from '../math/quantiles';
import { range } from '../math/vector';
import { remembered } from '../remembered';
import { distinctNumbers, isNumeric, MOST_COUNTED } from './census';
import { wordsOf } from './column-names';
import { LIMITS } from './limits';
import type { ColumnOutline, MedianSign, Outline } from './outline';
import { allRows, profileOf, type Profile } from './profile';
import type { Table } from './table';

const MOST_VALUES = 100;
const outlines = new WeakMap<Table, Outline>();

export function outlineOf(table: Table): Outline {
  return remembered(outlines, table, () => {
    const profiles = table.columns.map((cells) => profileOf(table, cells));
    const columns = profiles.map((profile) => outlineColumn(profile, table));
    const scores = columns.map((column, j) =>
      isMeasurement(profiles[j], table) ? -Infinity : responseScore(column, j, table),
    );
    const responses = range(columns.length)
      .filter((j) => scores[j] > -Infinity)
      .sort((a, b) => scores[b] - scores[a] || b - a);
    return { dialect: table.dialect, rows: table.rows, columns, responses };
  });
}

/** A measurement: over ten values, several of them fractional. */
export function isMeasurement(profile: Profile, table: Table): boolean {
  if (profile.type !== 'numeric' || profile.census.distinct <= 10) return false;
  const values = distinctNumbers(profile.numeric().values, allRows(table), MOST_COUNTED);
  return [...values].filter((value) => !Number.isInteger(value)).length > 5;
}

export function outlineColumn(profile: Profile, table: Table): ColumnOutline {
  const { name, type, census } = profile;
  const most =
    type === 'numeric' ? MOST_VALUES : census.cells.numbers && isNumeric(census) ? MOST_COUNTED : 50 * MOST_COUNTED;
  const isListed = census.distinct <= most;
  const labels = isListed && !census.cells.overflowed ? profile.labels() : undefined;
  const codes = type === 'numeric' ? (profile.numeric().missingCodes ?? []) : [];
  const isCode = (level: number) => codes.some(({ value }) => labels?.levelOf.get(value) === level);
  const values =
    labels?.levels.flatMap((label, level) => (isCode(level) ? [] : { label, count: labels.counts[level] })) ?? [];
  return {
    name,
    type,
    missing: type === 'numeric' ? profile.numeric().missing : table.rows - census.filled,
    distinct: labels ? values.length : census.distinct,
    distinctAtLeast: census.cells.overflowed || (!labels && !!census.cells.numbers && census.distinct > MOST_COUNTED),
    values: values.sort((a, b) => b.count - a.count).slice(0, MOST_VALUES),
    range: type === 'numeric' ? rangeOf(profile.numeric().values, allRows(table)) : undefined,
    leftOut: profile.leftOut(),
  };
}

function rangeOf(values: Float64Array, rows: Int32Array): ColumnOutline['range'] {
  let [min, max] = [Infinity, -Infinity];
  for (let i = 0; i < values.length; i++) {
    if (values[i] < min) min = values[i];
    if (values[i] > max) max = values[i];
  }
  const middle = median(values, rows);
  return { min, median: middle, max, sign: signAt(middle, values) };
}

/** The rows at the median count as low, unless that leaves under a quarter high, and the other way is more even. */
function signAt(middle: number, values: Float64Array): MedianSign {
  let [below, above, filled] = [0, 0, 0];
  for (let i = 0; i < values.length; i++) {
    below += +(values[i] < middle);
    above += +(values[i] > middle);
    filled += +!Number.isNaN(values[i]);
  }
  return 4 * above < filled && below > above ? '>=' : '>';
}

const signs = new WeakMap<Float64Array, MedianSign>();

export function medianSign(profile: Profile, table: Table): MedianSign {
  const { values } = profile.numeric();
  return remembered(signs, values, () => signAt(median(values, allRows(table)), values));
}

const OUTCOME_NAME = /(^| )(target|label|class|y|outcome|response)$|^(target|label|class)( |$)/;
const OUTCOME_SUBJECT =
  /(^| )(diagnosis|churn(ed)?|survived|default(ed)?|species|result|fraud|spam|attrition|exited|approved|purchased?|converted|disease|died|death|admit(ted)?)( |$)/;
const DESIGN_NAME = /^(fold|set|split|partition|subset|batch|year|(is )?(train|test))$/;

/** How likely a column is to be the response, by its name, its place and its classes. */
function responseScore(column: ColumnOutline, j: number, table: Table): number {
  const classes = column.values.filter(({ count }) => count > 1).length;
  if (column.leftOut || classes < 2 || column.distinct > 2 * LIMITS.classes) return -Infinity;
  const name = wordsOf(column.name);
  const designs = table.columns.slice(j + 1, j + 4).filter((later) => DESIGN_NAME.test(wordsOf(later.name))).length;
  const isLast = j + designs === table.columns.length - 1;
  const byName = OUTCOME_NAME.test(name) ? 6 : OUTCOME_SUBJECT.test(name) ? 3.5 : DESIGN_NAME.test(name) ? -6 : 0;
  const byPlace = isLast ? 3 : j === 0 ? 1.5 : 0;
  const byClasses = classes === 2 ? 1 : classes <= 10 ? 0 : classes <= 26 ? -3 : -7;
  return byName + byPlace + byClasses + (column.type === 'categorical' ? 0.5 : 0) - (5 * column.missing) / table.rows;
}
