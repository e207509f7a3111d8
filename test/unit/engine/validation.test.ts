import { describe, expect, it } from 'vitest';
import { countMetrics } from '../../../src/core/metrics/confusion';
import { holm } from '../../../src/core/metrics/paired-tests';
import { foldsOf, innerFolds } from '../../../src/core/resample/folds';
import { analysed, BY_FOLD, dice, mixedTable, times, TRAINING } from './analysed';

const planOf = (validation, seed = 1) => ({
  rows: Int32Array.from(times(100, (i) => i)),
  y: Int32Array.from(times(100, (i) => +(i >= 80))),
  classes: ['a', 'b'],
  validation,
  seed,
});
const sizes = ({ of }, fold) =>
  [of.slice(0, 80), of.slice(80)].map((part) => part.filter((one) => one === fold).length);

describe('folds', () => {
  it('are stratified, and shuffled by the seed', () => {
    const cv = { method: 'cv', folds: 10 };
    expect(times(10, (fold) => sizes(foldsOf(planOf(cv)), fold))).toEqual(times(10, () => [8, 2]));
    expect(foldsOf(planOf(cv, 2)).of).not.toEqual(foldsOf(planOf(cv)).of);
    expect(sizes(foldsOf(planOf({ method: 'holdout', testFraction: 0.25 })), 0)).toEqual([20, 5]);
  });

  it('never split a group, nor do the folds for tuning', () => {
    const plan = planOf({ method: 'groups', folds: 4, groups: 25, group: Int32Array.from(times(100, (i) => i >> 2)) });
    for (const { of, count } of [foldsOf(plan), innerFolds(plan, plan.rows)]) {
      expect([...of]).toEqual(times(100, (i) => of[i - (i % 4)]));
      expect(new Set(of).size).toBe(count);
    }
  });
});

describe('AUC', () => {
  // 40 of 50 positives and 10 of 50 negatives have the level: (0.8 + 0.8) / 2.
  const binary = { g: times(100, (i) => (i < 40 || i >= 90 ? 'u' : 'v')), y: times(100, (i) => +(i < 50)) };

  it.each(['cv', 'loo'])('is not biased by pooling under %s', async (method) => {
    const { report, model } = await analysed(binary, { models: ['logistic'], validation: { method } });
    expect(model.metrics.roc_auc).toBeCloseTo(0.8, 12);
    expect(report.validation.separateCurves).toBe(method === 'loo');
  });

  it('is not flipped', async () => {
    const table = {
      x: [1, 2, 4, 3, 5, 6, 1, 7].map((x) => x / 2),
      set: [0, 0, 0, 0, 0, 0, 1, 1],
      y: [0, 0, 0, 1, 1, 1, 1, 0],
    };
    const { model } = await analysed(table, {
      models: ['lda'],
      validation: { method: 'split', column: 'set', test: [1] },
    });
    expect(model.metrics.roc_auc).toBe(0);
  });

  it('has a curve with one point for each distinct score', async () => {
    const { model } = await analysed(binary, { models: ['lda'], validation: TRAINING });
    expect(model.curves[0]).toMatchObject({ truePositives: [0, 40, 50], falsePositives: [0, 10, 50] });
  });
});

describe('leaving one out', () => {
  it("does not let a row's own label break a tie", async () => {
    // Without one of its six "yes" rows, level u is an even chance, which is not above the threshold.
    const table = { g: times(21, (i) => (i < 11 ? 'u' : 'v')), y: times(21, (i) => (i < 6 || i > 18 ? 'yes' : 'no')) };
    const { model } = await analysed(table, { models: ['logistic'], validation: { method: 'loo' } });
    expect(model.confusion).toEqual([
      [8, 5],
      [8, 0],
    ]);
  });
});

describe('subjects with many rows and one class each', () => {
  const { normal } = dice(3);
  const centres = times(40, () => times(3, normal));
  const column = (j) => times(400, (i) => centres[i % 40][j] + normal() / 100);
  const noise = {
    a: column(0),
    b: column(1),
    c: column(2),
    subject: times(400, (i) => i % 40),
    y: times(400, (i) => i % 2),
  };

  it('stay whole in the run behind AUC, and when k is chosen', async () => {
    const validation = { method: 'groups', column: 'subject', folds: 40 };
    const { report, model } = await analysed(noise, { models: ['knn'], validation });
    expect(report.validation.separateCurves).toBe(true);
    expect(model.metrics.roc_auc).toBeLessThan(0.75);
    expect(model.fit.k).toBeGreaterThan(10);
  });
});

describe('a macro average', () => {
  it('counts a class that is never predicted as 0, and passes over one that is not among the rows', () => {
    const metricsOf = (...confusion) => countMetrics(confusion, ['a', 'b', 'c'], null);
    const never = metricsOf([3, 1, 0], [1, 1, 0], [0, 2, 0]);
    expect(never.metrics).toMatchObject({ precision: (3 / 4 + 1 / 4) / 3, f_meas: (6 / 8 + 2 / 6) / 3, ppv: null });
    expect(never.undefinedMetrics.ppv).toBe('No row is predicted c.');
    const lacking = metricsOf([3, 0, 1], [2, 2, 0], [0, 0, 0]);
    expect(lacking.metrics).toMatchObject({ j_index: (0.25 + 0.5) / 2, bal_accuracy: null, npv: null });
    expect(lacking.undefinedMetrics.npv).toBe('No scored row is c.');
  });
});

describe('a comparison', () => {
  it("uses Holm's adjustment", () => {
    expect(holm([0.04, 0.01, 0.03, 0.5])).toEqual([0.09, 0.04, 0.09, 0.5]);
  });

  it('has a p of 1 for models that rank alike, and prefers the simpler', async () => {
    const { a, fold, y } = mixedTable(1);
    const { report } = await analysed({ a, fold, y }, { models: ['lda', 'logistic'], validation: BY_FOLD });
    expect(report.comparisons).toMatchObject([{ a: 'lda', b: 'logistic', method: 'corrected-t', difference: 0, p: 1 }]);
    expect(report.choice).toMatchObject({ model: 'logistic', tooCloseToCall: true });
  });

  it('picks QDA for classes that differ in spread, and flags the model that finds nothing', async () => {
    const { normal } = dice(1);
    const table = {
      x: times(200, () => normal() * 4).flatMap((x, i) => [x, -x].map((side) => side / (i % 2 ? 8 : 1))),
      y: times(400, (i) => (i >> 1) % 2),
    };
    const { report, note } = await analysed(table, { models: ['lda', 'qda'] });
    expect(report.choice).toMatchObject({ model: 'qda', tooCloseToCall: false });
    expect(note('baseline')).toMatch(/^LDA is no more accurate/);
  });

  it('does not choose on training error', async () => {
    const { report } = await analysed(mixedTable(1), { knn: { k: 1 }, validation: TRAINING });
    expect(report.choice).toMatchObject({ model: null, leader: 'knn', tooCloseToCall: true });
  });
});

describe('a clean table', () => {
  it('gets no notes', async () => {
    expect((await analysed('wdbc-lecture.csv', { response: 'diagnosis', exclude: ['set'] })).report.notes).toEqual([]);
  });
});
