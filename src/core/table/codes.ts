// Whole numbers that name things and measure nothing: ids, and codes such as a store's or a zip code.
import { filledCells } from '../math/quantiles';
import { MOST_COUNTED, type Census } from './census';
import { namesCode, namesQuantity } from './column-names';
import type { Profile } from './profile';

export function isWhole(values: Float64Array, rows: Int32Array): boolean {
  for (let i = 0; i < rows.length; i++) if (Math.floor(values[rows[i]]) < values[rows[i]]) return false;
  return true;
}

/** The exact number of distinct values, where the census has only a lower bound. */
export function distinctCount({ cells, counts, absent, distinct }: Census, rows: Int32Array): number {
  if (distinct <= MOST_COUNTED || !cells.numbers) return distinct;
  const texts = counts.filter((count, t) => count > 0 && !absent[t]).length;
  const sorted = filledCells(cells.numbers, rows).sort();
  return texts + sorted.reduce((count, value, i) => count + Number(value !== sorted[i - 1]), 0);
}

/** Whether a column of numbers holds codes, by its type in the file, its name or its leading zeros. */
export function holdsCodes(column: Profile, rows: Int32Array): boolean {
  const { name, census } = column;
  if (census.unit || census.cells.signs.length > 0) return false;
  const isMarked =
    census.cells.stored === 'labels' || namesCode(name) || (!namesQuantity(name) && isZeroPadded(column, rows));
  return isMarked && isWhole(column.numeric().values, rows);
}

/** Zeros that fill the cells out to one width, as in 02139 beside 10027. A stray 07 among 3 and 120 is no code. */
function isZeroPadded({ census: { cells, counts, numbers } }: Profile, rows: Int32Array): boolean {
  let [padded, width] = [0, Infinity];
  cells.texts.forEach((text, t) => {
    if (counts[t] === 0 || !/^0\d+$/.test(text)) return;
    padded += counts[t];
    width = Math.min(width, text.length);
  });
  if (padded < Math.max(2, numbers / 100)) return false;
  let shorter = 0;
  const least = 10 ** (width - 1);
  for (let i = 0; cells.numbers && i < rows.length; i++) if (cells.numbers[rows[i]] < least) shorter++;
  return shorter < padded;
}

/** A measurement is seldom known to this many digits. */
const ID_DIGITS = 10;

/** Whether whole numbers are too long to be measurements: most have the same ten or more digits, and are not round. */
export function areLong({ name, census, numeric }: Profile, rows: Int32Array): boolean {
  if (census.unit || census.cells.signs.length > 0 || namesQuantity(name)) return false;
  const { values } = numeric();
  const least = 10 ** (ID_DIGITS - 1);
  const lengths = new Map<number, number>();
  for (let i = 0; i < rows.length; i++) {
    const value = values[rows[i]];
    if (value < 0) return false;
    if (!(value >= least) || (value <= Number.MAX_SAFE_INTEGER && value % 100 === 0)) continue;
    // Numbers too long for a double to hold exactly all count as one length.
    const length = Math.min(16, Math.floor(Math.log10(value)) + 1);
    lengths.set(length, (lengths.get(length) ?? 0) + 1);
  }
  return Math.max(...lengths.values()) >= 0.8 * census.numbers;
}
