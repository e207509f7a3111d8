import { expect, test, vi } from 'vitest';
import { silentContext } from '../../../src/core/task-context';
import { ThreadPool } from '../../../src/engine/pool/thread-pool';
import { engine, jobOf, mixedTable } from '../engine/analysed';

const run = vi.spyOn(ThreadPool.prototype, 'run');

/** The models that an analysis had to fit. */
async function fitsFor(session, settings) {
  run.mockClear();
  await engine.analyse({ session, job: jobOf(mixedTable(2), settings) }, silentContext());
  return run.mock.calls.filter(([{ task }]) => task.startsWith('fitFinal')).map(([{ input }]) => input.spec.name);
}

test('a session refits only what a change of config touches', async () => {
  expect(await fitsFor('one', { models: ['lda', 'knn'] })).toEqual(['lda', 'knn']);
  expect(await fitsFor('one', { models: ['lda', 'knn'], threshold: 0.3 })).toEqual([]);
  expect(await fitsFor('one', { models: ['lda', 'knn'], by: ['c'] })).toEqual([]);
  expect(await fitsFor('one', { models: ['lda', 'qda', 'knn'], knn: { k: 3 } })).toEqual(['qda', 'knn']);
  expect(await fitsFor('one', { models: ['lda'], seed: 2 })).toEqual(['lda']);
});

test.each([
  ['nothing', {}],
  ['the response', { response: 'c' }],
  ['the features', { features: ['a'] }],
  ['the seed', { seed: 2 }],
  ["a model's options", { knn: { k: 3 } }],
  ['the words for a missing cell', { csv: { missingValues: ['p'] } }],
  ['how the file is parsed', { csv: { delimiter: ',' } }],
])('two sessions on one table that differ in %s each keep their fits', async (name, other) => {
  const models = ['lda', 'knn'];
  const [first, second] = [`first ${name}`, `second ${name}`];
  expect(await fitsFor(first, { models })).toEqual(models);
  expect(await fitsFor(second, { models, ...other })).toEqual(models);
  expect(await fitsFor(first, { models, threshold: 0.3 })).toEqual([]);
  expect(await fitsFor(second, { models, ...other, threshold: 0.4 })).toEqual([]);
  for (const session of [first, second]) await engine.close({ session }, silentContext());
});
