import { parentPort } from 'node:worker_threads';
import { runNext, type BatchState, type Result } from './batch-state';

parentPort!.on('message', (state: BatchState) => {
  const results: Result[] = [];
  for (let result = runNext(state); result; result = runNext(state)) results.push(result);
  parentPort!.postMessage(results);
});
