import { parentPort } from 'node:worker_threads';
import { runNext, type Result, type Shift } from './shift';

parentPort!.on('message', (shift: Shift) => {
  const results: Result[] = [];
  for (let result = runNext(shift); result; result = runNext(shift)) results.push(result);
  parentPort!.postMessage(results);
});
