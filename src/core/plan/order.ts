// Whether a table that is validated at random seems to be in time order, so that its latest rows are worth a test too.
import { LATEST_SHARE } from '../config/validation-schema';
import { range, sum } from '../math/vector';
import { unlessFault } from '../problem';
import { valuesOrCodes, type Column } from '../table/column';
import { wordsOf } from '../table/column-names';
import { REASONS } from '../table/usable';
import type { ColumnUse } from './features';
import type { TimeValidation } from './plan';
import { resolveTime } from './time-validation';
import type { ValidationSource } from './validation';

/** Dates that say nothing of when a row came about. */
const OTHER_DATE = /birth|\b(dob|born)\b|geburt|naissance|nacimiento|expir/;
const TIME_NAME = /\b(year|yr|quarter|month|week|day|date|time|period|season|wave|jahr|monat)(of\w+)?\b|timestamp/;
/** A date that many rows lack, such as that of a cancellation, follows from the outcome. */
const LEAST_DATED = 0.9;

const STRETCHES = 10;
/** The normal deviate of a one-sided p of 0.001. */
const Z_DRIFT = 3.09;
/** A drift with a lower Cramér's φ is too slight to matter, however many rows show it. */
const LEAST_DRIFT = 0.05;

/**
 * Whether the class shares differ between ten stretches of the file, by Pearson's χ². A file whose neighbouring rows
 * mostly share their class was sorted by it, whole or in blocks, and does not count.
 */
function classSharesDrift({ rows, y, counts }: ValidationSource): boolean {
  const n = rows.length;
  const observed = range(STRETCHES).map(() => counts.map(() => 0));
  let changes = 0;
  for (let i = 0; i < n; i++) {
    observed[Math.floor((i * STRETCHES) / n)][y[rows[i]]]++;
    if (i > 0 && y[rows[i]] !== y[rows[i - 1]]) changes++;
  }
  // The correlation of neighbours' classes: 0 in a shuffled file, and 1 in a sorted one.
  const correlation = Math.max(0, 1 - changes / (n - sum(counts.map((count) => count ** 2)) / n));
  if (correlation > 0.5) return false;

  const chiSquare = sum(
    observed.flatMap((own) => {
      const expected = counts.map((count) => (count * sum(own)) / n);
      return own.map((count, k) => (count - expected[k]) ** 2 / expected[k] || 0);
    }),
  );
  // Runs of a class, such as a subject's rows, inflate χ² by (1 + r) / (1 − r). The deviate is Wilson and Hilferty's.
  const degrees = (STRETCHES - 1) * (counts.length - 1);
  const ratio = (chiSquare * (1 - correlation)) / (1 + correlation) / degrees;
  const variance = 2 / (9 * degrees);
  return (Math.cbrt(ratio) - 1 + variance) / Math.sqrt(variance) > Z_DRIFT && chiSquare > n * LEAST_DRIFT ** 2;
}

/** Whether the values only rise or only fall along the file; or, of a category, whether each level's rows are adjacent. */
function sortsFile(column: Column, rows: Int32Array): boolean {
  const cells = valuesOrCodes(column);
  let [last, rises, falls] = [NaN, 0, 0];
  const isSorted = () =>
    column.type === 'numeric'
      ? rises === 0 || falls === 0
      : rises + falls < column.levels.length + +(column.missing > 0);
  for (let i = 0; i < rows.length && isSorted(); i++) {
    const value = cells[rows[i]];
    if (value > last) rises++;
    if (value < last) falls++;
    if (!Number.isNaN(value)) last = value;
  }
  return rises + falls > 0 && isSorted();
}

/** The time validation by this column, or by the file's order. Undefined where a user who asked for it would be refused. */
function timeValidation(source: ValidationSource, marker?: ColumnUse): TimeValidation | undefined {
  return unlessFault(() => resolveTime({ testFraction: LATEST_SHARE }, { ...source, marker }).validation);
}

/** By the first column of dates; else by the file's order, if the classes drift along it for no plainer reason. */
export function laterRowsTest(source: ValidationSource): TimeValidation | undefined {
  const { choices, features, rows } = source;
  for (const choice of choices) {
    const { name, census, leftOut } = choice.profile;
    if (choice.role === 'response' || leftOut() !== REASONS.dates) continue;
    const byDate =
      census.filled >= LEAST_DATED * rows.length && !OTHER_DATE.test(wordsOf(name)) && timeValidation(source, choice);
    if (byDate) return byDate;
  }
  if (!classSharesDrift(source)) return undefined;
  // The last rows of a file sorted by a feature are a narrow range of it, where any model ranks worse.
  const sorters = features.filter((column) => sortsFile(column, rows));
  return sorters.length === 0 || sorters.some(({ name }) => TIME_NAME.test(wordsOf(name)))
    ? timeValidation(source)
    : undefined;
}
