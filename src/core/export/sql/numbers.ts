// A column as numbers on the training column's scale, as `matchNumbers` reads it.
import { isIndicator, type NumberInput } from '../../predict/inputs';
import { RANGES_AWAY } from '../../table/far-values';
import { readNumber } from '../../table/number';
import { settingFor } from '../../table/settings';
import { FALSE_WORDS, TRUE_WORDS } from '../../table/truth';
import { sqlCase, sqlIn, type SqlBranch } from '../source/sql';
import { sqlCell, sqlNumberIn, type SqlCell, type SqlReading } from './cells';

/** Where a unit or a sign may stand about a number, whose digits are written as 1. */
function shapesWith(mark: string): string[] {
  const before = (rest: string) => [mark + rest, `${mark} ${rest}`];
  const after = (rest: string) => [rest + mark, `${rest} ${mark}`];
  const signed = ['1', ...before('1'), ...after('1')].flatMap((one) => [one, `+${one}`, `-${one}`, `(${one})`]);
  return [...signed, ...['-1', '(1)', '-'].flatMap(before), ...['(1)', '-'].flatMap(after)];
}

/**
 * The cell without the training column's unit and signs, or NULL where they stand as they do in no number. Its shape is
 * the cell with 1 for its digits, so `readNumber` can say that ($1) is negative, that $- is 0, and that $$1 is neither.
 */
function withoutSigns({ steps }: SqlReading, { name, unit, signs }: NumberInput, cell: SqlCell): string {
  const marks = [...(unit ? [unit] : []), ...signs.toSorted((a, b) => b.length - a.length)];
  if (marks.length === 0) return cell.text;
  const { text, trim } = steps.dialect;
  const stripped = marks.reduce((rest, mark) => `replace(${rest}, ${text(mark)}, '')`, cell.text);
  const digits = steps.named(name, trim(stripped, "'()+- '"));
  // The last three turn each run of spaces into one.
  const shape = steps.named(
    name,
    `replace(replace(replace(replace(${cell.text}, ${digits}, '1'), ' ', '<>'), '><', ''), '<>', ' ')`,
  );
  const shapes = [...new Set(marks.flatMap(shapesWith))];
  const branch = (value: number, result: string): SqlBranch | false => {
    const own = shapes.filter((one) => readNumber(one, '.', unit) === value);
    return own.length > 0 && [sqlIn(shape, own.map(text)), result];
  };
  return sqlCase([branch(1, digits), branch(-1, `'-' || ${digits}`), branch(0, "'0'")]);
}

/** As `missingCodeTest`. A number is all nines when it falls short of one power of ten by another, of at most 1. */
function codeTests(
  { steps, csv, missingNumbers }: SqlReading,
  { name, signs, missingCodes }: NumberInput,
  x: string,
): string[] {
  const { number } = steps.dialect;
  const size = `abs(${x})`;
  const given = [...(settingFor(csv.missingNumbers, name) ?? []), ...missingNumbers];
  const tests = [`${size} >= ${number(1.79e308)}`, ...(given.length > 0 ? [sqlIn(x, given.map(number))] : [])];
  if (missingCodes) tests.push(`${size} BETWEEN ${number(3.4e38)} AND ${number(3.403e38)}`);
  if (!missingCodes?.bulk) return tests;

  const [low, high] = missingCodes.bulk;
  const beyond = (end: number, ranges: number) =>
    number(Math.max(-Number.MAX_VALUE, Math.min(Number.MAX_VALUE, end + ranges * (high - low))));
  const isFar = (ranges: number) => `${x} NOT BETWEEN ${beyond(low, -ranges)} AND ${beyond(high, ranges)}`;
  const candidates = [
    `${x} <= -9 AND ${isFar(low >= 0 ? 1 : RANGES_AWAY)}`,
    ...(signs.length === 0 ? [`(${x} = 99 OR ${x} >= 999) AND ${isFar(RANGES_AWAY)}`] : []),
  ];
  const meant = missingCodes.meant.map((value) => ` AND ${x} <> ${number(value)}`).join('');
  const nearestPower = (value: string) => `power(${number(10)}, round(log10(${value})))`;
  const gap = steps.named(
    name,
    sqlCase([[`(${candidates.join(' OR ')}) AND ${size} < 1e16${meant}`, `${nearestPower(size)} - ${size}`]]),
    'nines',
  );
  const isPower = `abs(${gap} - ${nearestPower(gap)}) <= ${size} * ${number(1.2e-16)}`;
  return [...tests, sqlCase([[`${gap} > 0 AND ${gap} <= 1`, isPower]])];
}

/** A bare 0.3 in a column of percentages may be 30%. Where nothing settles that, a row that could be either is doubted. */
function inPercent({ steps, csv }: SqlReading, input: NumberInput, cell: SqlCell, x: string): string {
  const { number, contains, floor } = steps.dialect;
  const isBare = `NOT ${contains(cell.text, "'%'")}`;
  const areFractions = settingFor(csv.fractions, input.name) ?? input.fractions;
  const largest = input.sizes.at(-1);
  if (areFractions === undefined && largest !== undefined)
    steps.doubt(x, `${isBare} AND ${x} <> 0 AND abs(${x}) <= ${number(largest / 50)}`);
  if (!areFractions) return x;
  const moved = `${floor(`${x} * ${number(1e12)} + ${number(0.5)}`)} / ${number(1e10)}`;
  const branches: SqlBranch[] = [
    [`${isBare} AND abs(${x}) <= 1000`, moved],
    [`${isBare} AND abs(${x}) < 1e300`, `${x} * 100`],
  ];
  return steps.named(input.name, sqlCase(branches, x));
}

export function sqlNumberColumn(reading: SqlReading, input: NumberInput): string {
  const { steps } = reading;
  const { number, text, floor } = steps.dialect;
  const { name, whole, range, signs } = input;
  const cell = sqlCell(reading, name);
  const x = sqlNumberIn(reading, name, cell, steps.named(name, withoutSigns(reading, input, cell)));
  const truths = isIndicator(input) ? [FALSE_WORDS, TRUE_WORDS] : [];
  const branches = [
    ...truths.map((words, truth): SqlBranch => [sqlIn(`lower(${cell.text})`, words.map(text)), number(truth)]),
    ...codeTests(reading, input, x).map((test): SqlBranch => [test, 'NULL']),
  ];
  const value = steps.named(name, sqlCase(branches, x), 'clean');
  steps.doubt(value, `${x} IS NULL AND ${cell.hasDigit}`);
  // A loader that was not told of the decimal comma stores 1.200 as 1.2.
  if (reading.decimal === ',' && whole && Math.max(-range[0], range[1]) >= 1000)
    steps.doubt(value, `NOT ${cell.isText} AND ${x} <> ${floor(x)}`);
  return signs.includes('%') ? inPercent(reading, input, cell, value) : value;
}
