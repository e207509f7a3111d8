import { describe, expect, it } from 'vitest';
import { mean, sum } from '../../../src/core/math/vector';
import { explainer } from '../../../src/core/reasons/explainer';
import { analysed, dice, times, TRAINING } from './analysed';
import { finalOf } from './fitted';

/** One category, with so few rows of each class in a level that they often tie; and each row's first commonest class. */
function smallCounts(seed, least) {
  const { pick } = dice(seed);
  const classes = pick([3, 4]);
  const counts = times(pick([3, 5, 8]), () => times(classes, () => least + pick([0, 2, 3, 3])));
  const rows = counts.flatMap((own, level) => own.flatMap((count, k) => times(count, () => ({ level, k }))));
  return {
    table: { g: rows.map(({ level }) => 'pqrstuvw'[level]), y: rows.map(({ k }) => 'abcd'[k]) },
    classes,
    rows: rows.map(({ level, k }) => ({ k, first: counts[level].indexOf(Math.max(...counts[level])) })),
  };
}

// Unsmoothed, both models give a level its own shares of the classes.
const PLAIN = { validation: TRAINING, logistic: { penalty: 0 }, bayes: { laplace: 0 } };

describe.each([
  ['logistic', 1],
  ['logistic', 0],
  ['bayes', 1],
  ['bayes', 0],
])('a tie among three or more classes in %s, with %i or more rows of each in a level', (name, least) => {
  const tables = times(20, (seed) => smallCounts(seed, least));

  it('goes to the first class', async () => {
    for (const { table, classes, rows } of tables) {
      const { model } = await analysed(table, { ...PLAIN, models: [name] });
      const count = (truth, predicted) => rows.filter(({ k, first }) => k === truth && first === predicted).length;
      expect(model.confusion).toEqual(times(classes, (truth) => times(classes, (given) => count(truth, given))));
    }
  });

  it('has reasons that speak for that class', async () => {
    for (const { table, rows } of tables) {
      const { model, plan } = await finalOf(name, table, PLAIN);
      const breakdowns = explainer(model, plan.features)(plan.rows, () => {});
      expect(breakdowns.map(({ towards }) => towards)).toEqual(rows.map(({ first }) => first));
    }
  });
});

/** Hand and Till's AUC of the `test` counts, [level][class], when each level is scored by its `train` shares. */
function aucByCounting(train, test) {
  const classes = [...train[0].keys()];
  const rowsOf = (k) => sum(test.map((own) => own[k]));
  const lead = (k, i, j) => Math.sign(train[i][k] * sum(train[j]) - train[j][k] * sum(train[i]));
  const wins = (a, b) => sum(test.flatMap((p, i) => test.map((q, j) => (p[a] * q[b] * (1 + lead(a, i, j))) / 2)));
  return mean(classes.flatMap((a) => classes.filter((b) => b !== a).map((b) => wins(a, b) / rowsOf(a) / rowsOf(b))));
}

it.each([
  ['logistic', 2],
  ['logistic', 3],
  ['bayes', 2],
  ['bayes', 3],
])('levels with equal shares tie in the AUC of %s, with %i classes', async (name, classes) => {
  for (let seed = 0; seed < 20; seed++) {
    const { pick } = dice(seed);
    const train = times(7, (level) => times(classes, () => (1 + (level % 3)) * pick([1, 2, 3])));
    const test = times(7, () => times(classes, () => pick([1, 2, 5])));
    const rows = [train, test].flatMap((counts, part) =>
      counts.flatMap((own, level) => own.flatMap((count, k) => times(count, () => ['pqrstuv'[level], 'abc'[k], part]))),
    );
    const [g, y, part] = times(3, (j) => rows.map((row) => row[j]));
    const validation = { method: 'split', column: 'part', test: [1] };
    const { model } = await analysed({ g, y, part }, { ...PLAIN, models: [name], validation });
    expect(model.metrics.roc_auc).toBeCloseTo(aucByCounting(train, test), 12);
  }
});

describe.each(['logistic', 'bayes'])('in %s, a level whose share is the threshold', (name) => {
  // Level i has 20 × size rows, and (i + 1) / 20 of them are "yes".
  const sizeOf = (level) => 1 + (level % 3);
  const rows = times(19, (level) =>
    times(20 * sizeOf(level), (i) => ({ level, isYes: i < (level + 1) * sizeOf(level) })),
  ).flat();
  const table = { g: rows.map(({ level }) => `level ${level}`), y: rows.map(({ isYes }) => (isYes ? 'yes' : 'no')) };

  it('is not above it', async () => {
    for (let at = 0; at < 19; at++) {
      const { model } = await analysed(table, { ...PLAIN, models: [name], positive: 'yes', threshold: (at + 1) / 20 });
      expect(model.confusion[0][1] + model.confusion[1][1]).toBe(rows.filter(({ level }) => level > at).length);
    }
  });
});
