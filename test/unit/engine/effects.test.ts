import { describe, expect, it } from 'vitest';
import { MODEL_NAMES } from '../../../src/core/models/registry';
import { unseenAs } from '../../../src/core/report/what-if';
import { analysed, dice, gap, mixedTable, saveColumns, times, TRAINING } from './analysed';

const logistic = (logit) => 1 / (1 + Math.exp(-logit));
const mean = (values) => values.reduce((a, b) => a + b) / values.length;
const drawn = ({ uniform }, logits) => logits.map((logit) => (uniform() < logistic(logit) ? 'yes' : 'no'));
const of = ({ columns }, name) => columns.find(({ feature }) => feature === name);
const rises = ({ points }) => points.map(({ effects }) => effects[1] - points[0].effects[1]);

async function fitted(table, settings = {}) {
  const result = await analysed(table, { models: ['logistic'], validation: TRAINING, ...settings });
  return { ...result, beta: result.model.fit.coefficients?.map(({ estimate }) => estimate) };
}

describe('effects', () => {
  it('of a lone column are its curve, less the mean over the rows', async () => {
    const die = dice(1);
    const x = times(400, () => 4 * die.uniform());
    const { ask, beta } = await fitted({
      x,
      y: drawn(
        die,
        x.map((value) => value - 2),
      ),
    });
    const curve = (value) => logistic(beta[0] + beta[1] * value);
    const { points } = of(await ask('effects'), 'x');
    const expected = points.map(({ value }) => curve(value) - mean(x.map(curve)));
    expect(
      gap(
        points.map(({ effects }) => effects[1]),
        expected,
      ),
    ).toBeLessThan(0.002);
    expect(
      gap(
        points.map(({ effects }) => -effects[0]),
        expected,
      ),
    ).toBeLessThan(0.002);
  });

  it('keep to the rows where columns move together, as partial dependence does not', async () => {
    const die = dice(2);
    const a = times(1500, () => 10 * die.uniform());
    const b = a.map((value) => value + 0.3 * die.normal());
    const { ask, beta } = await fitted({
      a,
      b,
      y: drawn(
        die,
        a.map((value, i) => 2 * (value - b[i])),
      ),
    });
    const p = (value, row) => logistic(beta[0] + beta[1] * value + beta[2] * b[row]);
    const effect = of(await ask('effects'), 'a');
    const knots = effect.points.map(({ value }) => value);
    let total = 0;
    const expected = knots.map((high, i) => {
      const rows = times(1500, (row) => row).filter((row) => a[row] >= knots[i - 1] && a[row] <= high);
      return i === 0 ? 0 : (total += mean(rows.map((row) => p(high, row) - p(knots[i - 1], row))));
    });
    expect(gap(rises(effect), expected)).toBeLessThan(1e-5);
    // Near the rows, the slope is about β/4 everywhere. Partial dependence flattens at both ends, and cannot pass 1.
    expect(total / ((10 * beta[1]) / 4)).toBeCloseTo(0.9, 1);
  });

  it('of levels and of missing cells are the mean change in the rows that have them', async () => {
    const die = dice(3);
    const c = times(300, () => die.pick(['p', 'q']));
    const x = times(300, (i) => (i % 5 ? die.normal() : null));
    const y = drawn(
      die,
      c.map((level, i) => (level === 'q' ? 1 : -1) + (x[i] ?? 0)),
    );
    const { ask, beta } = await fitted({ c, x, y });
    const filled = x.filter((value) => value !== null).sort((a, b) => a - b);
    const logits = x.map((value) => beta[0] + beta[2] * (value ?? (filled[119] + filled[120]) / 2));
    const effects = await ask('effects');
    expect(rises(of(effects, 'c'))[1]).toBeCloseTo(
      mean(logits.map((one) => logistic(one + beta[1]) - logistic(one))),
      5,
    );
    const { points } = of(effects, 'x');
    const middle = points.findIndex(({ value }) => value > filled[120]);
    expect(points.at(-1)).toMatchObject({ value: null, rows: 60 });
    expect(points.at(-1).effects[1]).toBeGreaterThan(points[middle - 1].effects[1] - 0.005);
    expect(points.at(-1).effects[1]).toBeLessThan(points[middle].effects[1]);
  });

  it('break at an empty stretch, and stop short of a wild cell', async () => {
    const die = dice(4);
    const x = times(200, (i) => (i === 0 ? 5000 : die.uniform() + (i % 2) * 3));
    const { ask } = await fitted({
      x,
      y: drawn(
        die,
        x.map((value) => value - 2),
      ),
    });
    const { points, omitted, density } = of(await ask('effects'), 'x');
    expect(omitted).toBe(1);
    expect(points.every(({ value, stretch }) => value < 4 && stretch === Number(value > 2))).toBe(true);
    expect(density.slice(11, 29)).toEqual(times(18, () => 0));
  });

  it('and the what-if follow a column through its terms', async () => {
    const die = dice(5);
    const [x, z] = [times(400, () => 1 + 5 * die.uniform()), times(400, () => die.pick([0, 1]))];
    const y = drawn(
      die,
      x.map((value, i) => Math.log(value) * (1 + z[i]) - 1),
    );
    const { ask, beta } = await fitted({ x, z, y }, { features: ['log(x)', 'x^2', 'x:z'] });
    const p = (value, flag) =>
      logistic(beta[0] + beta[1] * Math.log(value) + beta[2] * value ** 2 + beta[3] * value * flag);
    const effects = await ask('effects');
    expect(effects.columns.map(({ feature }) => feature).sort()).toEqual(['x', 'z']);
    expect(rises(of(effects, 'z'))[1]).toBeCloseTo(mean(x.map((value) => p(value, 1) - p(value, 0))), 5);
    const { start, changed } = await ask('whatIf', { line: 2, changes: [['x', 2.5]] });
    expect(gap([start[1], changed[1]], [p(x[0], z[0]), p(2.5, z[0])])).toBeLessThan(1e-9);
  });

  it('of a polynomial basis pass through the fit of the rows at their points', async () => {
    const { ask, model } = await fitted(mixedTable(8), { features: ['poly(a, 3)'] });
    const effect = of(await ask('effects'), 'a');
    const { a } = mixedTable(8);
    const fits = effect.points.map(({ value }) => model.heldOut[a.indexOf(value)].probabilities[1]);
    expect(
      gap(
        rises(effect),
        fits.map((fit) => fit - fits[0]),
      ),
    ).toBeLessThan(1e-5);
  });

  it('rank only some columns of a wide table, and give any other on request', async () => {
    const die = dice(6);
    const columns = Object.fromEntries(
      times(130, (j) => [`x${j}`, times(30, (i) => die.normal() + (j ? 0 : 4 * (i % 2)))]),
    );
    const { ask } = await fitted({ ...columns, y: times(30, (i) => i % 2) }, { models: ['bayes'] });
    const all = await ask('effects');
    expect([all.columns.length, all.untried, all.columns[0].feature]).toEqual([100, 30, 'x0']);
    const feature = Object.keys(columns).find((name) => !of(all, name));
    expect((await ask('effects', { feature })).columns).toMatchObject([{ feature }]);
  });
});

describe('a derived feature', () => {
  const die = dice(9);
  const [x, z] = [times(300, () => die.pick([1, 2, 3, 4])), times(300, () => 1 + die.uniform())];
  const y = drawn(
    die,
    x.map((value, i) => (value - 2.5) ** 2 - z[i]),
  );
  const derive = { square: 'x^2', ratio: 'square / z', inverse: '1 / z' };
  const settings = { derive, features: ['x', 'ratio', 'inverse'] };
  const logit = (beta, value, own) => beta[0] + beta[1] * value + (beta[2] * value ** 2) / own + beta[3] / own;

  it('follows its source through a chain in the what-if, unless no source is a feature', async () => {
    const { ask, beta } = await fitted({ x, z, y }, settings);
    const { fields } = await ask('startingRow');
    expect(fields.filter(({ formula }) => formula)).toMatchObject([{ name: 'ratio', formula: 'square / z' }]);
    const { start, changed, derived } = await ask('whatIf', {
      line: 4,
      changes: [
        ['x', 2.5],
        ['ratio', 99],
      ],
    });
    expect(derived).toEqual([['ratio', 6.25 / z[2]]]);
    expect(
      gap(
        [start[1], changed[1]],
        [x[2], 2.5].map((value) => logistic(logit(beta, value, z[2]))),
      ),
    ).toBeLessThan(1e-9);
    const alone = await ask('whatIf', { line: 4, changes: [['inverse', 1 / z[2] + 1]] });
    expect(alone.changed[1]).toBeCloseTo(logistic(logit(beta, x[2], z[2]) + beta[3]), 9);
  });

  it('is part of its source’s effect, and has none of its own', async () => {
    const { ask, beta } = await fitted({ x, z, y }, settings);
    const effects = await ask('effects');
    expect([of(effects, 'ratio'), effects.dependent, effects.untried]).toEqual([undefined, ['ratio'], 0]);
    const near = z.filter((_, row) => x[row] <= 2);
    const rise = mean(near.map((own) => logistic(logit(beta, 2, own)) - logistic(logit(beta, 1, own))));
    expect(rises(of(effects, 'x'))[1]).toBeCloseTo(rise, 5);
  });

  it('follows the axis of a slice, with its other sources at their medians', async () => {
    const { ask, beta } = await fitted({ x, z, y }, settings);
    const { x: axis, held, logOdds } = await ask('regions', { x: 'x', slice: true });
    const middle = z.toSorted((a, b) => a - b).slice(149, 151);
    expect(held.map(({ feature }) => feature)).toEqual(['inverse', 'z']);
    const at = (value) =>
      beta[0] + beta[1] * value + (beta[2] * value ** 2) / mean(middle) + beta[3] * mean(middle.map((one) => 1 / one));
    expect(gap([logOdds[1][0], logOdds[1].at(-1)], [at(axis.min), at(axis.max)])).toBeLessThan(1e-4);
  });

  it('that is a category takes its other sources from a row of the test file', async () => {
    const g = times(300, (i) => (i % 3 ? 'p' : 'q'));
    const test = { x: [1, 1, 4, 4], z: [1.5, 9, 1, 2], g: ['q', 'p', 'p', 'q'], y: ['yes', 'no', 'yes', 'no'] };
    saveColumns('later.csv', test);
    const { ask, beta } = await fitted(
      { x, z, g, y },
      {
        derive: { high: 'x > z & g == "p"' },
        features: ['x', 'high'],
        validation: { method: 'file', test: 'later.csv' },
      },
    );
    for (const [line, value, high] of [
      [2, 5, false],
      [3, 5, false],
      [3, 10, true],
    ]) {
      const { changed, derived } = await ask('whatIf', { line, changes: [['x', value]] });
      expect(derived).toEqual([['high', String(high).toUpperCase()]]);
      expect(changed[1]).toBeCloseTo(logistic(beta[0] + beta[1] * value + beta[2] * high), 9);
    }
  });
});

it('starts a what-if among several classes from the middle of the commonest', async () => {
  const x = [1, 2, 3, 4, 5, 10, 11, 12, 20, 21, 22, 23];
  const { ask } = await fitted({ x, y: [...'aaaaabbbcccc'] }, { models: ['lda'] });
  expect(await ask('startingRow')).toMatchObject({ truth: 0, fields: [{ value: 3 }] });
});

it.each(MODEL_NAMES)(
  '%s has effects that cancel over the classes, and a what-if that is its final fit',
  async (name) => {
    const table = mixedTable(7, 90, ['u', 'v', 'w']);
    const { ask, model } = await fitted(table, { models: [name], exclude: ['fold'] });
    const effects = await ask('effects');
    for (const { effects: own } of effects.columns.flatMap(({ points }) => points)) expect(mean(own)).toBeCloseTo(0, 5);
    const { points } = of(effects, 'a');
    expect(points.at(-1).effects[2]).toBeGreaterThan(points[0].effects[2]);

    const other = table.b.indexOf(null);
    const changes = ['a', 'b', 'c'].map((column) => [column, table[column][other]]);
    const { start, changed } = await ask('whatIf', { line: 7, changes });
    expect(
      gap(
        [start, changed],
        [5, other].map((row) => model.heldOut[row].probabilities),
      ),
    ).toBeLessThan(1e-9);
  },
);

it('starts a what-if from a real row near the middle, and knows what the training rows lack', async () => {
  const table = { x: [1, 2, 3, 4, 5, 6, 9], c: [...'qpqpqpp'], y: [...'abbaaba'] };
  const { ask } = await fitted(table);
  const row = await ask('startingRow');
  expect(row).toMatchObject({ line: 5, typical: true, truth: 0 });
  expect(await ask('startingRow', { line: 3 })).toMatchObject({ line: 3, typical: false, truth: 1 });
  expect(await ask('startingRow', { line: 99 })).toEqual(row);
  const [x, c] = ['x', 'c'].map((column) => row.fields.find(({ name }) => name === column));
  expect([9, 9.1, 0, null].map((value) => unseenAs(x, value))).toEqual([undefined, 'range', 'range', 'missing']);
  expect(['p', 'z'].map((value) => unseenAs(c, value))).toEqual([undefined, 'level']);
  const outdated = await ask('whatIf', {
    line: 5,
    changes: [
      ['gone', 1],
      ['x', 'p'],
    ],
  });
  expect(outdated.changed).toEqual(outdated.start);
});
