import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import { describe, expect, it } from 'vitest';
import { fitText } from '../../../src/cli/report-text';
import { Terminal } from '../../../src/cli/terminal';
import { cholesky, inverse, symmetricRows } from '../../../src/core/math/cholesky';
import { median } from '../../../src/core/math/quantiles';
import { summarise } from '../../../src/core/models/logistic/summary';
import { analysed, dice, gap, probabilitiesOf, times, TRAINING } from './analysed';

const mean = (values) => values.reduce((a, b) => a + b) / values.length;

describe('a wide fit is the fit on all the terms', () => {
  // More terms than one band of the row space. The fourth row repeats the second, and the last three are held out.
  const [rows, terms, r] = [15, 250, 0.5];
  const columns = times(terms, (j) =>
    times(rows, dice(j).normal).map((x, i, all) => (1 + (j % 7)) * (i === 3 ? all[1] : x) + j),
  );
  const table = {
    ...Object.fromEntries(columns.map((cells, j) => [`x${j}`, cells])),
    set: times(rows, (i) => (i < 12 ? 'train' : 'test')),
    y: times(rows, (i) => i % 2),
  };
  const rowOf = (i) => columns.map((cells) => cells[i]);
  const byClass = [0, 1].map((k) => new Matrix(times(6, (i) => rowOf(2 * i + k))));
  const means = byClass.map((own) => own.mean('column'));
  const own = byClass.map((x) => x.clone().center('column')).map((x) => x.transpose().mmul(x).div(5));
  const pooled = Matrix.add(own[0], own[1]).div(2);
  const target = Matrix.mul(pooled, 0.9).add(Matrix.diag(new Matrix(times(12, rowOf)).variance('column')).mul(0.1));
  const factorOf = (covariance) => new CholeskyDecomposition(Matrix.mul(covariance, 1 - r).add(Matrix.mul(target, r)));
  const logDeterminant = (factor) => 2 * terms * mean(factor.lowerTriangularMatrix.diag().map(Math.log));
  const solved = (factor, a, b) => {
    const difference = Matrix.columnVector(a.map((value, j) => value - b[j]));
    const direction = factor.solve(difference);
    return { direction, distance: difference.dot(direction) };
  };
  const logOdds = (factors) =>
    [12, 13, 14].map((i) => {
      const [a, b] = factors.map((factor, k) => solved(factor, rowOf(i), means[k]).distance + logDeterminant(factor));
      return (a - b) / 2;
    });
  const fitted = async (name) => {
    const validation = { method: 'split', column: 'set', test: ['test'] };
    const { model } = await analysed(table, { models: [name], [name]: { regularization: r }, validation });
    return { fit: model.fit, odds: probabilitiesOf(model).map(([p, q]) => Math.log(q / p)) };
  };

  it('LDA, with its discriminant', async () => {
    const { fit, odds } = await fitted('lda');
    const factor = factorOf(pooled);
    const { direction, distance } = solved(factor, means[1], means[0]);
    expect(gap(fit.scaling, direction.div(Math.sqrt(distance)).to2DArray())).toBeLessThan(1e-9);
    expect(gap(odds, logOdds([factor, factor]))).toBeLessThan(1e-7);
  });

  it('QDA, with its determinants', async () => {
    const { fit, odds } = await fitted('qda');
    const factors = own.map(factorOf);
    expect(gap(fit.logDeterminants, factors.map(logDeterminant))).toBeLessThan(1e-7);
    expect(gap(odds, logOdds(factors))).toBeLessThan(1e-7);
  });
});

describe('2,100 columns of 20 rows', () => {
  const y = times(20, (i) => i % 2);
  const table = Object.fromEntries(times(2100, (j) => [`x${j}`, times(20, dice(j).normal)]));
  table.x2050 = table.x2050.map((x, i) => x + 6 * y[i]);

  it('the terminal shows the most informative terms, and counts the rest', async () => {
    const { report, model } = await analysed({ ...table, y }, { models: ['logistic'], validation: TRAINING });
    const block = fitText(report, new Terminal({})).find((text) => text.startsWith('Coefficients'));
    const names = block.match(/^ {2}(x\d+|\(Intercept\))/gm).map((name) => name.trim());
    expect([names.length, ...names.slice(0, 2)]).toEqual([21, '(Intercept)', 'x2050']);
    expect(block.replace(/\s+/g, ' ')).toContain('The other 2,080 are left out: --json gives them all.');
    expect(model.fit.coefficients).toHaveLength(2101);
  });

  it('a slice, which is scored in parts, is one plane', async () => {
    const { ask } = await analysed({ ...table, y }, { models: ['logistic'], validation: TRAINING });
    const [, odds] = (await ask('regions', { x: 'x2050', y: 'x7', slice: true })).logOdds;
    const side = Math.sqrt(odds.length);
    const plane = odds.map((_, node) => odds[node % side] + odds[node - (node % side)] - odds[0]);
    expect(odds[side - 1] - odds[0]).toBeGreaterThan(0.01);
    expect(gap(odds, plane)).toBeLessThan(3e-4);
  });
});

it('a ridge fit of more terms than a call takes arguments is summarised', () => {
  const size = 150_000;
  const coding = { type: 'numeric', name: 'x', fill: 0, origin: 2 };
  const terms = { codings: [coding], list: Array(size).fill({ feature: 0, level: -1 }) };
  const selection = { terms, byClass: [], total: { count: 3, squares: new Float64Array(size) } };
  const beta = new Float64Array(2 * (size + 1)).fill(1);
  const fit = { selection, beta, outcomes: [1, 2], deviance: 0, tuned: { penalty: 1 } };
  const { summary } = summarise(fit, { classes: ['a', 'b', 'c'] }, false, () => {});
  expect(summary.coefficients[0].estimate).toBe(1 - 2 * size);
});

it.each([64, 67, 70])('a matrix of %i columns, one of them aliased, is factored and inverted', (size) => {
  const x = new Matrix(times(90, (i) => times(size, dice(i).normal)));
  x.setColumn(21, x.getColumnVector(3).add(x.getColumnVector(20)));
  const scatter = x.transpose().mmul(x);
  const factor = cholesky(Float64Array.from(scatter.to1DArray()), size, () => {});
  expect(factor.dependent).toEqual([21]);
  const kept = times(size, (j) => j).filter((j) => j !== 21);
  const found = new Matrix(
    symmetricRows(
      inverse(factor, () => {}),
      size,
    ),
  );
  const product = found.selection(kept, kept).mmul(scatter.selection(kept, kept));
  expect(gap(product.to2DArray(), Matrix.eye(size - 1).to2DArray())).toBeLessThan(1e-8);
});

it('a short median is the middle of the sorted cells, with ties and gaps', () => {
  const { pick } = dice(1);
  for (let length = 1; length < 60; length++) {
    const values = Float64Array.from(times(length, (i) => pick([i, -i, 2, 2, 0.5, i && NaN])));
    const sorted = values.filter((value) => !Number.isNaN(value)).sort();
    const middle = (sorted[sorted.length >> 1] + sorted[(sorted.length - 1) >> 1]) / 2;
    expect(median(values, Int32Array.from(times(length, (i) => i)))).toBeCloseTo(middle, 12);
  }
});
