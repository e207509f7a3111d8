import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { Fault } from '../../../src/core/problem';
import { Cancelled, silentContext } from '../../../src/core/task-context';
import { createEngine } from '../../../src/engine/engine';
import { ThreadPool } from '../../../src/engine/pool/thread-pool';
import { readTable } from '../../../src/engine/reading/read-table';
import { EngineClient } from '../../../src/platform/engine-client';
import { disk } from '../../../src/platform/node/disk';
import { nodeHost } from '../../../src/platform/node/host';
import { nodePlatform } from '../../../src/platform/node/platform';
import { nodeThreads } from '../../../src/platform/node/threads';
import { folderWith, platform } from '../platform/current';
import { csvOf, noise, problemOf, saved } from '../table/tables';
import { fixture } from '../table/workbooks';
import { analysed, BY_FOLD, dice, gap, jobOf, mixedTable, probabilitiesOf, times, TRAINING } from './analysed';

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

describe('the engine', () => {
  it('gives the same report on this thread, on one other, on three, and with its share among three', async () => {
    const job = jobOf(mixedTable(1, 600), { threshold: { maximize: 'f_meas' } });
    const reportOn = (threads, isSerial) => {
      vi.stubEnv('CLASSIFY_THREADS', threads);
      return createEngine({ ...nodePlatform(path.resolve('dist')), isSerial }).analyse(
        { session: 'a', job, heldOut: true },
        silentContext(),
      );
    };
    const here = await reportOn('1');
    const { run } = ThreadPool.prototype;
    vi.spyOn(ThreadPool.prototype, 'run').mockImplementation(function (batch, checkpoint) {
      return run.call(this, { ...batch, heavy: true }, checkpoint);
    });
    expect(await reportOn('1')).toEqual(here);
    expect(await reportOn('3')).toEqual(here);
    expect(await reportOn('3', true)).toEqual(here);
  });
});

describe('a table of many chunks', () => {
  // Past 200,000 rows, so that logistic regression starts from a sample, and with gaps, which folds fill differently.
  const table = mixedTable(3, 210_000);

  it('scores a fold as a fit on the other rows alone would', async () => {
    const models = ['logistic', 'lda', 'qda'];
    const { report } = await analysed(table, { models, validation: BY_FOLD });
    const alone = await analysed(table, { models, validation: { method: 'split', column: 'fold', test: [2] } });
    const inFold = report.models.map((model) => probabilitiesOf(model).filter((_, row) => table.fold[row] === 2));
    expect(gap(inFold, alone.report.models.map(probabilitiesOf))).toBeLessThan(1e-7);
  });

  describe('with no gaps, whose folds share their passes', () => {
    const { normal } = dice(5);
    const { a, c, fold, y } = mixedTable(4, 24_000);
    const others = Object.fromEntries(times(24, (j) => [`x${j}`, a.map(() => normal().toFixed(3))]));
    const foldGap = async (table, settings) => {
      const run = vi.spyOn(ThreadPool.prototype, 'run').mockClear();
      const { model } = await analysed(table, { ...settings, validation: BY_FOLD });
      expect(run.mock.calls.filter(([{ task }]) => task === 'foldPass')).toHaveLength(2);
      const alone = await analysed(table, { ...settings, validation: { method: 'split', column: 'fold', test: [2] } });
      return gap(
        probabilitiesOf(model).filter((_, row) => fold[row] === 2),
        probabilitiesOf(alone.model),
      );
    };

    it.each(['yes', 'no'])('scores a fold as a fit on the other rows alone would, seeking %s', async (positive) => {
      expect(await foldGap({ a, c, ...others, fold, y }, { models: ['logistic'], positive })).toBeLessThan(1e-7);
    });

    it('does so where the fold lacks a level, or has one that separates the classes', async () => {
      const own = c.map((level, row) => (fold[row] === 2 && row < 400 ? 'only here' : level));
      const d = y.map((label, row) => (row < 400 && (label === 'yes' || fold[row] === 2) ? 'rare' : 'usual'));
      expect(await foldGap({ a, c: own, ...others, fold, y }, { models: ['logistic'] })).toBeLessThan(1e-7);
      expect(await foldGap({ a, d, ...others, fold, y }, { models: ['logistic'] })).toBeLessThan(1e-7);
    });

    it.each(['logistic', 'qda'])('has the training error of %s fitted on all rows', async (name) => {
      const table = { a, c, ...others, y };
      const { model } = await analysed(table, { models: [name] });
      const onItself = await analysed(table, { models: [name], validation: TRAINING });
      const errors = probabilitiesOf(onItself.model).filter(([, yes], row) => yes > 0.5 !== (y[row] === 'yes'));
      expect(model.trainingError).toBe(errors.length / y.length);
    });
  });
});

describe('threads that read', () => {
  const on = (count, text, leastBytes = 100) => {
    const pool = new ThreadPool({ ...platform, threads: { ...platform.threads, count } });
    return readTable({ files: platform.files, pool, leastBytes }, saved(text), {}, silentContext());
  };
  const text = csvOf(900, {
    x: (i) => (i % 50 ? noise(i) : 'NA'),
    price: (i) => `$${i % 300}`,
    share: (i) => [`${i >> 5}%`, `.${i % 7}`, `${i}.50`][i % 3],
    note: (i) => (i % 3 ? `tag ${i >> 6}` : `"line\nafter, line\r\nafter line ${i}"`),
    y: (i) => (i % 100 ? 'a' : 'b\n,,,\n'),
  });

  it.each([
    ['quoted line breaks and empty rows', text],
    ['a stray quote, which misleads the cut', text.replace('tag 0', '5" tag')],
    ['a byte order mark', `\ufeff${text}`],
  ])('give the same table as one thread: %s', async (_, content) => {
    expect(await on(3, content)).toEqual(await on(1, content));
  });

  it('report the first fault, at its line', async () => {
    const rows = csvOf(900, { x: (i) => (i === 500 || i === 800 ? '1,2' : i) });
    expect((await problemOf(on(3, rows))).place).toEqual({ file: 'data', line: 502 });
  });

  it('start for a large file alone', async () => {
    const start = vi.spyOn(platform.threads, 'start');
    expect((await on(4, text, 2 ** 20)).rows).toBe(900);
    expect(start).not.toHaveBeenCalled();
    await on(4, text);
    expect(start).toHaveBeenCalledTimes(3);
  });
});

describe('threads that read Parquet', () => {
  const on = (count, bytes, leastBytes = 1) => {
    const pool = new ThreadPool({ ...platform, threads: { ...platform.threads, count } });
    return readTable({ files: platform.files, pool, leastBytes }, saved(bytes, 'a.parquet'), {}, silentContext());
  };

  it.each(['penguins.parquet', 'paged1.parquet', 'paged2.parquet', 'types.parquet'])(
    'give the same table as one reading of all the columns: %s',
    async (name) => {
      const start = vi.spyOn(platform.threads, 'start');
      const whole = await on(3, fixture(name), Infinity);
      expect(start).not.toHaveBeenCalled();
      expect(await on(3, fixture(name))).toEqual(whole);
      expect(start).toHaveBeenCalledTimes(2);
    },
  );

  it('name a damaged column as one reading does', async () => {
    // Bytes 1,000 to 2,000 lie in the first columns of floats, and the footer is whole.
    const damaged = () => fixture('penguins.parquet').fill(255, 1000, 2000);
    const { message } = await problemOf(on(3, damaged()));
    expect(message).toContain('a.parquet is damaged or cut short');
    expect((await problemOf(on(3, damaged(), Infinity))).message).toBe(message);
  });
});

describe('the pool', () => {
  it('starts no more threads when its own share is done before the others have loaded', async () => {
    const threads = { ...platform.threads, count: 3 };
    const start = vi.spyOn(threads, 'start');
    const { run } = ThreadPool.prototype;
    vi.spyOn(ThreadPool.prototype, 'run').mockImplementation(function (batch, checkpoint) {
      return run.call(this, { ...batch, heavy: true }, checkpoint);
    });
    const job = jobOf(mixedTable(1), { models: ['lda', 'qda'] });
    await createEngine({ ...platform, threads, isSerial: true }).analyse({ session: 'a', job }, silentContext());
    expect(start).toHaveBeenCalledTimes(2);
  });

  it('reports a thread that dies', async () => {
    const threads = nodeThreads(folderWith().save('thread.cjs', 'process.exit(3);').path);
    const { run } = ThreadPool.prototype;
    vi.spyOn(ThreadPool.prototype, 'run').mockImplementation(function (batch, checkpoint) {
      return run.call(this, { ...batch, heavy: true }, checkpoint);
    });
    const job = jobOf(mixedTable(1), { models: ['lda'] });
    const { models } = await createEngine({ ...platform, threads }).analyse({ session: 'a', job }, silentContext());
    expect(models).toMatchObject([{ status: 'failed', error: expect.stringContaining('ended with code 3') }]);
  });
});

describe('the client', () => {
  const clientOf = (worker = path.resolve('dist/worker.js')) => new EngineClient(nodeHost(worker), disk);
  const job = jobOf('default.csv', { response: 'default', models: ['knn', 'lda'] });

  it('hands over the quick models first, and keeps them when KNN is cancelled', async () => {
    const client = clientOf();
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
    const file = folderWith().save('worker.cjs', 'process.exit(3);').path;
    const client = clientOf(file);
    await expect(client.call('outline', { data: job.data })).rejects.toThrow(Fault);
    fs.writeFileSync(file, `require(${JSON.stringify(path.resolve('dist/worker.js'))});`);
    expect((await client.call('outline', { data: job.data })).rows).toBe(10_000);
    client.dispose();
  });

  it('passes on a fault with its place', async () => {
    const client = clientOf();
    const data = saved('x,y\n1,a\n2\n3,a\n4,b\n');
    expect((await problemOf(client.call('outline', { data }))).place).toEqual({ file: 'data', line: 3 });
    client.dispose();
  });

  it.each([
    ['in the midst of an export', false],
    ['just after an export is cancelled', true],
  ])('leaves no rows behind if the editor closes %s', async (_, cancels) => {
    const iris = fs.readFileSync('test/data/iris.csv', 'utf8');
    const { folder, at, list } = folderWith({ 'new.csv': iris + iris.replace(/.*\n/, '').repeat(1000) });
    const input = {
      job: jobOf('iris.csv', { response: 'Species', models: ['lda'] }),
      rows: { path: at('new.csv') },
      out: at('out.csv'),
    };
    const client = clientOf();
    const stop = new AbortController();
    const watcher = fs.watch(folder);
    const scoring = client.call('predict', input, { signal: stop.signal });
    await once(watcher, 'change');
    watcher.close();
    if (cancels) stop.abort();
    client.dispose();
    await expect(scoring).rejects.toThrow(Cancelled);
    expect(list()).toEqual(['new.csv']);
  });
});
