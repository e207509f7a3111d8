import { describe, expect, it } from 'vitest';
import { newcombe } from '../../../src/core/metrics/auc-interval';
import { wilson } from '../../../src/core/metrics/intervals';
import { delongError } from '../../../src/core/metrics/placements';
import { analysed, dice, times } from './analysed';

/** The share of seeded tables on which `holds`. */
async function shareOf(tables, holds) {
  let count = 0;
  for (let seed = 1; seed <= tables; seed++) count += +(await holds(dice(seed)));
  return count / tables;
}

/** Normal classes this far apart have an AUC of Φ(d / √2) = 0.94. */
const APART = 1.5547736 * Math.SQRT2;

async function covers(table, truth, settings = {}) {
  const [low, high] = (await analysed(table, { models: ['lda'], ...settings })).model.intervals.roc_auc;
  return low <= truth && truth <= high;
}

describe("AUC's interval", () => {
  it.each([30, 12])('covers a true 0.94 on 60 rows, of which %d are positive', async (positives) => {
    const y = times(60, (i) => +(i < positives));
    const share = await shareOf(200, ({ normal }) => covers({ x: y.map((k) => APART * k + normal()), y }, 0.94));
    expect(share).toBeGreaterThanOrEqual(0.92);
  });

  it('covers it for three classes', async () => {
    // Each class lies on an axis of its own. In R, the true posteriors of 300,000 rows a class have an AUC of 0.921.
    const y = times(60, (i) => i % 3);
    const share = await shareOf(100, ({ normal }) => {
      const axis = (j) => [`x${j}`, y.map((k) => (k === j ? APART / Math.SQRT2 : 0) + normal())];
      return covers({ ...Object.fromEntries(times(3, axis)), y }, 0.921);
    });
    expect(share).toBeGreaterThanOrEqual(0.92);
  });

  it.each(['cv', 'holdout'])('covers it under %s for 60 patients with five like visits each', async (method) => {
    const share = await shareOf(100, ({ normal }) => {
      const own = times(60, (i) => APART * (i % 2) + 0.99 * normal());
      const patient_id = times(300, (i) => i % 60);
      const x = patient_id.map((id) => own[id] + Math.sqrt(1 - 0.99 ** 2) * normal());
      return covers({ patient_id, x, y: patient_id.map((id) => id % 2) }, 0.94, { validation: { method } });
    });
    expect(share).toBeGreaterThanOrEqual(0.92);
  });

  it("is Wilson's for one row of each class, where an AUC is a single trial", () => {
    expect(newcombe(1, [1, 1])[0]).toBeCloseTo(wilson(1, 1)[0], 12);
    expect(newcombe(1, [20, 20])[1]).toBe(1);
  });

  it('is no shorter when every row is copied within its group', () => {
    const values = [Float64Array.of(0.2, 0.9, 1), Float64Array.of(0.5, 0.6, 1)];
    const groups = [Int32Array.of(0, 1, 2), Int32Array.of(3, 4, 5)];
    const doubled = (sides) => sides.map((side) => side.constructor.of(...side, ...side));
    const copied = delongError({ values: doubled(values), groups: doubled(groups) });
    expect(copied).toBeCloseTo(delongError({ values, groups }), 12);
  });
});

describe("Wilson's interval", () => {
  it('ends at exactly 0 for no hits, and exactly 1 for all', () => {
    expect(times(500, (n) => [wilson(0, n + 1)[0], wilson(n + 1, n + 1)[1]])).toEqual(times(500, () => [0, 1]));
  });
});

describe('the test against chance', () => {
  it('lets a model through on most tables of 100 rows with a true AUC of 0.76', async () => {
    const y = times(100, (i) => i % 2);
    const share = await shareOf(30, async ({ normal }) => {
      const { report } = await analysed({ x: y.map((k) => k + normal()), noise: times(100, normal), y });
      return report.choice.model !== null;
    });
    expect(share).toBeGreaterThan(0.6);
  });

  it.each([
    ['cv', 2],
    ['holdout', 2],
    ['cv', 3],
  ])('suggests one for at most a tenth of noise tables, under %s with %d classes', async (method, classes) => {
    const share = await shareOf(100, async ({ normal }) => {
      const columns = Object.fromEntries(times(4, (j) => [`x${j}`, times(100, normal)]));
      const { report } = await analysed({ ...columns, y: times(100, (i) => i % classes) }, { validation: { method } });
      return report.choice.model !== null;
    });
    expect(share).toBeLessThanOrEqual(0.1);
  });
});
