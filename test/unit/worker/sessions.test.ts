import { expect, test, vi } from 'vitest';
import { silentContext } from '../../../src/core/task-context';
import { ThreadPool } from '../../../src/engine/pool/thread-pool';
import { engine, jobOf, mixedTable } from '../engine/analysed';

const run = vi.spyOn(ThreadPool.prototype, 'run');

/** The models that an analysis had to fit. */
async function fitsFor(session, settings) {
  run.mockClear();
  await engine.analyse({ session, job: jobOf(mixedTable(2), settings) }, silentContext());
  return run.mock.calls.filter(([{ task }]) => task === 'fitShown').map(([{ input }]) => input.spec.name);
}

test('a session refits only what a change of config touches', async () => {
  expect(await fitsFor('one', { models: ['lda', 'knn'] })).toEqual(['lda', 'knn']);
  expect(await fitsFor('one', { models: ['lda', 'knn'], threshold: 0.3 })).toEqual([]);
  expect(await fitsFor('one', { models: ['lda', 'qda', 'knn'], knn: { k: 3 } })).toEqual(['qda', 'knn']);
  expect(await fitsFor('one', { models: ['lda'], seed: 2 })).toEqual(['lda']);
});
