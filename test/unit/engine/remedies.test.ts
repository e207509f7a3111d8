import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { analysed, dice, gap, mixedTable, probabilitiesOf, times, TRAINING } from './analysed';

const logistic = (table, settings = {}) => analysed(table, { models: ['logistic'], validation: TRAINING, ...settings });
const estimates = (model) => model.fit.coefficients.map(({ estimate }) => estimate);

/** A level, or a count above zero, that only "yes" rows have. */
function withPureRows(rows, cell, other) {
  const { a, y } = mixedTable(1, rows);
  return { a, g: y.map((label, row) => (label === 'yes' && row < 8 ? cell : other)), y };
}

describe('separation', () => {
  const apart = { x: times(40, (i) => i + 0.5), y: times(40, (i) => +(i >= 20)) };

  it('turns to ridge when it is complete', async () => {
    const { model, note } = await logistic(apart, { validation: { method: 'cv' } });
    expect(model.fit.penalty).toBeGreaterThan(0);
    expect(model.fit.coefficients.map(({ p }) => p)).toEqual([null, null]);
    expect(note('separation')).toMatch(/ridge.*all 10 folds/);
  });

  it('gives the plain fit all the same for a penalty of 0, and says what it is worth', async () => {
    const { model, note } = await logistic(apart, { logistic: { penalty: 0 } });
    expect(model.fit.coefficients[1]).toMatchObject({ unbounded: true, stdError: null });
    expect(note('separation')).toContain('unbounded');
  });

  it("offers the plain fit, which gives what R's glm prints, and its warnings", async () => {
    const settings = { response: 'Species', positive: 'versicolor', features: ['Sepal.Length', 'Sepal.Width'] };
    const [header, ...rows] = readFileSync('test/data/iris.csv', 'utf8')
      .trim()
      .split(/\r?\n/)
      .map((line) => line.replaceAll('"', '').split(','));
    const twoSpecies = Object.fromEntries(header.map((name, j) => [name, rows.slice(0, 100).map((row) => row[j])]));
    const fitted = (more) => logistic(twoSpecies, { ...settings, ...more });
    const { fixes } = (await fitted()).report.notes.find(({ code }) => code === 'separation');
    expect(fixes[0].edits).toEqual([{ path: ['logistic', 'penalty'], value: 0 }]);

    // summary(glm(Species ~ Sepal.Length + Sepal.Width, binomial, iris[1:100, ]))
    const { model, note } = await fitted({ logistic: { penalty: 0 } });
    expect(gap(estimates(model), [-360.6, 131.8, -110.1])).toBeLessThan(0.05);
    const ratios = model.fit.coefficients.map(({ asGlm }, j) => asGlm.stdError / [195972.9, 64577.0, 55361.5][j]);
    expect(gap(ratios, [1, 1, 1])).toBeLessThan(1e-3);
    expect(note('glm-warning')).toMatch(/did not converge.*numerically 0 or 1/);
  });

  it('offers no plain fit where a fold has too few rows for one', async () => {
    const columns = Object.fromEntries(times(11, (j) => [`x${j}`, times(12, dice(j).normal)]));
    const { report } = await logistic({ ...columns, y: times(12, (i) => i % 2) }, { validation: { method: 'cv' } });
    expect(report.notes.find(({ code }) => code === 'separation').fixes).toBeUndefined();
  });

  it.each([
    ['a level', 'rare', 'common'],
    ['a number', 2.5, 0],
  ])('keeps the other estimates when %s runs off: they are those of the other rows', async (_, cell, other) => {
    const table = withPureRows(200, cell, other);
    const { model } = await logistic(table);
    const rest = (cells) => cells.filter((_cell, row) => table.g[row] === other);
    const without = await logistic({ a: rest(table.a), y: rest(table.y) });
    expect(model.fit.coefficients.map(({ unbounded }) => Boolean(unbounded))).toEqual([false, false, true]);
    expect(gap(estimates(model).slice(0, 2), estimates(without.model))).toBeLessThan(1e-5);
    expect(model.fit.coefficients[1].stdError).toBeCloseTo(without.model.fit.coefficients[1].stdError, 5);
  });

  it('turns to ridge for such a level when the rarer class has under ten rows a term', async () => {
    const { model, note } = await logistic(withPureRows(36, 'rare', 'common'));
    expect(model.fit.penalty).toBeGreaterThan(0);
    expect(note('separation')).toContain('g=rare');
  });

  it('is found on a small table too', async () => {
    const { model, note } = await logistic({ x: [0, 0, 0, 0, 0, 0, 1, 1], y: [0, 1, 0, 1, 1, 0, 1, 1] });
    expect(model.fit.penalty).toBeGreaterThan(0);
    expect(note('separation')).toContain('certain from x');
  });

  it.each([
    ['A', 'g=A'],
    ['z', 'g=z'],
  ])("keeps R's fit of a lone category whose level %s has one class, and names that level", async (pure, named) => {
    const { g, y } = withPureRows(200, pure, 'm');
    const { model, note } = await logistic({ g, y });
    expect(model.fit.penalty).toBe(0);
    expect(note('separation')).toContain(`certain from ${named},`);
    expect(probabilitiesOf(model)[0][1]).toBeCloseTo(96 / 196, 6);
  });

  it('does not take one far outlier for it', async () => {
    const { a, y } = mixedTable(2, 200);
    const { model, note } = await logistic({ a: [...a, 87654321], y: [...y, 'yes'] });
    expect(note('separation')).toBeUndefined();
    expect(gap(estimates(model), estimates((await logistic({ a, y })).model))).toBeLessThan(1e-6);
  });
});

describe('terms', () => {
  it('drops the later of two aliased terms, and no prediction changes', async () => {
    const { a, c, y } = mixedTable(1);
    const settings = { models: ['logistic', 'lda', 'qda'], validation: TRAINING };
    const { report, note } = await analysed(
      { a, c, twice: a.map((value, row) => 2 * value + +(c[row] === 'q')), y },
      settings,
    );
    const plain = await analysed({ a, c, y }, settings);
    expect(note('aliased')).toMatch(/^twice left the fit/);
    expect(gap(report.models.map(probabilitiesOf), plain.report.models.map(probabilitiesOf))).toBeLessThan(1e-9);
  });

  it('names strongly collinear features', async () => {
    const { a, y } = mixedTable(1);
    const { normal } = dice(9);
    expect((await logistic({ a, near: a.map((value) => value + normal() / 50), y })).note('collinear')).toMatch(/near/);
  });

  it('keeps 50 levels, the last for the rarest', async () => {
    const level = times(1220, (i) => (i < 1000 ? `k${100 + ((i >> 1) % 49)}` : `r${(i >> 1) % 11}`));
    const settings = { models: ['lda'], validation: { method: 'cv' } };
    const { model, note } = await analysed({ level, y: times(1220, (i) => i % 2) }, settings);
    expect(model.fit.terms).toEqual([...times(48, (i) => `level=k${101 + i}`), 'level=(other)']);
    expect(note('lumped')).toContain('11 of level');
  });

  it('scores an unseen level as the commonest', async () => {
    const table = { c: [...'ppppppqqqq', 'z', 'p'], set: times(12, (i) => +(i > 9)), y: [...'aaaabbabbb', 'a', 'b'] };
    const { model, note } = await logistic(table, { validation: { method: 'split', column: 'set', test: [1] } });
    expect(
      gap(
        probabilitiesOf(model),
        times(2, () => [4 / 6, 2 / 6]),
      ),
    ).toBeLessThan(1e-9);
    expect(note('unseen-level')).toContain('c=z');
  });

  it('cuts a level that is a paragraph in every note', async () => {
    const paragraph = 'and so on '.repeat(50);
    const { a, g, y } = withPureRows(200, `Pure ${paragraph}`, 'common');
    const { report } = await analysed({ a, g: g.with(20, `Lone ${paragraph}`), y }, { categorical: ['g'] });
    expect(report.notes.map(({ code }) => code)).toEqual(expect.arrayContaining(['unseen-level', 'separation']));
    expect(report.notes.filter(({ message }) => message.includes('and so on '.repeat(7)))).toEqual([]);
  });
});

describe('with more terms than rows', () => {
  const wide = {
    ...Object.fromEntries(times(30, (j) => [`x${j}`, times(14, dice(j).normal)])),
    y: times(14, (i) => i % 2),
  };
  const columns = Object.values(wide).slice(0, 30);
  const variance = (cells) => cells.reduce((total, x) => total + (x - cells.reduce((a, b) => a + b) / 14) ** 2, 0) / 13;

  it('ridge zeroes the penalised gradient in the terms themselves', async () => {
    const { model } = await logistic(wide, { logistic: { penalty: 3 } });
    const residuals = probabilitiesOf(model).map(([, p], row) => wide.y[row] - p);
    const pulls = columns.map((cells) => cells.reduce((total, x, row) => total + x * residuals[row], 0));
    expect(
      gap(
        pulls,
        columns.map((cells, j) => 3 * variance(cells) * estimates(model)[j + 1]),
      ),
    ).toBeLessThan(1e-8);
  });

  it("QDA's posteriors are those of the covariances that it reports", async () => {
    const { Matrix, solve } = await import('ml-matrix');
    const { model } = await analysed(
      { ...wide, set: times(14, (i) => +(i > 9)) },
      {
        models: ['qda'],
        qda: { regularization: 0.99 },
        validation: { method: 'split', column: 'set', test: [1] },
      },
    );
    const { means, covariances, logDeterminants } = model.fit;
    const score = (row, k) => {
      const x = Matrix.columnVector(columns.map((cells, j) => cells[row] - means[k][j]));
      return -(x.dot(solve(covariances[k], x)) + logDeterminants[k]) / 2;
    };
    const logOdds = probabilitiesOf(model).map(([no, yes]) => Math.log(yes / no));
    expect(
      gap(
        logOdds,
        times(4, (i) => score(10 + i, 1) - score(10 + i, 0)),
      ),
    ).toBeLessThan(1e-6);
  });
});

describe('a singular covariance', () => {
  const { a, y } = mixedTable(1, 60);
  const flat = { a, depth: y.map((label, row) => (label === 'yes' ? 18 : row / 7)), y };

  it('is regularised, with its cause', async () => {
    const { model, note } = await analysed(flat, { models: ['qda'] });
    expect([0.1, 0.5, 0.9, 0.99]).toContain(model.fit.regularization);
    expect(note('regularized')).toContain('depth is 18 in all 30 training rows of "yes"');
  });

  it('fails that model alone at a regularization of 0', async () => {
    const { report } = await analysed(flat, { models: ['qda', 'lda'], qda: { regularization: 0 } });
    expect(report.models).toMatchObject([
      { status: 'failed', error: expect.stringContaining('depth is 18') },
      { status: 'ok' },
    ]);
  });
});

describe('limits', () => {
  it('fails a model past 4 GB alone, before the memory is spent', async () => {
    const rows = 700;
    const table = {
      ...Object.fromEntries(times(140, (j) => [`x${j}`, times(rows, dice(j).normal)])),
      y: times(rows, (i) => `c${i % 100}`),
    };
    const { report } = await analysed(table, { models: ['logistic', 'lda'], validation: TRAINING });
    expect(report.models).toMatchObject([
      { status: 'failed', error: expect.stringContaining('4 GB') },
      { status: 'ok' },
    ]);
  });

  it('says when k is more than the rows, or the rows are few for the terms', async () => {
    const { report, note } = await analysed(mixedTable(1, 30), { knn: { k: 40 }, validation: TRAINING });
    expect(report.models[3].error).toContain('knn.k is 40, but there are only 30 training rows');
    expect(note('few-rows')).toMatch(/only 15 rows/);
  });
});
