import { describe, expect, it } from 'vitest';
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
