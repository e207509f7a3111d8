import { describe, expect, test } from 'vitest';
import { matchResponse } from '../../../src/core/predict/match';
import { outlineOf } from '../../../src/core/table/describe';
import { cellsOf, codesOf, csvOf, noise, noteOf, planOf, problemOf, read } from '../table/tables';
import { matchedColumns } from './matched';

const age = (i) => 20 + ((i * 37) % 61);
/** Ages, but for the cells given by row. */
const ages = (cells) => (i) => cells[i] ?? age(i);
const planWith = (c, settings?, rows = 100) => planOf(csvOf(rows, { c }), settings);
const first = (plan, count) => cellsOf(plan.features[0]).slice(0, count);
const settingsOf = ({ edits: [{ path, value }] }) => ({ [path[0]]: { [path[1]]: value } });
const scored = async (plan, cells, csv = {}) => {
  const text = `c,z\n${cells.map((cell) => `${cell},1\n`).join('')}`;
  return cellsOf(matchedColumns(plan, await read(text, { headerLine: 1, ...csv }))[0]);
};

/** A long tail earns the offer of a logarithm, which is no doubt about a cell. */
const cellCodes = (plan) => codesOf(plan).filter((code) => code !== 'skewed');

describe('missing cells', () => {
  test.each(['.', '#NULL!', '#DIV/0!', '#VALUE!', '#WERT!'])('%s, in any column', async (word) => {
    const cell = (other) => (i) => (i === 0 ? word : other(i));
    const y = (i) => (i === 9 || i === 11 ? word : i % 2);
    const plan = await planOf(csvOf(60, { c: cell((i) => i % 5), d: cell((i) => 'uvw'[i % 3]), y }));
    expect(plan.classes).toEqual(['0', '1']);
    expect(plan.features).toMatchObject([
      { type: 'numeric', missing: 1 },
      { levels: ['u', 'v', 'w'], missing: 1 },
    ]);
  });

  test("the config's words replace them", async () => {
    const plan = await planWith((i) => ['.', 'u', '#REF!', 'NA', 'u'][i % 5], { csv: { missingValues: ['NA'] } });
    expect(plan.features[0].levels).toEqual(['#REF!', '.', 'u']);
  });
});

describe('codes', () => {
  test.each([-999, 9999, 999, '-999.0', -9999.9, '-3.4028235e+38', '-3.40282e38', '1.7976931348623157e308'])(
    '%s among ages is missing, until the fix keeps it',
    async (code) => {
      const cell = ages({ 1: code, 50: code });
      const plan = await planWith(cell);
      expect(first(plan, 2)).toEqual([20, null]);
      expect(codesOf(plan)).toEqual(['missing-code', 'imputed']);
      expect(plan.notes[0].message).toContain('in c (2 cells, from line 3)');
      const kept = await planWith(cell, settingsOf(plan.notes[0].fixes[0]));
      expect([first(kept, 2), kept.notes]).toEqual([[20, Number(code)], []]);
    },
  );

  test.each([
    ['near the others', ages({ 0: 99 }), 99],
    ['five ranges away, and no more', (i) => (i ? [69, 74][i % 2] : 99), 99],
    ['on over a fifth of the rows', (i) => (i < 21 ? 999 : age(i)), 999],
    ['on nearly every row', (i) => (i < 96 ? 999 : i - 96), 999],
    ['that top a long tail', (i) => (i ? (i < 30 ? Math.round(15_000 / i) : 0) : 99999), 99999],
    ['beside one other value', (i) => (i % 10 ? 0 : 99), 99],
  ])('nines %s stay, with no note', async (_, cell, value) => {
    const plan = await planWith(cell);
    expect([first(plan, 1), cellCodes(plan)]).toEqual([[value], []]);
  });

  test('a price is no code', async () => {
    expect(first(await planWith((i) => `$${i ? age(i) : 999}`), 1)).toEqual([999]);
  });

  test('neither another code nor an outlier hides one', async () => {
    const plan = await planWith(ages({ 0: -999, 1: 99999, 2: 4e6 }));
    expect(first(plan, 3)).toEqual([null, null, 4e6]);
    const blanked = await planWith(ages({ 0: -999, 1: 99999, 2: 4e6 }), settingsOf(noteOf(plan, 'outlier').fixes[0]));
    expect([first(blanked, 3), codesOf(blanked)]).toEqual([[null, null, null], ['imputed']]);
  });

  test("a float's limit is never meant", async () => {
    expect(first(await planWith((i) => (i < 50 ? -3.4028235e38 : age(i))), 1)).toEqual([null]);
  });

  test('are no class, unless the response is listed as a category', async () => {
    const text = csvOf(60, { x: noise, y: (i) => (i < 5 ? -99 : i % 2) });
    const plan = await planOf(text);
    expect([plan.classes, plan.rows.length]).toEqual([['0', '1'], 55]);
    expect([...matchResponse(plan, await read('x,y\n1,-99\n2,1\n')).codes]).toEqual([-1, 1]);
    expect((await planOf(text, { categorical: ['y'] })).classes).toEqual(['-99', '0', '1']);
  });

  test('are no part of the outline', async () => {
    const [column] = outlineOf(await read(csvOf(100, { c: ages({ 1: -999 }) }))).columns;
    expect(column).toMatchObject({ missing: 1, range: { min: 20, max: 80 } });
    expect(column.values.map(({ label }) => label)).not.toContain('-999');
  });

  test('in a second file are judged by the training rows alone', async () => {
    const plan = await planWith(ages({ 1: -999 }));
    expect(await scored(plan, [-999])).toEqual([null]);
    expect(await scored(plan, [9999, 9999, 99, 30, 31])).toEqual([null, null, 99, 30, 31]);
    const never = await planWith((i) => (i < 90 ? 999 : i));
    expect(await scored(never, [999, ...Array.from({ length: 20 }, (_, i) => 90 + i)])).not.toContain(null);
  });

  test('a misspelt column in the config is refused', async () => {
    const { message } = await problemOf(planWith(age, { csv: { missingNumbers: { cc: [1] } } }));
    expect(message).toContain('csv.missingNumbers names "cc"');
  });
});

describe('outliers', () => {
  test('stay numbers, and are named by their line', async () => {
    const plan = await planWith(ages({ 4: 4500 }));
    expect(first(plan, 5)[4]).toBe(4500);
    expect(noteOf(plan, 'outlier')).toMatchObject({
      message: expect.stringContaining('4500 in c (line 6; the rest run from 20 to 80)'),
      place: { file: 'data', line: 6 },
    });
    expect((await planWith(ages({ 4: 4500 }), settingsOf(plan.notes[0].fixes[1]))).notes).toEqual([]);
  });

  test.each([
    ['a year of 0', (i) => (i % 25 ? 1990 + (i % 30) : 0), true],
    ['11 among 0 and 1', (i) => (i === 7 ? 11 : (i >> 1) % 2), true],
    ['the end of a long tail', (i) => (i ? (100 / (i + 1)) ** 2 : 20_000), false],
    ['the few cells of a sparse column', (i) => [0.1, 0.2, 5][i] ?? 0, false],
    ['a second cluster', (i) => (i % 3 ? i % 7 : 1000), false],
  ])('%s', async (_, cell, isNoted) => {
    expect(cellCodes(await planWith(cell))).toEqual(isNoted ? ['outlier'] : []);
  });
});

describe("numbers that could be a spreadsheet's dates", () => {
  const day = (i) => 45_000 + 3 * age(i);

  test('stay numbers, with a note that either fix ends', async () => {
    const table = csvOf(100, { seen: day, x: noise });
    const plan = await planOf(table);
    expect([first(plan, 1), codesOf(plan)]).toEqual([[45_060], ['date-serials']]);
    for (const { edits } of plan.notes[0].fixes) {
      expect(codesOf(await planOf(table, { [edits[0].path[0]]: edits[0].value }))).toEqual([]);
    }
  });

  test.each([
    ['amounts of money', (i) => `$${day(i)}`],
    ['salaries of a wider range', (i) => 700 * age(i)],
    ['two sampling rates', (i) => (i % 3 ? 44_100 : 48_000)],
    ['those under the name of a quantity', day, 'annual_income'],
  ])('are not %s', async (_, cell, name = 'c') => {
    expect(codesOf(await planOf(csvOf(100, { [name]: cell, x: noise })))).toEqual([]);
  });
});

describe('an accounting dash', () => {
  test.each(['$-', ' $-   ', '- €', '£ -', 'R$ –'])('%s is zero', async (dash) => {
    const plan = await planWith((i) => (i ? `$${age(i)}` : dash));
    expect([first(plan, 1), plan.notes]).toEqual([[0], []]);
  });

  test('can be listed as missing, and true zeros stay', async () => {
    const plan = await planWith((i) => ['$-', '$0'][i] ?? `$${age(i)}`, { csv: { missingValues: ['$-'] } });
    expect(first(plan, 2)).toEqual([null, 0]);
  });
});

describe('percentages', () => {
  const rate = (i) => ((i * 37) % 997) + 1;
  const [percent, fraction, points] = [(i) => `${rate(i) / 10}%`, (i) => rate(i) / 1000, (i) => rate(i) / 10];

  test.each([
    ['fractions', fraction, 100],
    ['fractions, past the spellings that a column keeps', fraction, 900],
    ['numbers that only lost the sign', points, 100],
  ])('share one scale with %s', async (_, bare, rows) => {
    const plan = await planWith((i) => (i % 3 ? percent(i) : bare(i)), {}, rows);
    expect(cellsOf(plan.features[0])).toEqual(Array.from({ length: rows }, (_, i) => points(i)));
    expect(codesOf(plan)).toEqual(['mixed-percent']);
  });

  test('the config can say otherwise', async () => {
    const plan = await planWith((i) => (i % 3 ? percent(i) : fraction(i)), { csv: { fractions: { C: false } } });
    expect([first(plan, 2), plan.notes]).toEqual([[0.001, 3.8], []]);
  });

  test.each([
    [fraction, ['30%', '0.5%', 0.2], [0.3, 0.005, 0.2]],
    [points, ['30%', '0.5%', 0.2], [30, 0.5, 0.2]],
    [(i) => `${age(i)}%`, [0.3], [30]],
    [percent, [30, 0.5], [30, 0.5]],
    [percent, [0.3, 0.7, 0.1, '2%'], [30, 70, 10, 2]],
    [(i) => (i % 3 ? percent(i) : fraction(i)), [0.3], [30]],
  ])("a second file's take the training scale, %#", async (cell, cells, expected) => {
    expect(await scored(await planWith(cell), cells)).toEqual(expected);
  });

  test('one that could be either is asked about', async () => {
    const plan = await planWith(percent);
    const { message, fixes } = await problemOf(scored(plan, [0.5]));
    expect(message).toContain('may be 0.5% or 50%');
    expect(await scored(plan, [0.5], settingsOf(fixes[0]).csv)).toEqual([50]);
  });
});
