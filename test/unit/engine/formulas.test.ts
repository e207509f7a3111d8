import { describe, expect, test } from 'vitest';
import { MODEL_NAMES } from '../../../src/core/models/registry';
import { headline } from '../../../src/core/report/verdict';
import { analysed, BY_FOLD, gap, mixedTable, probabilitiesOf, TRAINING } from './analysed';

const table = mixedTable(1, 150);
const logistic = { models: 'logistic', validation: TRAINING };
const termsOf = ({ fit }) => fit.coefficients.slice(1).map(({ term }) => term);

describe.each(MODEL_NAMES)('%s', (model) => {
  const settings = { models: model, validation: BY_FOLD };

  test('terms give what the same columns in the file give', async () => {
    const { a, b, c } = table;
    const written = {
      ...table,
      size: b.map((cell) => (cell === null ? null : Math.abs(cell))),
      q: a.map((cell, i) => (c[i] === 'q' ? cell : 0)),
      r: a.map((cell, i) => (c[i] === 'r' ? cell : 0)),
    };
    const plain = await analysed(written, { ...settings, features: ['a', 'c', 'size', 'q', 'r'] });
    const crossed = await analysed(table, { ...settings, features: ['a*c', 'abs(b)'] });
    expect(gap(probabilitiesOf(crossed.model), probabilitiesOf(plain.model))).toBeLessThan(1e-7);
  });

  test('knots and bases owe nothing to the held-out rows', async () => {
    const features = ['ns(a, 3)', 'poly(b, 2):c'];
    const moved = (cells) => cells.map((cell, i) => (table.fold[i] === 0 && i > 1 ? 3 + (cell ?? 0) ** 2 : cell));
    const fits = [table, { ...table, a: moved(table.a), b: moved(table.b) }].map((one) =>
      analysed(one, { ...settings, features }),
    );
    const [before, after] = (await Promise.all(fits)).map((fit) => probabilitiesOf(fit.model).slice(0, 2));
    expect(gap(before, after)).toBeLessThan(1e-9);
  });
});

test.each([
  ['c*a', ['c=q', 'c=r', 'a', 'c=q:a', 'c=r:a']],
  ['a:c', ['a:c=p', 'a:c=q', 'a:c=r']],
  [
    ['a:b', 'b:a', 'a^2', 'I(a ^ 2)', 'a > 0'],
    ['a^2', '(a > 0)=TRUE', 'a:b'],
  ],
  ['poly(a, 2) + ns(b, df = 2)', ['poly(a, 2)1', 'poly(a, 2)2', 'ns(b, df = 2)1', 'ns(b, df = 2)2']],
  [
    ['. - a - fold', 'exp(a)'],
    ['b', 'c=q', 'c=r', 'exp(a)'],
  ],
])('%j makes the terms %j', async (features, terms) => {
  expect(termsOf((await analysed(table, { ...logistic, features })).model)).toEqual(terms);
});

test('charts, importance and rows speak of the source columns', async () => {
  const { report, ask } = await analysed(table, {
    models: 'lda',
    features: ['poly(a, 2)', 'a:c'],
    validation: BY_FOLD,
  });
  expect(report.data).toMatchObject({ features: [{ name: 'a' }, { name: 'c' }], terms: ['poly(a, 2)', 'a:c'] });
  expect((await ask('importance')).columns.flatMap(({ features }) => features).sort()).toEqual(['a', 'c']);
  expect((await ask('cellRows', { truth: 0, predicted: 0, limit: 1 })).features).toEqual(['a', 'c']);
  expect((await ask('projection')).histogram.counts.flat().reduce((a, b) => a + b)).toBe(150);
});

test('a term follows its column along an axis', async () => {
  const { model, ask } = await analysed(table, { ...logistic, features: ['a', 'a^2'] });
  const [intercept, slope, curve] = model.fit.coefficients.map(({ estimate }) => estimate);
  const { method, x, logOdds } = await ask('regions');
  expect([method, x.feature]).toEqual(['exact', 'a']);
  const ends = [x.min, x.max].map((a) => intercept + slope * a + curve * a * a);
  expect(gap([logOdds[1][0], logOdds[1].at(-1)], ends)).toBeLessThan(1e-3);
});

test('the header and the report count the filtered rows', async () => {
  const { report, note } = await analysed(table, { ...logistic, filter: 'b > 0' });
  const [kept, undecided] = [(b) => b > 0, (b) => b === null].map((passes) => table.b.filter(passes).length);
  expect(report.data).toMatchObject({
    rowsRead: 150,
    rowsUsed: kept,
    filter: { formula: 'b > 0', rowsLeftOut: 150 - kept },
  });
  expect(headline(report)).toContain(`${kept} rows (${150 - kept} filtered out)`);
  expect(note('filtered')).toContain(`For ${undecided} of those left out`);
  expect(note('dropped-rows')).toBeUndefined();
});
