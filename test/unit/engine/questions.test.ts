import { describe, expect, it } from 'vitest';
import { analysed, BY_FOLD, dice, gap, mixedTable, probabilitiesOf, times, TRAINING } from './analysed';

const table = mixedTable(1, 201);

describe('regions', () => {
  it("are the model's own log odds, with the other features held at their median or commonest level", async () => {
    const c = table.c.map((level, row) => (row < 40 ? 'q' : level));
    const z = times(201, (i) => ((i * 37) % 201) / 8);
    const { model, ask } = await analysed({ ...table, c, z }, { models: ['logistic'], validation: BY_FOLD });
    const { x, y, held, logOdds } = await ask('regions', { x: 'b', y: 'a' });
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

  it('let the other numbers follow the axes where their medians would be far from every row', async () => {
    const { ask } = await analysed('wdbc.csv', { response: 'diagnosis', models: ['qda'] });
    const { x, y, following, agreement, logOdds, points } = await ask('regions');
    const node = ({ min, max, steps }, value) => Math.round(((value - min) / (max - min)) * (steps - 1));
    const agreeing = points.rows.filter((row) => logOdds[row.predicted][node(y, row.y) * x.steps + node(x, row.x)] > 0);
    expect(following).toBe(28);
    expect(agreement).toBeCloseTo(agreeing.length / points.rows.length, 1);
    expect(agreeing.length / points.rows.length).toBeGreaterThan(0.75);
  });

  it('start on the features that matter most', async () => {
    const { normal } = dice(4);
    const noisy = {
      n1: times(201, normal),
      weak: table.y.map((label) => normal() + +(label === 'yes')),
      n2: times(201, normal),
    };
    const { ask } = await analysed(
      { ...noisy, strong: table.y.map((label) => normal() + 2 * +(label === 'yes')), y: table.y },
      { models: ['lda'] },
    );
    const { x, y, densities } = await ask('regions');
    expect([x.feature, y.feature, densities.length]).toEqual(['strong', 'weak', 2]);
  });
});

describe('a feature that the fit drops as aliased', () => {
  it('is not an axis', async () => {
    const grade = times(201, (i) => (i % 12) + 4 * (i % 2));
    const made = { name: grade.map((one) => `g${one}`), grade, a: table.a, b: table.b, y: table.y };
    const { x, y } = await (await analysed(made, { models: ['lda'] })).ask('regions');
    expect([x.feature, y.feature]).toEqual(['a', 'b']);
  });
});

describe('the rows of a cell', () => {
  it('come most confident first, with their lines', async () => {
    const { model, ask } = await analysed(table, { models: ['lda'], validation: BY_FOLD });
    const missed = probabilitiesOf(model)
      .map(([, probability], row) => ({ probability, line: row + 2 }))
      .filter(({ probability, line }) => probability <= 0.3 && table.y[line - 2] === 'yes')
      .sort((a, b) => a.probability - b.probability);
    const { rows, total } = await ask('cellRows', { truth: 1, predicted: 0, threshold: 0.3, limit: 3 });
    expect(total).toBe(missed.length);
    expect(rows).toMatchObject(missed.slice(0, 3));
  });
});

describe('importance', () => {
  it('is measured on held-out rows, so a memorised noise column has none', async () => {
    const { normal } = dice(2);
    const made = {
      noise: times(400, normal),
      signal: times(400, (i) => normal() + 3 * (i % 2)),
      y: times(400, (i) => i % 2),
    };
    const [first, second] = (await (await analysed(made, { models: ['knn'], knn: { k: 1 } })).ask('importance'))
      .columns;
    expect(first.feature).toBe('signal');
    expect(first.low).toBeGreaterThan(0.25);
    expect(second.low).toBeLessThan(0);
  });

  it('tries the 100 most telling columns of a wide table, and counts the rest', async () => {
    const noise = Object.fromEntries(times(129, (j) => [`n${j}`, times(40, dice(j).normal)]));
    const made = { ...noise, signal: times(40, (i) => i / 80 + (i % 2)), y: times(40, (i) => i % 2) };
    const { columns, untried } = await (await analysed(made, { models: ['logistic'] })).ask('importance');
    expect([columns.length, untried, columns[0].feature]).toEqual([100, 30, 'signal']);
  });
});

describe("KNN's curve", () => {
  it('has the errors of leaving one out and of training, and auto takes its least Brier score', async () => {
    const tied = { a: table.a.map((a) => Math.round(4 * a) / 4), c: table.c, y: table.y };
    const fit = async (k, validation) => analysed(tied, { models: ['knn'], knn: { k, scale: false }, validation });
    const curve = await (await fit('auto', TRAINING)).ask('neighbourCurve');
    expect(curve.heldOutBrier[curve.k.indexOf(curve.chosen)]).toBe(Math.min(...curve.heldOutBrier));
    for (const k of [1, 9, 101]) {
      const { metrics, trainingError } = (await fit(k, { method: 'loo' })).model;
      const at = curve.k.indexOf(k);
      const found = [curve.heldOutError[at], curve.heldOutBrier[at], curve.trainingError[at]];
      expect(gap(found, [metrics.error_rate, metrics.brier_class, trainingError])).toBeLessThan(1e-12);
    }
  });
});

describe("LDA's projection", () => {
  it("is predict.lda's", async () => {
    const { ask } = await analysed('iris.csv', { response: 'Species', models: ['lda'], validation: TRAINING });
    const [first] = (await ask('projection')).points.rows;
    expect(gap([Math.abs(first.x), Math.abs(first.y)], [8.0618, 0.30042])).toBeLessThan(1e-4);
  });
});
