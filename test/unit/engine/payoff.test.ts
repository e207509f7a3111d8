import { describe, expect, it } from 'vitest';
import { hitsInTop } from '../../../src/core/metrics/top-rows';
import { verdict } from '../../../src/core/report/verdict';
import { thresholdBy } from '../../../src/core/resample/threshold-rule';
import { analysed, times } from './analysed';

/** 100 training rows, where x runs from 1 and most rows past 60 are yes, and then these test rows. */
function split(testX, isYes, settings) {
  const x = [...times(100, (i) => i + 1), ...testX];
  const y = x.map((value, i) => ((i < 100 ? value > 60 !== (value % 10 === 0) : isYes(value)) ? 'yes' : 'no'));
  const part = x.map((_, i) => (i < 100 ? 'train' : 'test'));
  const validation = { method: 'split', where: "part == 'test'" };
  return analysed({ x, y, part }, { models: ['lda'], features: ['x'], positive: 'yes', validation, ...settings });
}

describe('a topShare rule', () => {
  // From the top: 3 rows at 0.8, 4 at 0.4 and 3 at 0.
  const votes = { positives: Float64Array.of(0, 0.4, 0.8, 0.8), negatives: Float64Array.of(0, 0, 0.4, 0.4, 0.4, 0.8) };

  it.each([
    [0.3, 0.6, true],
    [0.01, 0.6, false],
    [0.5, 0.6, false],
    [0.6, 0.2, true],
    [0.99, 0.2, false],
  ])('of %d keeps ties together, and cuts at %d', (topShare, threshold, met) => {
    expect(thresholdBy({ topShare }, votes)).toEqual({ threshold, met });
  });

  it('counts tied rows in proportion', () => {
    expect(hitsInTop(votes, 3)).toEqual({ rows: 3, found: 2, chance: 1.2, tied: 0 });
    expect(hitsInTop(votes, 5)).toEqual({ rows: 5, found: 2.5, chance: 2, tied: 4 });
  });

  const threshold = { topShare: 0.2 };

  it('says what the share holds', async () => {
    // The cut is near 80, so it takes 90 and 95.
    const { report, model } = await split([5, 15, 25, 35, 45, 55, 65, 70, 90, 95], (x) => x > 50, { threshold });
    expect(verdict(report, model)).toBe('The top 20% (2 rows) hold 2 of the 5 yes, where chance gives 1.');
  });

  it('is not tuned on the test rows, and says so when they score higher', async () => {
    const { report, model } = await split([5, 15, 25, 35, 90, 92, 94, 96, 98, 99], (x) => x > 93, { threshold });
    expect(model.top).toEqual({ rows: 6, found: 4, chance: 2.4, byRank: { rows: 2, found: 2, chance: 0.8, tied: 0 } });
    expect(verdict(report, model)).toBe(
      'The top 20% (2 rows) hold 2 of the 4 yes, where chance gives 0.8. ' +
        'The threshold was set beforehand, and picks 60% (6 rows), which hold 4.',
    );
  });

  it('says when ties put the share out of reach', async () => {
    const { report, model } = await split([5, 15, 25, 35, 95, 95, 95, 95, 95, 95], (x) => x > 30, { threshold });
    expect(verdict(report, model)).toMatch(/hold about 2 of the 7 yes.*Rows tie, so the threshold picks 60%/);
  });
});

describe('a cost rule', () => {
  const threshold = { costs: { falsePositive: 2, falseNegative: 3 } };

  // The cut is near 60, so the model acts on the last two rows.
  it.each([
    [
      [5, 90, 95],
      { model: 3, nothing: 9, everyone: 4 },
      /cost 3, against 9 for doing nothing and 4 for acting on everyone\.$/,
    ],
    [[5, 10, 90, 95], { model: 6, nothing: 12, everyone: 2 }, /The model does not beat acting on everyone\.$/],
    [[5, 10], { model: 10, nothing: 6, everyone: 6 }, /The model beats neither\.$/],
  ])('totals the errors when %j are yes', async (yes, cost, words) => {
    const { report, model } = await split([5, 10, 15, 90, 95], (x) => yes.includes(x), { threshold });
    expect(model.cost).toEqual(cost);
    expect(verdict(report, model)).toMatch(words);
  });
});
