// A second file's column as numbers on the training column's scale.
import { spaced } from '../math/vector';
import type { Problem } from '../problem';
import { amountsLike } from '../table/amounts';
import { strayTexts, type Census } from '../table/census';
import type { NumberReading, NumericColumn } from '../table/column';
import type { Range } from '../table/far-values';
import { textAt, writtenAt } from '../table/forms';
import { otherMark, readNumber } from '../table/number';
import { allRows } from '../table/profile';
import { straysOf } from '../table/strays';
import type { Cells, Table } from '../table/table';
import { truthsOf } from '../table/truth';
import { unitOf } from '../table/unit';
import { brief } from '../text/format';
import { listed, quote, shortened } from '../text/wording';
import { refuseGarbled } from './garbled';
import { inputOf, isIndicator, type NumberInput } from './inputs';
import { doubt, refusal } from './refusal';

/** Enough cells to judge a decimal mark or a unit by. */
const JUDGED = 1000;

function readingOf({ signs, fractions, missingCodes }: NumberInput): NumberReading {
  const range = missingCodes && (missingCodes.bulk ?? ([-Infinity, Infinity] as Range));
  return { signs, fractions, range, meant: missingCodes?.meant ?? [], outliers: [] };
}

/** For a column that was trained on 0 and 1, counts words such as TRUE as those numbers. */
export function withTruthsAsNumbers(input: NumberInput, census: Census): Census {
  if (!isIndicator(input)) return census;
  const strays = strayTexts(census);
  const words = strays.map((t) => census.cells.texts[t]);
  const values = census.values.slice();
  let { numbers } = census;
  truthsOf(words, input.name).forEach((truth, i) => {
    if (truth === undefined) return;
    values[strays[i]] = truth;
    numbers += census.counts[strays[i]];
  });
  return { ...census, values, numbers };
}

/** Bare numbers take the training column's sign. A column that was trained without one may bear any, but only one. */
function refuseOtherSigns({ name, signs }: NumberInput, table: Table, cells: Cells): void {
  const plain = (sign: string) => sign.replace('US$', '$');
  const trained = (signs.length > 0 ? signs : cells.signs.slice(0, 1)).map(plain);
  const others = cells.signs.filter((sign) => !trained.includes(plain(sign)));
  if (others.length === 0) return;
  const row = allRows(table).findIndex((i) => String(writtenAt(cells, i)).includes(others[0]));
  const clash =
    signs.length > 0
      ? `is in ${listed(others)}, but the model has it in ${listed(signs)}`
      : `mixes ${listed(cells.signs)}`;
  throw refusal(table, row, `In ${table.file}, ${shortened(name)} ${clash}. Convert the amounts.`);
}

/**
 * 1,503 and 1.503 have two readings, a thousand times apart. Where no cell of the column rules one out, the training
 * column must: the other reading has to be unlike its values, unless the rest of the file settles the mark.
 */
function refuseUnclearMark({ name, sizes, whole }: NumberInput, table: Table, census: Census): void {
  const { cells, unit } = census;
  const { decimal } = table.dialect;
  const isUnsettled = table.notes.some(({ code }) => code === 'decimal-mark');
  const isLikely = (value: number) =>
    Math.abs(value) >= sizes[0] / 2 && Math.abs(value) <= 2 * sizes.at(-1)! && (!whole || Number.isInteger(value));
  const twoWays: { row: number; text: string; value: number; other: number }[] = [];
  for (const row of spaced(allRows(table), JUDGED)) {
    const code = cells.codes?.[row];
    const value = code ? census.values[code - 1] : (cells.numbers?.[row] ?? NaN);
    if (Number.isNaN(value)) continue;
    // A bare number's spelling is kept with a point, whatever the file's mark.
    const written = textAt(cells, row);
    const text = Number(written) === value ? written.replace('.', decimal) : written;
    const other = readNumber(text, otherMark(decimal), unit);
    if (Number.isNaN(other)) return;
    if (other !== value) twoWays.push({ row, text, value, other });
  }
  const unclear = twoWays.filter(({ value, other }) => isLikely(other) && (isUnsettled || !isLikely(value)));
  if (2 * unclear.length <= twoWays.length) return;
  const { row, text, value, other } = unclear[0];
  throw refusal(
    table,
    row,
    `In ${table.file}, ${quote(text)} in ${shortened(name)} may be ${value} or ${other}, by which is the decimal mark. Write the column without thousands separators, and any fractions with four decimals.`,
  );
}

export function matchNumbers(input: NumberInput, table: Table, census: Census): NumericColumn {
  const { cells } = census;
  const strays = strayTexts(census).map((t) => cells.texts[t]);
  refuseGarbled(table, strays, [...input.signs, input.unit ?? '']);
  // Two stray words may be slips, but a number in another unit is a measurement that would be lost.
  const unit = strays.slice(0, JUDGED).map(unitOf).find(Boolean);
  if (census.filled - census.numbers > Math.max(unit ? 0 : 2, census.numbers)) {
    const { phrase, line } = straysOf({ name: cells.name, census }, table);
    const message =
      unit && input.unit && unit !== input.unit
        ? `The model needs numbers in ${input.unit}, but ${table.file} has ${phrase}. Convert the amounts.`
        : `The model needs numbers, but ${table.file} has ${phrase}. Correct those cells, or empty them.`;
    throw refusal(table, table.lines.indexOf(line), message);
  }
  refuseOtherSigns(input, table, cells);
  refuseUnclearMark(input, table, census);
  return amountsLike({ ...input, reading: readingOf(input) }, table, census, allRows(table));
}

/**
 * Outside the training range by more than that range's width. Below a positive range, the width also counts as a ratio,
 * since thousands for dollars differ little from the lower end. A constant has no width to judge by.
 */
export function isFarOutside({ range: [low, high] }: NumberInput, value: number): boolean {
  const isFarSmaller = value > 0 && low > 0 && low / value > high / low;
  return low < high && (isFarSmaller || Math.max(low - value, value - high) > high - low);
}

export const rangeText = ([low, high]: Range) => `${brief(low, 6)} to ${brief(high, 6)}`;

/** Doubts a column that is mostly far outside its training range. One cell alone only gets a note. */
export function rangeDoubt(input: NumberInput, table: Table, column: NumericColumn): Problem | undefined {
  const { values } = column;
  let far = 0;
  for (let row = 0; row < values.length; row++) if (isFarOutside(input, values[row])) far++;
  if (far < 2 || 2 * far <= values.length - column.missing) return undefined;
  const { range } = inputOf(column, allRows(table)) as NumberInput;
  return doubt(
    table,
    values.findIndex((value) => isFarOutside(input, value)),
    `In ${table.file}, ${shortened(input.name)} runs from ${rangeText(range)}, far outside its training range of ${rangeText(input.range)}. Check its unit and its decimal mark.`,
  );
}
