import { afterEach, expect, test, vi } from 'vitest';
import { comparedModels } from '../../../src/core/config/compared';
import { parseConfig } from '../../../src/core/config/parse';
import { fitterOf } from '../../../src/core/models/fitters';
import { MODEL_NAMES } from '../../../src/core/models/registry';
import { cancel, Cancelled, silentContext } from '../../../src/core/task-context';
import { ThreadPool } from '../../../src/engine/pool/thread-pool';
import { engine, jobOf, mixedTable } from '../engine/analysed';

afterEach(() => vi.restoreAllMocks());

const THREE = ['lda', 'knn', 'bayes'];

/** Starts a comparison, and collects its partial reports. */
function started(session, settings, list = {}) {
  const partials = [];
  const context = { ...silentContext(), partial: (report) => partials.push(report) };
  const job = { ...jobOf(mixedTable(2), { models: THREE, ...settings }), ...list };
  return { partials, context, report: engine.analyse({ session, job }, context) };
}

/** Has each model claim that one fit takes so many seconds. It still runs on this thread. */
function claiming(seconds) {
  const { run } = ThreadPool.prototype;
  vi.spyOn(ThreadPool.prototype, 'run').mockImplementation(function (batch, checkpoint) {
    return run.call(this, { ...batch, heavy: false }, checkpoint);
  });
  for (const [name, each] of Object.entries(seconds))
    vi.spyOn(fitterOf({ name }), 'effort').mockReturnValue({ fit: each * 4e9, score: 0 });
}

/** Holds KNN's folds until `release`, and lists the models whose fit has begun. */
function holdingKnn() {
  const { run } = ThreadPool.prototype;
  const begun = [];
  let reach, release;
  const reached = new Promise((resolve) => (reach = resolve));
  const released = new Promise((resolve) => (release = resolve));
  vi.spyOn(ThreadPool.prototype, 'run').mockImplementation(async function (batch, checkpoint) {
    if (batch.task.startsWith('fitFinal')) begun.push(batch.input.spec.name);
    if (batch.task === 'fitFinalAndHoldOut' && batch.input.spec.name === 'knn') {
      reach();
      await released;
    }
    return run.call(this, batch, checkpoint);
  });
  return { begun, reached, release };
}

test('the quickest come first, with no suggestion until the end, and the order leaves no trace', async () => {
  const usual = await started('usual', {}).report;
  claiming({ knn: 1, bayes: 2, lda: 3 });
  const { partials, report } = started('reversed', {});
  expect(await report).toEqual(usual);
  expect(usual.choice.tests).toHaveLength(2);
  expect(partials.map(({ pending, choice }) => [pending, choice])).toEqual([
    [['bayes', 'lda'], undefined],
    [['lda'], undefined],
  ]);
});

test('a slow model that nobody named is listed with its estimate, and a fix that names it', async () => {
  // The fit on all rows, and then ten folds on two cores: six fits long.
  claiming({ knn: 9.9, bayes: 4.9 });
  const { models, choice } = await started('slow', { alwaysRun: ['qda'] }, { optional: THREE }).report;
  expect(models.map(({ status }) => status)).toEqual(['ok', 'not-run', 'ok']);
  expect(models[1]).toMatchObject({
    estimatedSeconds: 60,
    fixes: [{ edits: [{ path: ['alwaysRun'], value: ['qda', 'knn'] }] }],
  });
  expect(choice.message).toMatch(/KNN was not run/);
  expect((await started('slow', {}).report).models[1].status).toBe('ok');
});

test.each([
  [{}, []],
  [{ model: 'logistic' }, []],
  [{ model: 'knn', alwaysRun: 'lda' }, ['lda', 'knn']],
])('a default comparison of %j holds every model, and always runs %j', (settings, named) => {
  const { models, optional } = comparedModels(parseConfig(JSON.stringify({ response: 'y', ...settings })));
  expect(models).toEqual(MODEL_NAMES);
  expect(models.filter((name) => !optional.includes(name))).toEqual(named);
});

test.each([[0.3], [{ maximize: 'mcc' }]])('a move of the threshold to %j restarts no fit', async (threshold) => {
  const session = `moved ${JSON.stringify(threshold)}`;
  const expected = await started(`${session} at once`, { threshold }).report;
  const { begun, reached, release } = holdingKnn();
  const first = started(session, {});
  await reached;
  const second = started(session, { threshold });
  await vi.waitUntil(() => second.partials.at(-1)?.pending.length === 1);
  release();
  await expect(first.report).rejects.toThrow(Cancelled);
  expect(await second.report).toEqual(expected);
  expect(begun.toSorted()).toEqual(THREE.toSorted());
});

test('a finished comparison answers a new threshold in one report, failed models and all', async () => {
  const settings = { knn: { k: 1000 } };
  expect((await started('finished', settings).report).models[1].status).toBe('failed');
  const { partials, report } = started('finished', { ...settings, threshold: 0.3 });
  expect((await report).models[0].threshold).toBe(0.3);
  expect(partials).toEqual([]);
});

test('a fit that was taken over stops when its new caller cancels', async () => {
  const { reached, release } = holdingKnn();
  const first = started('cancelled', {});
  await reached;
  const second = started('cancelled', { threshold: 0.3 });
  await vi.waitUntil(() => second.partials.length);
  cancel(second.context.cancelled);
  release();
  await Promise.all([first, second].map(({ report }) => expect(report).rejects.toThrow(Cancelled)));
  expect((await started('cancelled', {}).report).models[1].status).toBe('ok');
});
