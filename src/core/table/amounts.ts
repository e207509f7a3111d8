// A column as numbers: on one scale, and with codes such as -999 made missing.
import { sharedFloats } from '../math/shared-arrays';
import { Fault, setTo } from '../problem';
import { shortened } from '../text/wording';
import { numbersOf, type Census } from './census';
import type { NumberReading, NumericColumn } from './column';
import { isAllNines, isFar, isFloatLimit, MEANT_SHARE, spreadOf, tailChance } from './far-values';
import { percentTest } from './forms';
import { areFractions, arriveAsFractions, sizesOf, timesPowerOfTen, trainedOnFractions } from './percent';
import { settingFor } from './settings';
import type { Cells, Table } from './table';

/** $999 and 99% are ordinary amounts, so in a column with such signs only a negative number can be a code. */
const codeTest = (signs: string[]) => (value: number) =>
  isFloatLimit(value) || ((value < 0 || signs.length === 0) && isAllNines(value));

/** By its chance in the column's own tail: a far value is an outlier below one, and nines are a top code above the other. */
const CHANCES = { outlier: 0.001, topCode: 0.02 };

/** The column as the training rows read it. */
export function amountsOf(table: Table, census: Census, rows: Int32Array): NumericColumn {
  const { cells, unit } = census;
  const { name, signs } = cells;
  const isCode = codeTest(signs);
  let values = numbersOf(census, table.rows);

  let fractions: boolean | undefined;
  if (signs.includes('%')) {
    const sizes = sizesOf(cells, values, rows, isCode);
    const isMixed = sizes.bare.length > 0 && sizes.percent.length > 0;
    if (isMixed) fractions = settingFor(table.csv.fractions, name) ?? areFractions(sizes);
    if (fractions) values = rescaled(cells, values, 'bare');
  }

  const isGiven = settingFor(table.csv.missingNumbers, name) !== undefined;
  const { range, far } = isGiven
    ? { range: undefined, far: new Map<number, number>() }
    : spreadOf(values, rows, isCode);
  const chance = (value: number) => range && tailChance(value, range, values, rows);
  const isMeant = (value: number) =>
    far.get(value)! > MEANT_SHARE * rows.length || (chance(value) ?? 0) > CHANCES.topCode;
  const meant = [...far.keys()].filter((value) => isCode(value) && isMeant(value));
  const outliers = [...far.keys()].filter((value) => !isCode(value) && (chance(value) ?? 1) < CHANCES.outlier);
  const reading = { signs, fractions, range, meant, outliers };
  const column = { type: 'numeric', name, values, missing: rows.length - census.numbers, unit, reading } as const;
  // A column of one value has no range to find far values by, but may still hold a float's limit.
  return far.size > 0 || range?.[0] === -Infinity ? withoutCodes(column, rows) : column;
}

/** What a second file's numbers are read by. `sizes` are evenly spaced quantiles of the training values' sizes. */
interface TrainedNumbers extends Pick<NumericColumn, 'name' | 'unit'> {
  reading: NumberReading;
  sizes: number[];
}

/** A second file's column, read by what the training column settled. */
export function amountsLike(training: TrainedNumbers, table: Table, census: Census, rows: Int32Array): NumericColumn {
  const { name, unit, reading } = training;
  const values = onScaleOf(training, table, census.cells, numbersOf(census, table.rows), rows);
  return withoutCodes({ type: 'numeric', name, unit, reading, values, missing: rows.length - census.numbers }, rows);
}

/** Whether a value stands for a missing cell. It may be a code that the training rows lack. */
export function missingCodeTest({ signs, range, meant }: NumberReading): (value: number) => boolean {
  const isCode = codeTest(signs);
  return (value) =>
    !!range && (isFloatLimit(value) || (isFar(value, range) && isCode(value) && !meant.includes(value)));
}

function withoutCodes(column: NumericColumn, rows: Int32Array): NumericColumn {
  if (!column.reading?.range) return { ...column, missingCodes: [] };
  const isMissing = missingCodeTest(column.reading);
  const found = new Map<number, { value: number; count: number; row: number }>();
  const { values } = column;
  const coded: number[] = [];
  for (let i = 0; i < rows.length; i++) if (isMissing(values[rows[i]])) coded.push(rows[i]);
  if (coded.length === 0) return { ...column, missingCodes: [] };
  // The table's own array is never changed.
  const copy = sharedFloats(values.length);
  copy.set(values);
  for (const row of coded) {
    const value = values[row];
    if (!found.has(value)) found.set(value, { value, count: 0, row });
    found.get(value)!.count++;
    copy[row] = NaN;
  }
  return { ...column, values: copy, missing: column.missing + coded.length, missingCodes: [...found.values()] };
}

function onScaleOf(training: TrainedNumbers, table: Table, cells: Cells, values: Float64Array, rows: Int32Array) {
  const { name, reading, sizes: trained } = training;
  const inPercent = reading.signs.includes('%');
  if (trained.length === 0 || (!inPercent && !cells.signs.includes('%'))) return values;
  const own = sizesOf(cells, values, rows, codeTest(cells.signs));
  if ((inPercent ? own.bare : own.percent).length === 0) return values;

  const settled = settingFor(table.csv.fractions, name) ?? reading.fractions;
  if (!inPercent) {
    const fractions = settled ?? trainedOnFractions({ percent: own.percent, bare: trained });
    return fractions ? rescaled(cells, values, 'percent') : values;
  }
  const fractions = settled ?? arriveAsFractions({ percent: trained, bare: own.bare });
  if (fractions === undefined) throw unknownScale(table, name, own.bare[0]);
  return fractions ? rescaled(cells, values, 'bare') : values;
}

function unknownScale({ file, csv, lines }: Table, name: string, example: number): Fault {
  const readings = [true, false].map((value) => {
    const title = `Read ${example} as ${value ? timesPowerOfTen(example, 2) : example}%`;
    return setTo(title, ['csv', 'fractions'], { ...csv.fractions, [name]: value });
  });
  const doubt = `${example} in ${file} may be ${example}% or ${timesPowerOfTen(example, 2)}%`;
  return new Fault(`The model has ${shortened(name)} in percent, and ${doubt}. Add the % sign there.`, {
    place: { file: 'other', line: lines[0] },
    fixes: readings,
  });
}

/** Puts one kind of cell on the other kind's scale. */
function rescaled(cells: Cells, values: Float64Array, kind: 'bare' | 'percent'): Float64Array {
  const isPercent = percentTest(cells);
  const isCode = codeTest(['%']);
  const copy = sharedFloats(values.length);
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    const stays = kind === 'percent' ? !isPercent(row) : isPercent(row) || isCode(value);
    copy[row] = stays ? value : timesPowerOfTen(value, kind === 'percent' ? -2 : 2);
  }
  return copy;
}
