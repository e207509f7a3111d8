import { filledCells } from '../math/quantiles';
import { range, spaced } from '../math/vector';
import { addedLevel, categoryCoding, levelFor } from '../prepare/coding';
import type { CategoricalColumn, Column } from '../table/column';
import { brief } from '../text/format';
import { countText } from '../text/wording';
import { plainScale, spreadScale, type Scale } from './number-scale';

/** More bands than this leave no room for their labels or their points. */
const MOST_BANDS = 12;
const SAMPLED_ROWS = 20_000;

/** The axis as the model sees the feature: a plain number, or the levels of its `trained` rows. */
export function modelScale(column: Column, rows: Int32Array, trained: Int32Array, steps: number): Scale {
  if (column.type === 'numeric')
    return plainScale(column, filledCells(column.values, spaced(rows, SAMPLED_ROWS)), steps);
  const coding = categoryCoding(column, trained);
  return {
    axis: { feature: column.name, type: 'categorical', levels: coding.levels },
    place: (row) => levelFor(coding, column.codes[row]),
  };
}

const CALENDARS = [
  'january february march april may june july august september october november december',
  'monday tuesday wednesday thursday friday saturday sunday',
].map((names) => names.split(' '));

/** Months and weekdays in their own order, and any other levels as they are. */
export function inCalendarOrder(kept: number[], levels: string[]): number[] {
  const placeIn = (calendar: string[], level: number) =>
    levels[level].length < 3 ? -1 : calendar.findIndex((name) => name.startsWith(levels[level].toLowerCase()));
  const calendar = CALENDARS.find((names) => kept.every((level) => placeIn(names, level) >= 0));
  return calendar ? kept.toSorted((a, b) => placeIn(calendar, a) - placeIn(calendar, b)) : kept;
}

/** A band for each of the commonest levels, and one for the rest if that saves more than one band. */
function levelScale(column: CategoricalColumn, rows: Int32Array): Scale {
  const coding = categoryCoding(column, rows);
  const { levels } = coding;
  const sizes = new Int32Array(levels.length);
  for (const row of rows) sizes[levelFor(coding, column.codes[row])]++;
  const named = range(levels.length - Number(coding.lumped > 0));
  const commonest =
    levels.length <= MOST_BANDS + 1
      ? named
      : named
          .sort((a, b) => sizes[b] - sizes[a])
          .slice(0, MOST_BANDS - 1)
          .sort((a, b) => a - b);
  const isMissing = (level: number) => level === coding.levelOf[0];
  const filled = commonest.filter((level) => !isMissing(level));
  const kept = [...inCalendarOrder(filled, levels), ...commonest.filter(isMissing)];
  const others = named.length + coding.lumped - kept.length;
  const bandOf = levels.map((_, level) => (kept.includes(level) ? kept.indexOf(level) : kept.length));
  const labels = [...kept.map((level) => levels[level]), ...(others ? [`(${countText(others)} others)`] : [])];
  return {
    axis: { feature: column.name, type: 'categorical', levels: labels },
    place: (row) => bandOf[levelFor(coding, column.codes[row])],
  };
}

/** The axis that spreads these rows best. A number with few values gets a band for each, like a category. */
export function rowScale(column: Column, rows: Int32Array, steps: number, upright = false): Scale {
  if (column.type === 'categorical') return levelScale(column, rows);
  const sample = spaced(rows, SAMPLED_ROWS);
  const sorted = filledCells(column.values, sample).sort();
  const distinct = Array.from(sorted.filter((value, i) => value !== sorted[i - 1]));
  // In a small table, a few different values are no sign of a count or a code.
  const repeats = distinct.length > 0 && distinct.length <= Math.min(MOST_BANDS, sorted.length / 3);
  if (!repeats) return spreadScale(column, sorted, steps);
  // Bands are drawn from the top, but numbers should rise.
  const values = [...(upright ? distinct.reverse() : distinct), ...(sorted.length < sample.length ? [NaN] : [])];
  const bands = new Map(values.map((value, band) => [value, band]));
  const levels = values.map((value) => (Number.isNaN(value) ? addedLevel('missing', []) : brief(value, 9)));
  return {
    axis: { feature: column.name, type: 'categorical', levels },
    place: (row) => bands.get(column.values[row]) ?? NaN,
  };
}
