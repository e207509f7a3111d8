import { describe, expect, it } from 'vitest';
import { thresholdBy } from '../../../src/core/resample/threshold-rule';
import { analysed, dice, mixedTable, probabilitiesOf, times } from './analysed';

describe('a threshold rule', () => {
  // From the top: + + − + − − + − − −
  const sides = {
    positives: Float64Array.of(0.4, 0.7, 0.9, 1),
    negatives: Float64Array.of(0.1, 0.2, 0.3, 0.5, 0.6, 0.8),
  };

  it.each([
    [{ maximize: 'j_index' }, 0.65],
    [{ maximize: 'f_meas' }, 0.65],
    [{ maximize: 'mcc' }, 0.85],
    [{ minSensitivity: 0.8 }, 0.35],
    [{ minSensitivity: 0.75 }, 0.65],
    [{ minPrecision: 0.8 }, 0.85],
    [{ costs: { falsePositive: 1, falseNegative: 5 } }, 0.35],
    [{ costs: { falsePositive: 5, falseNegative: 1 } }, 0.85],
  ])('%j cuts at %d', (rule, threshold) => {
    expect(thresholdBy(rule, sides)).toEqual({ threshold, met: true });
  });

  it('says when positives with no votes put a sensitivity out of reach', () => {
    const votes = { positives: Float64Array.of(0, 0.4), negatives: Float64Array.of(0, 0, 0.2) };
    expect(thresholdBy({ minSensitivity: 0.9 }, votes)).toEqual({ threshold: 0.3, met: false });
  });

  it('finds nothing in noise, where the best threshold in hindsight does', async () => {
    const [tuned, hindsight] = [[], []];
    for (let seed = 1; seed <= 20; seed++) {
      const { normal } = dice(seed);
      const noise = {
        a: times(100, normal),
        b: times(100, normal),
        c: times(100, normal),
        y: times(100, (i) => i % 2),
      };
      const { model } = await analysed(noise, { models: ['qda'], threshold: { maximize: 'j_index' } });
      tuned.push(model.metrics.j_index);
      hindsight.push(Math.max(...model.sweep.truePositives.map((tp, i) => (tp - model.sweep.falsePositives[i]) / 50)));
    }
    const mean = (values) => values.reduce((a, b) => a + b) / 20;
    // J on 100 rows of noise has a standard deviation of 0.1, so a mean of 20 has one of 0.022.
    expect(Math.abs(mean(tuned))).toBeLessThan(0.05);
    expect(mean(hindsight)).toBeGreaterThan(0.06);
  });

  it.each(['auto', 15])('about meets a least sensitivity on held-out rows for KNN with k = %s', async (k) => {
    const { model } = await analysed(mixedTable(1, 1500), {
      models: ['knn'],
      knn: { k },
      threshold: { minSensitivity: 0.9 },
    });
    expect(model.metrics.sensitivity).toBeGreaterThan(0.88);
    expect(model.metrics.sensitivity).toBeLessThan(0.95);
  });

  /** Twenty positives in 400 rows, where the k of least Brier score leaves a fifth of them with no vote. */
  const rare = (seed) => {
    const { normal } = dice(seed);
    const y = times(400, (i) => +(i < 20));
    return { a: y.map((k) => 2 * k + normal()), b: times(400, normal), y };
  };
  const screening = { models: ['knn'], threshold: { minSensitivity: 0.9 } };

  it("meets a least sensitivity for a rare class, by raising KNN's automatic k", async () => {
    let [sensitivity, specificity] = [0, 0];
    for (let seed = 1; seed <= 15; seed++) {
      const { metrics } = (await analysed(rare(seed), screening)).model;
      sensitivity += metrics.sensitivity / 15;
      specificity += metrics.specificity / 15;
    }
    // On 300 positives, 0.9 has a standard error of 0.017. The best rule has a specificity of Φ(2 − 1.28) = 0.76.
    expect(sensitivity).toBeGreaterThan(0.866);
    expect(specificity).toBeGreaterThan(0.5);
  });

  it('offers the automatic k when a given one is too small for the rule', async () => {
    const { report } = await analysed(rare(1), { ...screening, knn: { k: 3 } });
    const { fixes } = report.notes.find(({ code }) => code === 'threshold-unmet');
    expect(fixes[0].edits).toEqual([{ path: ['knn', 'k'], value: 'auto' }]);
  });
});

describe('a threshold', () => {
  it('counts a probability equal to it as negative, in the sweep too', async () => {
    const table = mixedTable(1);
    const { model, ask } = await analysed(table, { models: ['knn'], knn: { k: 4 }, threshold: 0.25 });
    const above = (label, threshold) =>
      probabilitiesOf(model).filter(([, p], row) => p > threshold && table.y[row] === label).length;
    const { thresholds, truePositives, falsePositives } = model.sweep;
    expect(truePositives).toEqual(thresholds.map((threshold) => above('yes', threshold)));
    expect(falsePositives).toEqual(thresholds.map((threshold) => above('no', threshold)));
    expect(model.confusion[1][1]).toBe(above('yes', 0.25));
    expect((await ask('counts', { threshold: 0.75 })).confusion[0][1]).toBe(above('no', 0.75));
  });

  it('of 0.5 that finds little of a rare class comes with a better one', async () => {
    const settings = { response: 'default', features: ['balance'], models: ['lda'] };
    const { model } = await analysed('default.csv', settings);
    const [{ value: threshold }] = model.betterThreshold.fix.edits;
    const better = await analysed('default.csv', { ...settings, threshold });
    expect(model.metrics.sensitivity).toBeLessThan(0.3);
    expect(better.model.metrics.bal_accuracy).toBeGreaterThan(0.85);
    expect(better.model.betterThreshold).toBeUndefined();
  });
});
