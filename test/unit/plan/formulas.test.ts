import { describe, expect, test } from 'vitest';
import { resolvePlan } from '../../../src/core/plan/resolve';
import { analysed, times } from '../engine/analysed';
import { cellsOf, configOf, csvOf, noise, noteOf, planOf, problemOf, read } from '../table/tables';

const TABLE = csvOf(40, {
  x: noise,
  n: (i) => i % 5,
  g: (i) => ['p', 'q', 'r'][i % 3],
  ok: (i) => (i % 4 ? 'TRUE' : 'FALSE'),
});
const namesOf = ({ features }) => features.map(({ name }) => name);
const refusal = (settings, table = TABLE) => problemOf(planOf(table, settings));

test("a real column's name wins over a formula, and a slip in it is told as one", async () => {
  const table = csvOf(40, { 'log(x)': (i) => i % 7, x: noise, 'a*b': (i) => i % 3, 'Weight (kg)': (i) => i % 9 });
  const plan = await planOf(table, { features: ['log(x)', 'a*b'] });
  expect([namesOf(plan), plan.design]).toEqual([['log(x)', 'a*b'], undefined]);
  expect((await refusal({ features: ['Wieght (kg)'] }, table)).message).toContain('Did you mean "Weight (kg)"?');
  expect((await refusal({ derive: { X: 'x + 1' } }, table)).message).toContain('a column of that name already');
});

test('a difference from Inf is no break of cut', async () => {
  expect((await refusal({ features: 'cut(x, c(Inf - 1, 5))' })).message).toContain('An infinite number');
});

describe('derived columns', () => {
  test('may come in any order, have any name, and are default features', async () => {
    const derive = JSON.parse('{"constructor": "__proto__ * 2", "__proto__": "n + ok"}');
    const plan = await planOf(TABLE, { derive, exclude: ['x', '__proto__'] });
    expect(namesOf(plan)).toEqual(['n', 'g', 'ok', 'constructor']);
    expect(cellsOf(plan.features[3]).slice(0, 5)).toEqual([0, 4, 6, 8, 8]);
  });

  test('keep their values and the order of their labels, whatever a cell like them would mean', async () => {
    const derive = { far: 'ifelse(x < 1, -999, n)', band: "cut(n, c(-1, 1, 3, 9), c('low', 'NA', 'High'))" };
    const [far, band] = (await planOf(TABLE, { derive, features: ['far', 'band'] })).features;
    expect([far.values[0], band.levels, band.missing]).toEqual([-999, ['low', 'NA', 'High'], 0]);
  });

  test('those that share cells with the response are no default features, and draw a warning if named', async () => {
    const settings = { derive: { high: 'x > median(x)', half: 'x / 2' }, response: 'high' };
    const plan = await planOf(TABLE, settings);
    expect([namesOf(plan), plan.classes, plan.positive]).toEqual([['n', 'g', 'ok', 'y'], ['FALSE', 'TRUE'], 1]);
    expect(noteOf(await planOf(TABLE, { ...settings, features: ['n', 'n:half'] }), 'leak').message).toMatch(
      /^half comes from/,
    );
  });

  test.each([
    [{ derive: { m: 'x - mean(x)', twice: '2 * m' }, features: ['log(twice)'] }, /twice is made with mean\(\)/],
    [{ features: ['I(x > quantile(x, 0.5))'] }, /held-out rows/],
    [{ derive: { r: 'row()' }, features: 'r' }, /place in a new file/],
    [{ features: 'sqrt(row())' }, /place in a new file/],
    [{ derive: { a: 'b + 1', b: 'x + a' } }, /made from itself: a → b → a/],
    [
      {
        derive: Object.fromEntries(Array.from({ length: 99 }, (_, i) => [`d${i}`, i ? `d${i - 1} + d${i - 1}` : 'x'])),
      },
      /Over 20 derived/,
    ],
    [{ features: Array.from({ length: 40 }, (_, i) => `log(x + ${i})`).join('*') }, /crosses up to 10/],
    [{ features: 'poly(x, 20):ns(x, 11):poly(log(x), 10)' }, /2,200 terms/],
    [{ features: 'poly(x, 1e9)' }, /from 1 to 20/],
    [{ features: 'poly(n, 5)' }, /more distinct values/],
    [{ features: '(x + n)^2' }, /I\(\(x \+ n\)\^2\)/],
    [{ features: 'x - n' }, /I\(x - n\)/],
    [{ features: 'x:y' }, /y is the response/],
    [{ features: 'log(-x)' }, /undefined in every row/],
    [{ filter: 'n > 9' }, /No row of table.csv has n > 9/],
    [{ filter: 'n' }, /a condition is needed/],
    [{ validation: { method: 'split', where: 'n >= 0' } }, /leaves no row to train on/],
    [{ validation: { method: 'split', where: 'n > 2', column: 'n' } }, /left out beside validation.where/],
    [{ validation: { method: 'split' } }, /needs "validation.column"/],
  ])('a formula that cannot serve is refused: %#', async (settings, message) => {
    expect((await refusal(settings)).message).toMatch(message);
  });

  test('one that no feature may use is no default feature', async () => {
    expect(namesOf(await planOf(TABLE, { derive: { m: 'x - mean(x)', r: 'row() %% 3' } }))).toEqual([
      'x',
      'n',
      'g',
      'ok',
    ]);
  });
});

test('an undefined value is missing, with a note, unless ifelse passes it by', async () => {
  const plan = await planOf(TABLE, { derive: { share: 'x / n' }, features: ['share', 'log(n)'], missing: 'drop' });
  expect(plan.rows).toHaveLength(32);
  expect(noteOf(plan, 'undefined').message).toMatch(/share in 8 rows \(first on line 2\) and log\(n\) in 8 rows/);
  expect(noteOf(await planOf(TABLE, { features: 'ifelse(n > 0, log(n), 0)' }), 'undefined')).toBeUndefined();
});

test('a filter comes before the classes are counted, and `where` keeps its columns from the default features', async () => {
  const plan = await planOf(TABLE, {
    response: 'g',
    filter: "g != 'R' & ok",
    validation: { method: 'split', where: 'n == 4' },
  });
  expect([plan.classes, plan.rows.length, namesOf(plan)]).toEqual([['p', 'q'], 20, ['x', 'y']]);
});

test('a mistake has its place within the formula, and a fix that keeps the rest', async () => {
  const { place, fixes } = await refusal({ features: ['n', 'g:lg(x)'] });
  expect(place).toEqual({ file: 'config', path: ['features', 1], span: { start: 2, end: 4 } });
  expect(fixes[0].edits).toEqual([{ path: ['features'], value: ['n', 'g:log(x)'] }]);
});

test('a new threshold works no formula out again', async () => {
  const table = await read(TABLE);
  const settings = { derive: { z: 'x * n' }, filter: 'n > 0', features: ['z', 'log(x)'] };
  const first = resolvePlan(configOf(settings), table);
  const second = resolvePlan(configOf({ ...settings, threshold: 0.3 }), table, undefined, [first]);
  expect(second.design).toBe(first.design);
  expect(second.features).toBe(first.features);
});

describe('dates', () => {
  const dated = (...cells) => csvOf(4 * cells.length, { d: (i) => cells[i % cells.length], x: noise });
  const partOf = async (text, cells, more = {}) =>
    cellsOf((await planOf(dated(...cells), { features: text, ...more })).features[0]).slice(0, cells.length);

  test('their parts are as written, whatever the time zone', async () => {
    const cells = ['2024-02-29 23:30+05:00', '31 Dec 1969 1:05 PM', ''];
    expect(await partOf('year(d)', cells)).toEqual([2024, 1969, null]);
    expect(await partOf('month(d)', cells)).toEqual(['Feb', 'Dec', null]);
    expect(await partOf('weekday(d)', cells)).toEqual(['Thu', 'Wed', null]);
    expect(await partOf('hour(d)', cells)).toEqual([23, 13, null]);
    expect(await partOf("days('2024-02-27', d)", ['2024-03-01', '2024-02-27 12:00'])).toEqual([3, 0.5]);
    expect(await partOf("d >= '2024-03-01'", ['2024-03-01', '29/02/2024'])).toEqual(['TRUE', 'FALSE']);
  });

  test('the parts of a missing date share one term, and a note says so', async () => {
    const d = (i) => (i % 11 ? `2024-0${1 + (i % 3)}-${10 + (i % 7)}` : '');
    const derive = { month: 'month(d)', weekday: 'weekday(d)' };
    const table = { d: times(200, d), y: times(200, (i) => i % 2) };
    const { note } = await analysed(table, { derive, models: ['logistic'] });
    expect(note('aliased')).toBe(
      'weekday is missing in the same rows as month, so the term month=(missing) stands for both.',
    );
  });

  test('a time of day has an hour and no month', async () => {
    expect(await partOf('hour(d)', ['0:15', '12:10 am', '7:45 PM'])).toEqual([0, 0, 19]);
    expect((await refusal({ features: 'month(d)' }, dated('9:15', '10:15'))).message).toContain('times of day');
  });

  test('a day and month that could be swapped are asked about, even if they sort alike', async () => {
    const cells = ['01/02/2024', '01/03/2024'];
    const { fixes } = await refusal({ derive: { m: 'month(d)' } }, dated(...cells));
    expect(fixes.map(({ edits }) => edits[0])).toEqual(['dmy', 'mdy'].map((value) => ({ path: ['dateOrder'], value })));
    expect(await partOf('month(d)', cells, { dateOrder: 'dmy' })).toEqual(['Feb', 'Mar']);
  });
});

test("a test file gets the data file's median, its derived columns and its filter", async () => {
  const settings = { derive: { high: 'x > median(x)', sq: 'n^2' }, filter: 'n != 1', response: 'high', features: 'sq' };
  const train = csvOf(20, { x: (i) => i, n: (i) => i % 4 });
  const plan = await planOf(
    train,
    { ...settings, validation: { method: 'file', test: 'test.csv' } },
    'n,x\n3,9\n1,50\n2,10\n0,60\n',
  );
  expect([[...plan.y.subarray(20)], cellsOf(plan.features[0]).slice(20)]).toEqual([
    [0, -1, 1, 1],
    [9, 1, 4, 0],
  ]);
});
