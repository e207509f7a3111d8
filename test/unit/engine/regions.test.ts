import { describe, expect, it } from 'vitest';
import { nodeAt, nodeCount, probabilityOf, valueAt } from '../../../src/core/report/regions';
import { analysed, BY_FOLD, dice, gap, mixedTable, probabilitiesOf, times } from './analysed';

const mean = (values) => values.reduce((a, b) => a + b) / values.length;
const nodeOf = ({ x, y }, across, up) => Math.round(nodeAt(y, up)) * nodeCount(x) + Math.round(nodeAt(x, across));

/** Columns of these rows' fields, and a class drawn by each row's log odds. */
function drawnTable(seed, count, rowOf) {
  const draws = dice(seed);
  const rows = times(count, () => rowOf(draws));
  const names = Object.keys(rows[0]).filter((name) => name !== 'logOdds');
  const y = rows.map(({ logOdds }) => (draws.uniform() < probabilityOf(logOdds) ? 'yes' : 'no'));
  return { ...Object.fromEntries(names.map((name) => [name, rows.map((row) => row[name])])), y };
}

describe('a slice', () => {
  it("is the model's own log odds, with the other features held at their median or commonest level", async () => {
    const table = mixedTable(1, 201);
    const c = table.c.map((level, row) => (row < 40 ? 'q' : level));
    const z = times(201, (i) => ((i * 37) % 201) / 8);
    const { model, ask } = await analysed({ ...table, c, z }, { models: ['logistic'], validation: BY_FOLD });
    const { x, y, held, logOdds } = await ask('regions', { x: 'b', y: 'a', slice: true });
    const [intercept, a, b, q, , slope] = model.fit.coefficients.map(({ estimate }) => estimate);
    const rest = intercept + q + slope * 12.5;
    expect(held).toEqual([
      { feature: 'c', value: 'q' },
      { feature: 'z', value: 12.5 },
    ]);
    const corners = [logOdds[1][0], logOdds[1][x.steps - 1], logOdds[1].at(-1)];
    expect(
      gap(corners, [rest + b * x.min + a * y.min, rest + b * x.max + a * y.min, rest + b * x.max + a * y.max]),
    ).toBeLessThan(1e-4);
  });

  it('is the default where the axes are all the features, with LDA’s densities', async () => {
    const { a, b, y } = mixedTable(1, 201);
    const { method, densities } = await (await analysed({ a, b, y }, { models: ['lda'] })).ask('regions');
    expect([method, densities.length]).toEqual(['exact', 2]);
  });
});

describe('what the model says of the rows nearby', () => {
  it('is each cell’s mean held-out probability, over a category and a number of few values', async () => {
    const table = drawnTable(1, 900, ({ pick, normal }) => {
      const [sex, deck, fare] = [pick(['f', 'm']), pick([1, 2, 3]), normal()];
      return { fare, deck, sex, logOdds: 3 * (sex === 'f') - deck + 0.3 * fare };
    });
    const { model, ask } = await analysed(table, { models: ['logistic'] });
    const { x, y, logOdds, support } = await ask('regions');
    expect([x.feature, x.levels, y.feature, y.levels]).toEqual(['sex', ['f', 'm'], 'deck', ['3', '2', '1']]);
    const cells = y.levels.flatMap((deck) =>
      x.levels.map((sex) =>
        probabilitiesOf(model).filter((_, i) => table.sex[i] === sex && `${table.deck[i]}` === deck),
      ),
    );
    expect(support).toEqual(cells.map(({ length }) => length));
    expect(
      gap(
        logOdds[1].map(probabilityOf),
        cells.map((own) => mean(own.map(([, yes]) => yes))),
      ),
    ).toBeLessThan(1e-4);
  });

  it('has months in their own order', async () => {
    const table = drawnTable(7, 300, ({ pick, normal }) => ({
      month: pick(['Jan', 'Feb', 'Apr', 'Dec']),
      a: normal(),
      b: normal(),
      logOdds: 0,
    }));
    const { x } = await (await analysed(table, { models: ['lda'] })).ask('regions', { x: 'month', y: 'a' });
    expect(x.levels).toEqual(['Jan', 'Feb', 'Apr', 'Dec']);
  });

  it('follows the rows where a slice says the opposite', async () => {
    // Dear plans are those with fibre, whose customers leave. At equal service, a higher price goes with staying.
    const table = drawnTable(2, 3000, ({ normal }) => {
      const [fibre, age] = [normal(), normal()];
      const price = fibre + 0.3 * normal();
      return { price, age, fibre, logOdds: 3 * fibre - price };
    });
    const { ask } = await analysed(table, { models: ['logistic'] });
    const rise = async (slice) => {
      const regions = await ask('regions', { x: 'price', y: 'age', slice });
      return regions.logOdds[1][nodeOf(regions, 1, 0)] - regions.logOdds[1][nodeOf(regions, -1, 0)];
    };
    expect(await rise(true)).toBeLessThan(-1);
    expect(await rise(false)).toBeGreaterThan(2);
  });

  it('puts the boundary where the rows cross it, though they thin out there, and has no support past them', async () => {
    const table = drawnTable(3, 8000, ({ normal }) => {
      const [debt, income, noise] = times(3, normal);
      return { debt, income, noise, logOdds: 3 * (debt - 2.2) };
    });
    const regions = await (await analysed(table, { models: ['logistic'] })).ask('regions', { x: 'debt', y: 'income' });
    const { x, y, logOdds, support } = regions;
    const crossing = times(x.steps, (i) => valueAt(x, i)).find((debt) => logOdds[1][nodeOf(regions, debt, 0)] > 0);
    expect(Math.abs(crossing - 2.2)).toBeLessThan(0.2);
    expect(support[nodeOf(regions, x.max, y.max)]).toBeLessThan(0.1);
  });

  it('keeps a crowd of zeros apart from the amounts above it, which get a log scale', async () => {
    const table = drawnTable(4, 3000, ({ normal, uniform }) => {
      const spent = uniform() < 0.7 ? 0 : 100 * Math.exp(1.5 * normal());
      return { spent, buyer: spent ? 'y' : 'n', noise: normal(), logOdds: spent ? 2 : -2 };
    });
    const regions = await (await analysed(table, { models: ['lda'] })).ask('regions', { x: 'spent', y: 'noise' });
    const { ticks, log } = regions.x;
    const shades = ticks.slice(0, 3).map(({ at }) => probabilityOf(regions.logOdds[1][nodeOf(regions, at, 0)]));
    expect([log, ticks[0].label]).toEqual([true, '0']);
    expect(shades[0]).toBeLessThan(0.15);
    expect(Math.min(shades[1], shades[2])).toBeGreaterThan(0.85);
  });
});

describe('the opening axes', () => {
  it('are the pair that explains most, not a strong column and its twin', async () => {
    const table = drawnTable(5, 1500, ({ normal }) => {
      const [noise, weak, strong] = times(3, normal);
      return { noise, weak, strong, twin: strong + 0.4 * normal(), logOdds: 2 * strong + weak };
    });
    const { x, y } = await (await analysed(table, { models: ['lda'] })).ask('regions');
    expect([x.feature, y.feature]).toEqual(['strong', 'weak']);
  });

  it('are the same for every model of a comparison, and find a pair that tells only together', async () => {
    const table = drawnTable(6, 800, ({ normal }) => {
      const [noise, a, other, b] = times(4, normal);
      return { noise, a, other, b, logOdds: 4 * a * b };
    });
    const { ask } = await analysed(table, { models: ['logistic', 'qda'] });
    for (const model of ['logistic', 'qda']) {
      const { x, y } = await ask('regions', { model });
      expect([x.feature, y.feature].sort()).toEqual(['a', 'b']);
    }
  });
});

it('twelve months and missing each have a band, in order, and 14 levels pool three', async () => {
  const months = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');
  const { a, b, y } = mixedTable(1, 260);
  const month = times(260, (i) => months[i % 13] ?? null);
  const letter = times(260, (i) => 'abcdefghijklmn'[Math.floor(i / 2) % 14]);
  const { ask } = await analysed({ a, b, month, letter, y }, { models: ['bayes'] });
  const regions = await ask('regions', { x: 'month', y: 'letter' });
  expect(regions.x.levels).toEqual([...months, '(missing)']);
  expect(regions.y.levels).toEqual([...'abcdefghijk', '(3 others)']);
});
