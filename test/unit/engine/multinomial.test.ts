import { describe, expect, it } from 'vitest';
import { analysed, dice, gap, probabilitiesOf, times, TRAINING } from './analysed';

const logistic = (table, settings = {}) => analysed(table, { models: ['logistic'], validation: TRAINING, ...settings });
const total = (values) => values.reduce((a, b) => a + b, 0);
const variance = (cells, mean = total(cells) / cells.length) =>
  total(cells.map((x) => (x - mean) ** 2)) / (cells.length - 1);

/** Overlapping classes c10, c11 and so on. `shift` moves a class along the first feature. */
function classTable(rows, features, classes, shift = (_k) => 0) {
  const { normal } = dice(classes);
  const means = times(classes, (k) => times(features, (j) => normal() / 4 + (j === 0 ? shift(k) : 0)));
  const columns = times(features, (j) => [`x${j}`, times(rows, (i) => means[i % classes][j] + normal())]);
  return { ...Object.fromEntries(columns), y: times(rows, (i) => `c${10 + (i % classes)}`) };
}

/** Xᵀ (y − p) for each class, the intercept first. */
function scoreEquations({ y, ...features }, model) {
  const probabilities = probabilitiesOf(model);
  const columns = [y.map(() => 1), ...Object.values(features)];
  return probabilities[0].map((_, k) =>
    columns.map((cells) => total(cells.map((x, i) => x * (+(y[i] === `c${10 + k}`) - probabilities[i][k])))),
  );
}

describe('ridge with several classes', () => {
  it.each([3, 4, 11])('zeroes the penalised gradient of each of %i', async (classes) => {
    const table = classTable(300, 3, classes);
    table.x1 = table.x1.map((x, i) => 100 * (x + 5 * table.x0[i]));
    const { model } = await logistic(table, { logistic: { penalty: 2 } });
    const estimates = [0, 0, 0, 0, ...model.fit.coefficients.map(({ estimate }) => estimate)];
    const centred = (k, j) => estimates[4 * k + j] - total(times(classes, (c) => estimates[4 * c + j])) / classes;
    const pulls = times(classes, (k) => [0, ...times(3, (j) => 2 * variance(table[`x${j}`]) * centred(k, j + 1))]);
    expect(gap(scoreEquations(table, model), pulls)).toBeLessThan(1e-5);
  });

  it.each([
    ['level', 'rare', 'common', 'g=rare'],
    ['number', 2.5, 0, 'g'],
  ])('is used when a %s rules out a class', async (_, cell, other, named) => {
    const table = classTable(90, 1, 3);
    const { model, note } = await logistic({ g: times(90, (i) => (i < 30 && i % 3 ? cell : other)), ...table });
    expect(model.fit.penalty).toBeGreaterThan(0);
    expect(note('separation')).toContain(`ruled out for some rows by ${named},`);
  });
});

describe('with hundreds of coefficients', () => {
  it('the plain fit solves the score equations, and has standard errors', async () => {
    const table = classTable(720, 18, 12);
    const { model } = await logistic(table);
    expect(Math.max(...scoreEquations(table, model).flat().map(Math.abs))).toBeLessThan(1e-6);
    expect(model.fit.coefficients.filter(({ stdError }) => stdError > 0)).toHaveLength(11 * 19);
  });

  it.each([
    ['one class', (k) => 12 * +(k === 5)],
    ['half the classes', (k) => 12 * (k % 2)],
  ])('the separation of %s is found', async (_, shift) => {
    const { model, note } = await logistic(classTable(720, 18, 12, shift));
    expect(model.fit.penalty).toBeGreaterThan(0);
    expect(note('separation')).toContain('unbounded');
  });

  it('one far outlier is not taken for separation', async () => {
    const table = classTable(720, 18, 12, (k) => +(k === 0));
    const { model } = await logistic({ ...table, x0: table.x0.with(0, 87654321) });
    expect(model.fit.penalty).toBe(0);
  });
});

describe('on so many rows that threads share the passes', () => {
  const rows = 208_000;
  const x = times(rows, (i) => i % 2);
  const y = times(rows, (i) => +((i >> 1) % 13 < (i % 2 ? 9 : 3)));

  it("a two-by-two table gives its log odds ratio, with Woolf's standard error", async () => {
    const { model } = await logistic({ x, y });
    const { estimate, stdError } = model.fit.coefficients[1];
    expect(estimate).toBeCloseTo(Math.log(9 / 4 / (3 / 10)), 10);
    expect(stdError).toBeCloseTo(Math.sqrt((1 / 9 + 1 / 4 + 1 / 3 + 1 / 10) / 8000), 8);
  });
});
