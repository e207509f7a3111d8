import { describe, expect, it } from 'vitest';
import { analysed, dice, gap, probabilitiesOf, times, TRAINING } from './analysed';

const fitted = (table, settings = {}) => analysed(table, { models: ['bayes'], validation: TRAINING, ...settings });
const ON_TEST = { validation: { method: 'split', column: 'set', test: ['test'] } };
const y = [...'aaaabbbb'];

describe('naive Bayes', () => {
  it('smooths only when a class lacks a level, and says so', async () => {
    const whole = await fitted({ c: [...'pppqpqqq'], y });
    expect(whole.model.fit).toMatchObject({
      laplace: 0,
      categories: [
        {
          probabilities: [
            [3 / 4, 1 / 4],
            [1 / 4, 3 / 4],
          ],
        },
      ],
    });
    expect(whole.note('empty-level')).toBeUndefined();

    const lacking = await fitted({ c: [...'pppppqqq'], y });
    expect(lacking.model.fit).toMatchObject({
      laplace: 1,
      categories: [
        {
          probabilities: [
            [5 / 6, 2 / 6],
            [1 / 6, 4 / 6],
          ],
        },
      ],
    });
    expect(lacking.model.variant).toBe('laplace = 1');
    expect(lacking.note('empty-level')).toContain('lacks a level of c');
  });

  it.each([1, 1e-7, 1e7])(
    "gives a class with no spread the rows' variance over its size, in units of %d",
    async (unit) => {
      const { model, note } = await fitted({ x: [0.1, 0.1, 0.1, 0.1, 1.1, 2.1, 2.1, 3.1].map((x) => x * unit), y });
      // About their mean of 1.1, the squares of all the rows sum to 10. About 2.1, those of b sum to 2.
      const deviations = model.fit.numbers[0].standardDeviations.map((deviation) => deviation / unit);
      expect(gap(deviations, [Math.sqrt(10 / 7 / 4), Math.sqrt(2 / 3)])).toBeLessThan(1e-12);
      expect(note('no-spread')).toContain('no spread of its own in x');
    },
  );

  it("fills a missing number with the training rows' median", async () => {
    const { model } = await fitted({ x: [1.5, 2.5, 3.5, null, 4.5, 5.5, 6.5, 7.5], y });
    expect(model.fit.numbers[0].means).toEqual([(1.5 + 2.5 + 3.5 + 4.5) / 4, 6]);
  });

  it('keeps its odds where every density underflows', async () => {
    // Both classes have variance 1, so the log odds at x are (x + 0.005)² / 2 − (x − 0.005)² / 2 = x / 100.
    const table = {
      x: [-1.005, -0.005, 0.995, -0.995, 0.005, 1.005, 100, -200],
      y: [...'aaabbbba'],
      set: [...times(6, () => 'train'), 'test', 'test'],
    };
    const { model } = await fitted(table, ON_TEST);
    expect(
      gap(
        probabilitiesOf(model).map(([a, b]) => Math.log(b / a)),
        [1, -2],
      ),
    ).toBeLessThan(1e-8);
  });

  it('tells forty classes apart on features whose joint density underflows', async () => {
    const classes = times(200, (i) => i % 40);
    const columns = times(150, (j) => {
      const { normal } = dice(j + 1);
      return [`x${j}`, classes.map((k) => 1e6 * (10 * k + normal()))];
    });
    const { model } = await fitted({ ...Object.fromEntries(columns), y: classes.map((k) => `class ${k}`) });
    expect(model.metrics.accuracy).toBe(1);
  });

  it('names a column that is too large to square', async () => {
    const { model } = await fitted({ x: [1, 3, 2, 5, 4, 7, 6, 9].map((x) => x * 1e200), y }, { features: ['x'] });
    expect(model).toMatchObject({ status: 'failed', error: expect.stringContaining('values of x') });
  });

  it("draws each class's normal over two numbers, with no correlation", async () => {
    const { ask } = await fitted({
      u: [0.5, 1.5, 2.5, 4.5, 6.5, 8.5],
      v: [1.5, 4.5, 7.5, 0.5, 1.5, 2.5],
      y: [...'aaabbb'],
    });
    expect((await ask('regions', { x: 'u', y: 'v' })).densities).toEqual([
      { mean: [1.5, 4.5], covariance: [1, 0, 9] },
      { mean: [6.5, 1.5], covariance: [4, 0, 1] },
    ]);
  });
});
