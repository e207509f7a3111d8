import { describe, expect, it } from 'vitest';
import { correlatedSets } from '../../../src/core/explain/correlated';
import { MODEL_NAMES } from '../../../src/core/models/registry';
import { Cancelled, silentContext } from '../../../src/core/task-context';
import { analysed, BY_FOLD, dice, engine, jobOf, mixedTable, times } from './analysed';
import { FEW_TREES } from './fitted';

const importanceOf = async (table, settings) => {
  const { ask, model } = await analysed(table, settings);
  const answer = await ask('importance');
  const of = (name) => answer.columns.find(({ features }) => features.includes(name));
  return { ...answer, of, auc: model.metrics.roc_auc };
};

/** `signal` and its near copy `twin` part the classes by 1.5 standard deviations, and `extra` by 1. */
function twins(rows, noiseColumns = 1) {
  const { normal } = dice(3);
  const y = times(rows, (i) => i % 2);
  const signal = y.map((k) => 1.5 * k + normal());
  return {
    ...Object.fromEntries(times(noiseColumns, (j) => [`noise${j}`, times(rows, normal)])),
    signal,
    twin: signal.map((value) => value + normal() / 20),
    extra: y.map((k) => k + normal()),
    y,
  };
}

describe.each(MODEL_NAMES)("%s's importance", (name) => {
  it.each([
    ['two classes over folds', ['no', 'yes'], BY_FOLD],
    ['three classes over folds', ['a', 'b', 'c'], BY_FOLD],
    ['two classes on one split', ['no', 'yes'], { method: 'split', column: 'fold', test: [0, 1] }],
    ['three classes on one split', ['a', 'b', 'c'], { method: 'split', column: 'fold', test: [0, 1] }],
    ['leave-one-out', ['no', 'yes'], { method: 'loo' }],
    ['the latest rows', ['no', 'yes'], { method: 'time' }],
    ['training error', ['no', 'yes'], { method: 'training' }],
  ])('is what excluding the column costs, for %s', async (_, classes, validation) => {
    const table = mixedTable(2, 150, classes);
    // A refit keeps what was tuned, where an exclusion would tune again.
    const given = { ...FEW_TREES, knn: { k: 9 }, tree: { cp: 0.01 } };
    const settings = { ...given, models: [name], validation, features: ['a', 'b', 'c'] };
    const { of, auc, method } = await importanceOf(table, settings);
    expect(method).toBe('refit');
    for (const column of ['a', 'c']) {
      const { model } = await analysed(table, { ...settings, exclude: [column] });
      const { fall, interval } = of(column);
      // A model cannot lose more than it has above chance.
      expect(fall).toBeCloseTo(auc - Math.max(0.5, model.metrics.roc_auc), 9);
      expect(interval[0]).toBeLessThanOrEqual(fall);
      expect(interval[1]).toBeGreaterThanOrEqual(fall);
    }
  });
});

describe('importance', () => {
  it('is nil for a column that another can replace, though it says most alone', async () => {
    const { of, columns } = await importanceOf(twins(2000), { models: ['logistic'] });
    expect(columns[0].features).toEqual(['extra']);
    expect(Math.abs(of('signal').fall)).toBeLessThan(0.003);
    // Normal classes d apart have an AUC of Φ(d / √2): 0.899 for both columns, 0.856 for signal and 0.760 for extra.
    expect(of('extra').interval[0]).toBeLessThan(0.899 - 0.856);
    expect(of('extra').interval[1]).toBeGreaterThan(0.899 - 0.856);
    expect(of('signal').alone).toBeCloseTo(0.856, 1.4);
    expect(of('extra').alone).toBeCloseTo(0.76, 1.4);
  });

  it('of the only column is all of the AUC above chance', async () => {
    const { signal, y } = twins(100);
    const { of, auc } = await importanceOf({ signal, y }, { models: ['lda'] });
    expect([of('signal').fall, of('signal').alone]).toEqual([auc - 0.5, auc]);
  });

  it('finds a class at both ends of a column, alone too', async () => {
    const { normal } = dice(1);
    const table = { x: times(400, (i) => normal() * (i % 2 ? 6 : 1)), y: times(400, (i) => i % 2) };
    // |x| has an AUC of (2 / π) atan(6) = 0.895.
    expect((await importanceOf(table, { models: ['lda'] })).of('x').alone).toBeGreaterThan(0.85);
  });

  it('refits on three of the ten folds where all would be slow', async () => {
    const { method, of, sampled } = await importanceOf(twins(3000, 50), { models: ['logistic'] });
    expect([method, sampled]).toEqual(['refit', 900]);
    expect(Math.abs(of('signal').fall)).toBeLessThan(0.003);
    expect(of('extra').fall).toBeCloseTo(0.899 - 0.856, 1.4);
  });

  it('shuffles correlated columns together where even those would be slow', async () => {
    const { method, of } = await importanceOf(twins(6000, 90), { models: ['logistic'] });
    expect(method).toBe('shuffle');
    expect(of('signal').features.toSorted()).toEqual(['signal', 'twin']);
    // The log odds are 1.5 signal + extra. Shuffled, they part the classes by 1 with a variance of 4.5: Φ(1/3) = 0.63.
    expect(of('signal').fall).toBeCloseTo(0.899 - 0.63, 1.4);
    expect(Math.abs(of('noise0').fall)).toBeLessThan(0.002);
  });

  it('tries the 100 most telling columns of a wide table, and counts the rest', async () => {
    const noise = Object.fromEntries(times(129, (j) => [`n${j}`, times(40, dice(j).normal)]));
    const made = { ...noise, signal: times(40, (i) => i / 80 + (i % 2)), y: times(40, (i) => i % 2) };
    const { columns, untried, of } = await importanceOf(made, { models: ['logistic'] });
    expect([columns.flatMap(({ features }) => features).length, untried, of('signal').alone]).toEqual([100, 30, 1]);
  });

  it('can be cancelled, and then asked again', async () => {
    const session = 'cancelled importance';
    await engine.analyse({ session, job: jobOf(twins(200), { models: ['lda'] }) }, silentContext());
    const ask = (watch) => engine.ask({ session, question: { topic: 'importance', model: 'lda' } }, watch);
    const watch = silentContext();
    const asked = ask(watch);
    watch.cancelled[0] = 1;
    await expect(asked).rejects.toBeInstanceOf(Cancelled);
    expect((await ask(silentContext())).columns).toHaveLength(4);
  });
});

describe('correlated columns', () => {
  it('are found among numbers and categories', () => {
    const { normal } = dice(1);
    const number = (make) => ({ type: 'numeric', values: Float64Array.from(times(600, make)) });
    const category = (count, make) => ({
      type: 'categorical',
      levels: times(count, String),
      codes: Int32Array.from(times(600, make)),
    });
    const features = [
      category(3, (i) => i % 3),
      number(normal),
      number((i) => (i % 3 === 1 ? 5 : 0) + normal()),
      category(6, (i) => i % 6),
      category(5, (i) => i % 5),
      number(() => 7),
    ];
    const sets = correlatedSets(features, [0, 1, 2, 3, 4, 5], Int32Array.from(times(600, (i) => i)), () => {});
    expect(sets).toEqual([[0, 2, 3], [1], [4], [5]]);
  });
});
