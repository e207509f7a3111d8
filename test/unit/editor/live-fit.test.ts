import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { editedText } from '../../../src/core/config/edit-text';
import { Fault } from '../../../src/core/problem';
import { LiveFit } from '../../../src/editor/fit/live-fit';
import { disk } from '../../../src/platform/node/disk';
import { readSavedConfig } from '../../../src/platform/read-config';

/** A fit whose engine answers only when, and in the order that, the test says. */
function liveFit(config = '{"response": "y"}', mode = 'fit') {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'classify-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  const at = (name) => path.join(folder, name);
  const write = (name, text) => fs.writeFileSync(at(name), text);
  write('a.csv', 'x,y');
  write('a.classify.json', config);
  const [calls, told, unsaved] = [[], [], new Map()];
  const fit = new LiveFit({ data: at('a.csv') }, mode, {
    engine: {
      call: (_, { job }, options) => new Promise((resolve, reject) => calls.push({ job, resolve, reject, ...options })),
    },
    files: disk,
    unsavedVersion: (file) => unsaved.get(file)?.length,
    editConfig: async (base, edits) => {
      await fs.promises.writeFile(base.path, editedText(base.text, edits));
      return true;
    },
    readConfig: async (file) => unsaved.get(file) ?? readSavedConfig(disk, file),
    sourceOf: (file) => ({ path: file }),
    tell: (status) => told.push(status),
  });
  const call = (n) => vi.waitUntil(() => calls[n], { timeout: 30_000, interval: 5 });
  const finish = async (n, report) => ((await call(n)).resolve(report), fit.settled());
  fit.refit();
  return { fit, at, write, unsaved, told, call, finish };
}

it.each([
  ['fit', ['knn']],
  ['compare', ['lda', 'qda']],
])('in %s mode analyses %j', async (mode, models) => {
  const { call } = liveFit('{"response": "y", "model": "knn", "models": ["lda", "qda"]}', mode);
  expect((await call(0)).job.models).toEqual(models);
});

it('never lets a late result, partial or fault replace a newer one', async () => {
  const { fit, call, finish, told } = liveFit();
  const late = [];
  for (let save = 0; save < 10; save++) {
    late.push(await call(save));
    fit.refit();
  }
  await finish(10, { id: 'newest' });
  expect(late.every(({ signal }) => signal.aborted)).toBe(true);
  for (const [i, { onPartial, onProgress, resolve, reject }] of late.entries()) {
    onPartial({ id: 'late' });
    onProgress({ stage: 'late', done: 1 });
    if (i % 2) resolve({ id: 'late' });
    else reject(new Fault('late'));
  }
  fit.refit();
  await finish(11, { id: 'newest' });
  expect(JSON.stringify(told)).not.toContain('late');
});

it.each([
  ['the slider', ({ fit }) => fit.edit([{ path: ['threshold'], value: 0.3 }]), false],
  [
    'a saved rule',
    ({ write }) => write('a.classify.json', '{"response": "y", "threshold": {"maximize": "mcc"}}'),
    false,
  ],
  ['Run', ({ fit }) => fit.edit([{ path: ['alwaysRun'], value: ['knn'] }]), false],
  ['other features', ({ fit }) => fit.edit([{ path: ['features'], value: ['x'] }]), true],
  ['a saved table', ({ write }) => write('a.csv', 'x,y,z'), true],
])('after %s, leaves the work under way to the engine only if it is still of use', async (_, change, stopped) => {
  const live = liveFit('{"response": "y"}', 'compare');
  const first = await live.call(0);
  await change(live);
  await live.fit.refitIfChanged();
  const second = await live.call(1);
  expect(first.signal.aborted).toBe(stopped);
  await live.fit.cancel();
  expect([first.signal.aborted, second.signal.aborted]).toEqual([true, true]);
});

it.each([
  ['unfinished, with others pending', [], ['boost', 'knn'], undefined, 'cancelled'],
  ['unfinished, beside one that the user named', ['qda'], ['qda', 'knn'], ['qda'], 'cancelled'],
  ['unfinished, and the last', [], ['knn'], undefined, 'working'],
  ['finished', ['qda'], ['qda'], ['qda', 'knn'], 'cancelled'],
])('on Cancel, takes back only an unfinished Run, and fits no more: %s', async (_, written, pending, left, status) => {
  const { fit, at, call, finish } = liveFit(JSON.stringify({ response: 'y', alwaysRun: written }), 'compare');
  const fixes = [{ edits: [{ path: ['alwaysRun'], value: [...written, 'knn'] }] }];
  await finish(0, { models: [{ name: 'knn', status: 'not-run', fixes }] });
  await fit.runSlowModel('knn');
  const running = await call(1);
  running.onPartial({ models: pending.includes('knn') ? [] : [{ name: 'knn', status: 'ok' }], pending });
  const cancelling = fit.cancel();
  if (pending.includes('knn')) fit.saved();
  await cancelling;
  await fit.refitIfChanged();
  expect(running.signal.aborted).toBe(true);
  expect(JSON.parse(fs.readFileSync(at('a.classify.json'), 'utf8')).alwaysRun).toEqual(left);
  expect(fit.status.type).toBe(status);
  if (status === 'working') expect((await call(2)).job.optional).toContain('knn');
});

it('stops the work under way when the config breaks', async () => {
  const { fit, call, write } = liveFit();
  const { signal } = await call(0);
  write('a.classify.json', '{"response": ');
  await fit.refitIfChanged();
  await fit.settled();
  expect(signal.aborted).toBe(true);
});

it('keeps the last result, as stale, under a broken config', async () => {
  const { fit, write, finish } = liveFit();
  await finish(0, { id: 'good' });
  write('a.classify.json', '{"response": ');
  await fit.refitIfChanged();
  expect(await fit.settled()).toBeUndefined();
  expect(fit.status).toMatchObject({ type: 'problem', problem: { place: { file: 'config' } } });
  expect(fit.result.report).toEqual({ id: 'good' });
});

it('stops a question for a refit, and puts it again only when no new report comes', async () => {
  const { fit, call, finish } = liveFit();
  await finish(0, {});
  const stop = async (n) => {
    const { signal, reject } = await call(n);
    fit.refit();
    reject(signal.reason);
  };
  const answer = fit.ask({ topic: 'importance' });
  await stop(1);
  (await call(2)).reject(new Fault('No such column.'));
  (await call(3)).resolve('of the old report');
  expect(await answer).toBe('of the old report');

  const dropped = fit.ask({ topic: 'importance' });
  await stop(4);
  await finish(5, {});
  expect(await dropped).toBeUndefined();
});

it('stays cancelled until something changes', async () => {
  const { fit, call, finish, write } = liveFit();
  const { signal } = await call(0);
  fit.cancel();
  expect(signal.aborted).toBe(true);
  await finish(0, { id: 'too late' });
  await fit.refitIfChanged();
  expect([fit.status.type, fit.result]).toEqual(['cancelled', undefined]);
  write('a.csv', 'x,y,z');
  await fit.refitIfChanged();
  expect((await finish(1, { id: 'next' })).report).toEqual({ id: 'next' });
});

it('shows a failure of the engine, and recovers', async () => {
  const { fit, call, finish } = liveFit();
  (await call(0)).reject(new Fault('The worker stopped.'));
  await fit.settled();
  expect(fit.status).toEqual({ type: 'problem', problem: { message: 'The worker stopped.' } });
  fit.refit();
  expect((await finish(1, { id: 'again' })).report).toEqual({ id: 'again' });
});

it.each(['a.csv', 'test.csv'])('drops a result when %s was rewritten under it', async (file) => {
  const { call, finish, write, told } = liveFit(
    '{"response": "y", "validation": {"method": "file", "test": "test.csv"}}',
  );
  const first = await call(0);
  write(file, 'x,y,z');
  first.resolve({ id: 'mixed' });
  await finish(1, { id: 'whole' });
  expect(told.flatMap(({ report }) => report ?? [])).toEqual([{ id: 'whole' }]);
});

it("moves to the folder's config when the table's own is deleted, and says when there is none", async () => {
  const { fit, at, write, finish } = liveFit();
  await finish(0, {});
  fs.rmSync(at('a.classify.json'));
  await fit.refitIfChanged();
  await fit.settled();
  expect(fit.status.problem.message).toMatch(/config of a\.csv is gone/);
  write('.classify.json', '{"response": "x"}');
  await fit.refitIfChanged();
  expect((await finish(1, {})).job.config.response).toBe('x');
});

it('ignores typing, but refits when unsaved text that it used is thrown away', async () => {
  const { fit, at, unsaved, finish } = liveFit();
  await finish(0, {});
  unsaved.set(at('a.classify.json'), '{"response": "x"}');
  await fit.refitIfChanged();
  expect(fit.status.type).toBe('report');
  fit.refit();
  expect((await finish(1, {})).job.config.response).toBe('x');
  unsaved.clear();
  await fit.refitIfChanged();
  expect((await finish(2, {})).job.config.response).toBe('y');
});

it('hands over the model that has just been picked, and not the one before', async () => {
  const { fit, call, finish } = liveFit();
  await finish(0, { id: 'logistic' });
  void fit.edit([{ path: ['model'], value: 'knn' }]);
  const result = fit.upToDate();
  (await call(1)).resolve({ id: 'knn' });
  expect(await result).toMatchObject({ report: { id: 'knn' }, job: { models: ['knn'] } });
});

it('keeps the finished models of a cancelled comparison, but no older report', async () => {
  const { fit, call } = liveFit('{"response": "y"}', 'compare');
  const cancel = async (n, partial) => {
    const { onPartial, onProgress, reject, signal } = await call(n);
    if (partial) onPartial(partial);
    onProgress({ stage: 'Fitting KNN', done: 0.1 });
    fit.cancel();
    reject(new Fault(signal.reason));
    return fit.upToDate();
  };
  expect((await cancel(0, { pending: ['knn'] })).report).toEqual({ pending: ['knn'] });
  fit.refit();
  expect(await cancel(1)).toBeUndefined();
});

it('knows when the lines of a result no longer hold', async () => {
  const { fit, at, unsaved, finish } = liveFit();
  const edited = () => fit.result.inputs.stamps.edited(at('a.csv'));
  await finish(0, {});
  expect(edited()).toBe(false);
  unsaved.set(at('a.csv'), 'x,y,z');
  expect(edited()).toBe(true);
  fit.refit();
  await finish(1, {});
  expect(edited()).toBe(false);
  unsaved.set(at('a.csv'), 'x');
  expect(edited()).toBe(true);
});

it('goes stale when the folder is gone', async () => {
  const { fit, at, finish } = liveFit();
  await finish(0, {});
  for (const name of ['a.csv', 'a.classify.json']) fs.rmSync(at(name));
  expect(await fit.upToDate()).toBeUndefined();
  expect(fit.status.problem.message).toMatch(/a\.csv has been moved or deleted/);
});

it('refuses a config that names another table, and offers to name this one', async () => {
  const { fit, finish } = liveFit('{"data": "b.csv", "response": "y"}');
  await fit.settled();
  await fit.edit(fit.status.problem.fixes[0].edits);
  expect((await finish(0, {})).job.config.data).toBe('a.csv');
});

it('leads to the config, and not to the table, while the encoding is in doubt', async () => {
  const { fit, call } = liveFit();
  const fixes = [{ title: 'Read as', edits: [{ path: ['csv', 'encoding'], value: 'windows-1252' }] }];
  (await call(0)).reject(new Fault('Not UTF-8.', { place: { file: 'data', line: 2 }, fixes }));
  await fit.settled();
  expect(fit.status.problem.place).toEqual({ file: 'config', path: ['csv', 'encoding'] });
});

it('drops a question that its caller cancels', async () => {
  const { fit, call, finish } = liveFit();
  await finish(0, {});
  const stop = new AbortController();
  const answer = fit.ask({ topic: 'importance' }, { signal: stop.signal });
  const { signal, reject } = await call(1);
  stop.abort();
  expect(signal.aborted).toBe(true);
  reject(signal.reason);
  expect(await answer).toBeUndefined();
});
