import { parentPort, workerData } from 'node:worker_threads';
import { Fault } from '../../core/problem';
import { readPart } from '../../engine/reading/part';
import { CutInQuote } from '../../engine/reading/records';
import type { PartOutcome } from '../../engine/reading/threads';

const reply = (outcome: PartOutcome) => parentPort?.postMessage(outcome);

// Cancelling ends the whole thread, so it has nothing to check between chunks.
void readPart(workerData, () => {}).then(
  (part) => reply({ part }),
  (error: unknown) => {
    if (error instanceof Fault) reply({ problem: error.problem });
    else if (error instanceof CutInQuote) reply({ cutInQuote: true });
    else throw error;
  },
);
