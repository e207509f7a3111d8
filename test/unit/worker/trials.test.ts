import { expect, test } from 'vitest';
import { twoSidedNormal, twoSidedT } from '../../../src/core/math/distributions';
import { effectText } from '../../../src/core/report/trial';
import { silentContext } from '../../../src/core/task-context';
import { History } from '../../../src/editor/fit/history';
import { analysed, engine, jobOf, mixedTable } from '../engine/analysed';

let sessions = 0;
const TABLE = mixedTable(4, 200);
const PLAIN = { models: ['logistic'], exclude: ['fold'] };
const knn = (k) => ({ model: 'knn', k });

/** A panel's session, and its history in a state that holds only JSON. */
function panel() {
  const session = `trials ${sessions++}`;
  let state;
  const storage = {
    get: () => state && JSON.parse(state),
    update: async (_, value) => (state = JSON.stringify(value)),
  };
  async function fit(settings = {}, table = TABLE) {
    const all = { ...PLAIN, ...settings };
    const job = jobOf(table, all);
    const report = await engine.analyse({ session, job, trial: true }, silentContext());
    const result = { report, job, config: { path: 'made.classify.json', text: JSON.stringify(all) } };
    const history = new History(storage);
    const entry = history.add(result, await engine.fileKeys({ session }, silentContext()));
    const [model] = report.models;
    return { report, auc: model.metrics.roc_auc, ...report.trial.models[0].change, entry, ...history.viewFrom(entry) };
  }
  return { fit, storage, stored: () => state };
}

test.each([
  // qt(0.975, 4) and qnorm(0.975): at an end of the 95% interval, the paired test's p is 0.05.
  ['corrected-t', { method: 'cv', folds: 5 }, 2.776445],
  ['delong', { method: 'holdout' }, 1.959964],
])("the interval is that of the comparison's %s test", async (method, validation, quantile) => {
  const { fit } = panel();
  await fit({ validation });
  const { what, effect } = await fit({ validation, models: [knn(3)], model: 'KNN (k = 3)' });
  expect(what).toBe('With KNN (k = 3) in place of Logistic');
  const [paired] = (await analysed(TABLE, { ...PLAIN, validation, models: [knn(3), 'logistic'] })).report.comparisons;
  expect(paired.method).toBe(method);
  expect(effect.difference).toBeCloseTo(paired.difference, 12);
  const statistic = (effect.difference * quantile) / (effect.interval[1] - effect.difference);
  expect(method === 'delong' ? twoSidedNormal(statistic) : twoSidedT(statistic, 4)).toBeCloseTo(paired.p, 4);
});

test('the first fit has no change, and a threshold, a swap or a comparison leaves the last one', async () => {
  const { fit } = panel();
  const first = await fit();
  expect(first.what).toBeUndefined();
  const exclude = ['fold', 'a'];
  const second = await fit({ exclude });
  expect(second).toMatchObject({
    what: 'Without a',
    effect: { difference: expect.closeTo(second.auc - first.auc, 12) },
  });
  for (const settings of [{ threshold: 0.3 }, { positive: 'no' }, { models: ['logistic', 'lda'] }, {}]) {
    const { what, effect } = await fit({ exclude, ...settings });
    expect([what, effect.difference]).toEqual([second.what, expect.closeTo(second.effect.difference, 9)]);
  }
});

const derived = (formula) => ({ derive: { r: formula }, features: ['r', 'c'] });

test.each([
  [{ features: ['a', 'b'] }, { features: ['a', 'b', 'a:b'] }, 'With a:b'],
  [{ features: ['a', 'b'] }, { features: ['a', 'c'] }, 'With c in place of b'],
  [derived('a * 2'), derived('a * a'), 'With r = a * a'],
  [{}, { logistic: { penalty: 5 } }, 'With penalty = 5'],
  [
    { exclude: [] },
    { categorical: ['fold'], exclude: ['a'], logistic: { penalty: 5 } },
    'With penalty = 5, without a, and 1 more change',
  ],
])('from %j to %j is "%s"', async (before, after, words) => {
  const { fit } = panel();
  await fit(before);
  expect(await fit(after)).toMatchObject({ what: words, effect: { interval: expect.any(Array) } });
});

test.each([
  ['rows', { seed: 2 }],
  ['rows', { missing: 'drop' }],
  ['rows', { filter: 'a > -1' }],
  ['response', { response: 'c' }],
  ['table', {}, { ...TABLE, a: TABLE.a.toReversed() }],
])('fits that differ in their %s are not compared', async (why, settings, table) => {
  const { fit } = panel();
  await fit();
  const { effect, fits } = await fit(settings, table);
  expect(effect).toBe(why);
  expect(fits.map(({ unlike }) => unlike)).toEqual([undefined, why]);
});

test('training error shows no difference, and is no try', async () => {
  const { fit } = panel();
  const validation = { method: 'training' };
  await fit({ validation });
  expect(await fit({ validation, features: ['a'] })).toMatchObject({ effect: 'training', tries: 0 });
});

test('one split of three classes has an interval', async () => {
  const { fit } = panel();
  const [table, validation] = [mixedTable(1, 150, ['u', 'v', 'w']), { method: 'holdout' }];
  await fit({ validation }, table);
  expect((await fit({ validation, features: ['b'] }, table)).effect.interval).toHaveLength(2);
});

test('each distinct model is one try, and going back or renaming is none', async () => {
  const { fit, storage, stored } = panel();
  await fit();
  await fit({ features: ['a'] });
  const back = await fit({ threshold: 0.4 });
  expect(back.tries).toBe(2);
  expect(back.fits.map(({ what, isCurrent }) => [what, isCurrent])).toEqual([
    ['Without b and c', false],
    ['First fit', true],
  ]);
  expect(back.entry.text).toContain('0.4');
  expect((await fit({ models: ['logistic', knn(1), knn(5)] })).tries).toBe(4);
  expect((await fit({ models: [{ ...knn(1), name: 'one' }] })).tries).toBe(4);
  expect((await fit({ seed: 2 })).tries).toBe(5);
  expect(stored()).not.toMatch(/"(yes|no|p)\\?"/);
  new History(storage).clear(back.entry.data);
  expect(JSON.parse(stored())).toEqual({ fits: [], tries: [] });
});

test('the list keeps 30 fits, and the count goes on', async () => {
  const { fit } = panel();
  let last;
  for (let k = 1; k <= 32; k++) last = await fit({ models: [knn(k)], validation: { method: 'holdout' } });
  expect([last.fits.length, last.tries]).toEqual([30, 32]);
});

test.each([
  [-0.0061, [-0.0102, -0.002], 'AUC −0.006 (−0.010 to −0.002)', 'worse'],
  [0.004, [0.0002, 0.0078], 'AUC +0.0040 (+0.0002 to +0.0078)', 'better'],
  [0.01, [-0.01, 0.03], 'AUC +0.010 (−0.010 to +0.030)', 'too close to call'],
  [0, undefined, 'AUC is the same', undefined],
])('a difference of %d in %j reads "%s"', (difference, interval, figures, verdict) => {
  expect(effectText({ effect: { difference, interval } })).toEqual({ figures, verdict });
});
