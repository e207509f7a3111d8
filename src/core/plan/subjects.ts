import type { ConfigPath } from '../problem';
import { MOST_COUNTED } from '../table/census';
import { isMissing, valuesOrCodes, type Column } from '../table/column';
import { namesSubject } from '../table/column-names';
import { REASONS } from '../table/usable';
import { firstEqualRows } from './equal-rows';
import { columnOf, type ColumnUse } from './features';
import type { ValidationSource } from './validation';

export const KEEP_TOGETHER: ConfigPath = ['validation', 'keepTogether'];

/** A feature keeps its own type, so that the exported scripts see the same subjects. */
export const valuesIn = (choice: ColumnUse) =>
  choice.role === 'feature' ? columnOf(choice) : choice.profile.categorical();

/** Fewer groups than this cannot each have a fold. */
export const FEWEST_GROUPS = 10;
/** It takes this many repeating values in each of two classes to rule out that they keep to one class by chance. */
const FEWEST_IN_CLASS = 4;

/** Whether a column's values repeat, and each keeps to one class, as a patient's visits do. */
function keepsToClasses({ profile, type }: ColumnUse, { rows, y, classes }: ValidationSource): boolean {
  const { distinct, filled, cells } = profile.census;
  if (cells.overflowed || distinct < FEWEST_GROUPS || distinct > Math.min(MOST_COUNTED, filled / 2)) return false;
  const values = valuesOrCodes(type === 'numeric' ? profile.numeric() : profile.categorical());
  const classOf = new Map<number, number>();
  const repeating = classes.map(() => new Set<number>());
  for (const row of rows) {
    const value = values[row];
    if (type === 'numeric' ? Number.isNaN(value) : value < 0) continue;
    // A fraction is a measurement, and names no one.
    if (!Number.isInteger(value)) return false;
    if (!classOf.has(value)) classOf.set(value, y[row]);
    else if (classOf.get(value) === y[row]) repeating[y[row]].add(value);
    else return false;
  }
  return repeating.filter(({ size }) => size >= FEWEST_IN_CLASS).length >= 2;
}

/**
 * The columns that name a person or a record again and again, whether or not the config uses them. One with few values
 * may be a school's subjects, and counts only if they keep to their classes.
 */
export function subjectColumns(source: ValidationSource): Column[] {
  const isSubject = (use: ColumnUse) =>
    use.profile.leftOut() === REASONS.subject || (namesSubject(use.profile.name) && keepsToClasses(use, source));
  return source.choices.filter((use) => use.role !== 'response' && isSubject(use)).map(valuesIn);
}

/** A column that behaves as subjects do, whatever its name. It may as well be a leak, so the user is asked. */
export function possibleSubjects(source: ValidationSource): ColumnUse | undefined {
  return source.choices.find((use) => use.role !== 'response' && keepsToClasses(use, source));
}

/** For each of `rows`, the first row of its subject. A row with no subject stands alone. */
export function firstOfSubject(column: Column, rows: Int32Array): Int32Array {
  return firstEqualRows([valuesOrCodes(column)], rows).map((first, i) => (isMissing(column, first) ? rows[i] : first));
}
