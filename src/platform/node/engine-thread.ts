import { parentPort } from 'node:worker_threads';
import { createEngine } from '../../engine/engine';
import type { CallContext } from '../../protocol/calls';
import { failureOf } from '../../protocol/failure';
import type { FromWorker, ToWorker } from '../../protocol/worker-messages';

const engine = createEngine();
const send = (message: FromWorker) => parentPort!.postMessage(message);

parentPort!.on('message', async ({ id, name, input, cancelled }: ToWorker) => {
  const call = engine[name] as (input: ToWorker['input'], context: CallContext) => Promise<unknown>;
  try {
    const output = await call(input, {
      cancelled,
      progress: (progress) => send({ id, type: 'progress', progress }),
      partial: (report) => send({ id, type: 'partial', report }),
    });
    send({ id, type: 'done', output });
  } catch (error) {
    send({ id, type: 'failed', failure: failureOf(error) });
  }
});
