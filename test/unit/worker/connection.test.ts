import { expect, onTestFinished, test, vi } from 'vitest';
import { Cancelled } from '../../../src/core/task-context';
import { ThreadPool } from '../../../src/engine/pool/thread-pool';
import { channelOf } from '../../../src/platform/node/threads';
import { EngineConnection, serveEngine } from '../../../src/protocol/connection';
import { engine, jobOf, mixedTable } from '../engine/analysed';

function connected(served) {
  const { port1, port2 } = new MessageChannel();
  onTestFinished(() => port1.close());
  serveEngine(() => served, channelOf(port1));
  return new EngineConnection(channelOf(port2));
}

test('cancelling stops the engine in the midst of a fit, and leaves it ready', async () => {
  const stop = new AbortController();
  const { run } = ThreadPool.prototype;
  const runs = vi.spyOn(ThreadPool.prototype, 'run').mockImplementation(function (...given) {
    stop.abort();
    return run.apply(this, given);
  });
  const analyse = vi.fn(engine.analyse);
  const connection = connected({ analyse });
  const input = { session: 'a', job: jobOf(mixedTable(1), { models: ['logistic'] }) };
  await expect(connection.call('analyse', input, { signal: stop.signal })).rejects.toThrow(Cancelled);
  await expect(analyse.mock.results[0].value).rejects.toThrow(Cancelled);
  runs.mockRestore();
  expect((await connection.call('analyse', input)).models).toMatchObject([{ status: 'ok' }]);
});

test('progress and partial reports reach their own call', async () => {
  const connection = connected({
    async analyse({ session }, context) {
      context.progress({ stage: session, done: 0.5 });
      context.partial({ session });
    },
  });
  const heard = async (session) => {
    const all = [];
    const hear = (one) => all.push(one);
    await connection.call('analyse', { session }, { onProgress: hear, onPartial: hear });
    return all;
  };
  expect(await Promise.all(['a', 'b'].map(heard))).toEqual([
    [{ stage: 'a', done: 0.5 }, { session: 'a' }],
    [{ stage: 'b', done: 0.5 }, { session: 'b' }],
  ]);
});

test('a result that cannot be sent fails its call alone', async () => {
  const connection = connected({ ask: async () => () => {}, close: async () => 'closed' });
  await expect(connection.call('ask', {})).rejects.toBeDefined();
  expect(await connection.call('close', {})).toBe('closed');
});
