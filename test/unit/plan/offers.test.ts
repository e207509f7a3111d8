import { describe, expect, test } from 'vitest';
import { editedText } from '../../../src/core/config/edit-text';
import { checkFormulas } from '../../../src/core/plan/formula-check';
import { analysed, times } from '../engine/analysed';
import { cellsOf, csvOf, noise, noteOf, planOf, problemOf, read } from '../table/tables';

/** The settings after a fix. Pasting its text must give the same. */
function fixed(settings, { edits, text }) {
  const after = JSON.parse(editedText(JSON.stringify(settings), edits));
  if (text) expect({ ...settings, ...JSON.parse(`{${text}}`) }).toEqual(after);
  return after;
}
const namesOf = ({ features }) => features.map(({ name }) => name);

describe('the check of formulas as they are typed', () => {
  const TABLE = csvOf(40, {
    x: noise,
    g: (i) => 'pqr'[i % 3],
    late: (i) => (i % 3 ? 1 + (i % 7) : 'later'),
    d: (i) => `2024-0${1 + (i % 9)}-15`,
  });
  const check = async (config) => checkFormulas(JSON.stringify(config), await read(TABLE));

  test('finds each mistake once, and none in a formula that only uses a faulty one', async () => {
    const { mistakes, derived } = await check({
      derive: { a: 'lgo(x)', b: 'a + 1', c: 'x +', fine: 'x > median(x)' },
      filter: "g == 'z'",
      features: ['log(b)', 'x*gg', 'mnth(d)', 'month(x)'],
      validation: { method: 'split', where: 'c > 1' },
    });
    expect(mistakes.map(({ place }) => `${place.path.join('.')} ${place.span.start}`).sort()).toEqual([
      'derive.a 0',
      'derive.c 3',
      'features.1 2',
      'features.2 0',
      'features.3 6',
      'filter 5',
    ]);
    expect(derived).toMatchObject([{ name: 'fine', distinct: 2, barredBy: 'median' }]);
  });

  test.each([
    { filter: "g != 'p'", features: ['log(late)'] },
    { features: ['. - x', 'ns(x, 3):g', 'month(d)'], exclude: ['month(d)'] },
    { derive: { b: 'a * 2', a: 'x > 9' }, numeric: ['a'], features: ['poly(b, 1)'] },
  ])('passes what a fit passes: %j', async (config) => {
    await planOf(TABLE, config);
    expect((await check(config)).mistakes).toEqual([]);
  });
});

test.each([
  ['no ties', (i) => i + 0.5, [50, 50]],
  ['ties at the least', (i) => Math.max(i, 69) + 0.5, [70, 30]],
  ['ties at the most', (i) => Math.min(i, 30) + 0.5, [30, 70]],
  ['whole numbers', (i) => (i * 37) % 101, [50, 50]],
])('a number with %s is split at the median', async (_, amount, counts) => {
  const [table, settings] = [csvOf(100, { 'net pay': amount, x: noise }), { response: 'net pay' }];
  const plan = await planOf(table, fixed(settings, (await problemOf(planOf(table, settings))).fixes[0]));
  expect([0, 1].map((k) => plan.y.filter((one) => one === k).length)).toEqual(counts);
  expect(namesOf(plan)).toEqual(['x', 'y']);
});

describe('a left-out time', () => {
  const offered = async (date) => {
    const table = csvOf(60, { x: noise, date });
    return { table, settings: fixed({}, noteOf(await planOf(table), 'left-out').fixes[0]) };
  };

  test.each([
    [(i) => `2024-0${1 + (i % 9)}-${10 + (i % 17)}`, ['month', 'weekday']],
    [(i) => `2024-0${1 + (i % 9)}-${10 + (i % 17)} ${10 + (i % 11)}:30`, ['month', 'weekday', 'hour']],
    [(i) => `${10 + (i % 11)}:${10 + (i % 47)}`, ['hour']],
    [(i) => `2024-0${1 + (i % 9)}`, ['month']],
    [(i) => 20240110 + 100 * (i % 9) + (i % 17), ['month']],
  ])('offers its parts (%#)', async (date, parts) => {
    const { table, settings } = await offered(date);
    expect(namesOf(await planOf(table, settings))).toEqual(['x', ...parts.map((part) => `date_${part}`)]);
  });

  test('asks which of day and month comes first', async () => {
    const { table, settings } = await offered((i) => `${1 + (i % 11)}/${1 + (i % 7)}/2024`);
    expect((await problemOf(planOf(table, settings))).fixes.map(({ edits }) => edits[0].value)).toEqual(['dmy', 'mdy']);
  });
});

describe('a logarithm', () => {
  const long = (i) => Math.exp((((i * 37) % 100) / 100) ** 2 * 8);
  const TABLE = csvOf(100, {
    a: long,
    'b c': (i) => Math.floor(long(i + 9)) - 1,
    below: (i) => long(i + 5) - 2,
    x: noise,
  });

  test('is offered one column after another, and never with negatives', async () => {
    let settings = {};
    for (let note; (note = noteOf(await planOf(TABLE, settings), 'skewed'));) settings = fixed(settings, note.fixes[0]);
    const { design } = await planOf(TABLE, settings);
    expect(design.variables.map(({ name }) => name).sort()).toEqual(['below', 'log(`b c` + 1)', 'log(a)', 'x']);
  });

  test("takes a listed column's place", async () => {
    const settings = { features: ['a', 'x'] };
    expect(fixed(settings, noteOf(await planOf(TABLE, settings), 'skewed').fixes[0]).features).toEqual(['log(a)', 'x']);
  });

  test.each([
    ['lda', 'info'],
    ['tree', undefined],
  ])('for %s is a note of severity %s', async (model, severity) => {
    const { report } = await analysed({ a: times(100, long), y: times(100, (i) => i % 2) }, { model, models: [model] });
    expect(noteOf(report, 'skewed')?.severity).toBe(severity);
  });
});

test("round gives R's values", async () => {
  const table = csvOf(8, { x: (i) => [0.15, 0.25, 0.35, 2.5, -1.5, 0.45, 25, 0.65][i] });
  const derive = { a: 'round(x, 1)', b: 'round(x)', c: 'round(x, digits = -1)' };
  const plan = await planOf(table, { derive, features: ['a', 'b', 'c'], validation: { method: 'training' } });
  expect(plan.features.map(cellsOf)).toEqual([
    [0.1, 0.2, 0.3, 2.5, -1.5, 0.4, 25, 0.7],
    [0, 0, 0, 2, -2, 0, 25, 1],
    [0, 0, 0, 0, -0, 0, 20, 0],
  ]);
});

test('a count of bands is mended to their ends', async () => {
  const [table, settings] = [csvOf(31, { x: (i) => (i * 7) % 31 }), { derive: { band: 'cut(x, 3)' } }];
  const { fixes } = await problemOf(planOf(table, settings));
  expect(fixed(settings, fixes[0]).derive.band).toBe('cut(x, c(-Inf, 10, 20, Inf))');
});
