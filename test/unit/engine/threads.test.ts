import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { Fault } from '../../../src/core/problem';
import { Cancelled, silentContext } from '../../../src/core/task-context';
import { createEngine } from '../../../src/engine/engine';
import { EngineClient } from '../../../src/platform/node/engine-client';
import { ThreadPool } from '../../../src/platform/node/thread-pool';
import { analysed, BY_FOLD, engine, gap, jobOf, mixedTable, probabilitiesOf } from './analysed';

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

describe('the engine', () => {
  it('gives the same report on this thread, on one other, and on three', async () => {
    const job = jobOf(mixedTable(1, 600), { threshold: { maximize: 'f_meas' } });
    const reportOn = (threads) => {
      vi.stubEnv('CLASSIFY_THREADS', threads);
      return createEngine(path.resolve('dist')).analyse({ session: 'a', job, heldOut: true }, silentContext());
    };
    const here = await reportOn('1');
    const { run } = ThreadPool.prototype;
    vi.spyOn(ThreadPool.prototype, 'run').mockImplementation(function (batch, checkpoint) {
      return run.call(this, { ...batch, heavy: true }, checkpoint);
    });
    expect(await reportOn('1')).toEqual(here);
    expect(await reportOn('3')).toEqual(here);
  });

  it('refits only what a change of config touches', async () => {
    const run = vi.spyOn(ThreadPool.prototype, 'run');
    const fitsFor = async (settings) => {
      run.mockClear();
      await engine.analyse({ session: 'kept', job: jobOf(mixedTable(2), settings) }, silentContext());
      return run.mock.calls.filter(([{ task }]) => task === 'fitFinal').map(([{ input }]) => input.spec.name);
    };
    expect(await fitsFor({ models: ['lda', 'knn'] })).toEqual(['lda', 'knn']);
    expect(await fitsFor({ models: ['lda', 'knn'], threshold: 0.3 })).toEqual([]);
    expect(await fitsFor({ models: ['lda', 'qda', 'knn'], knn: { k: 3 } })).toEqual(['qda', 'knn']);
    expect(await fitsFor({ models: ['lda'], seed: 2 })).toEqual(['lda']);
  });
});

describe('a table of many stretches', () => {
  // Past 200,000 rows, so that logistic regression starts from a sample, and with gaps, which folds fill differently.
  const table = mixedTable(3, 210_000);

  it('scores a fold as a fit on the other rows alone would', async () => {
    const models = ['logistic', 'lda', 'qda'];
    const { report } = await analysed(table, { models, validation: BY_FOLD });
    const alone = await analysed(table, { models, validation: { method: 'split', column: 'fold', test: [2] } });
    const inFold = report.models.map((model) => probabilitiesOf(model).filter((_, row) => table.fold[row] === 2));
    expect(gap(inFold, alone.report.models.map(probabilitiesOf))).toBeLessThan(1e-7);
  });
});

describe('the client', () => {
  const job = jobOf('default.csv', { response: 'default', models: ['knn', 'lda'] });

  it('hands over the quick models first, and keeps them when KNN is cancelled', async () => {
    const client = new EngineClient(path.resolve('dist/worker.js'));
    const stop = new AbortController();
    const onPartial = vi.fn(() => stop.abort());
    await expect(client.call('analyse', { session: 'a', job }, { signal: stop.signal, onPartial })).rejects.toThrow(
      Cancelled,
    );
    expect(onPartial.mock.calls[0][0]).toMatchObject({ models: [{ name: 'lda' }], pending: ['knn'] });
    const { confusion } = await client.call('ask', {
      session: 'a',
      question: { topic: 'counts', model: 'lda', threshold: 1 },
    });
    expect(confusion).toEqual([
      [9667, 0],
      [333, 0],
    ]);
    client.dispose();
  });

  it('reports a worker that dies, and starts another', async () => {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'classify-'));
    const file = path.join(folder, 'worker.cjs');
    fs.writeFileSync(file, 'process.exit(3);');
    const client = new EngineClient(file);
    await expect(client.call('outline', { data: job.data })).rejects.toThrow(Fault);
    fs.writeFileSync(file, `require(${JSON.stringify(path.resolve('dist/worker.js'))});`);
    expect((await client.call('outline', { data: job.data })).rows).toBe(10_000);
    client.dispose();
    fs.rmSync(folder, { recursive: true });
  });
});
