import { Worker } from 'node:worker_threads';
import { Fault, type Problem } from '../../core/problem';
import type { Part } from '../../core/table/join';
import { readPart, type PartTask } from './part';
import { CutInQuote } from './records';

export type PartOutcome = { part: Part } | { problem: Problem } | { cutInQuote: true };

const BREATH_MS = 25;

/** Awaits `work`, calling `breathe` meanwhile, which may throw to stop the wait. */
export async function breathing<T>(work: Promise<T>, breathe: () => void): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const stopped = new Promise<never>((_, reject) => {
    timer = setInterval(() => {
      try {
        breathe();
      } catch (error) {
        reject(error);
      }
    }, BREATH_MS);
  });
  return Promise.race([work, stopped]).finally(() => clearInterval(timer));
}

/** Reads the first part here and each other in a thread. The earliest part's fault wins, as it would on one thread. */
export async function readParts(
  [own, ...others]: PartTask[],
  threadFile: string,
  breathe: () => void,
): Promise<Part[]> {
  const threads = others.map((workerData) => new Worker(threadFile, { workerData }));
  const outcomes = threads.map(
    (thread) => new Promise<PartOutcome | Error>((resolve) => thread.once('message', resolve).on('error', resolve)),
  );
  try {
    const parts = [await readPart(own, breathe)];
    for (const pending of outcomes) {
      const outcome = await breathing(pending, breathe);
      if (outcome instanceof Error) throw outcome;
      if ('problem' in outcome) throw new Fault(outcome.problem.message, outcome.problem);
      if ('cutInQuote' in outcome) throw new CutInQuote();
      parts.push(outcome.part);
    }
    return parts;
  } finally {
    for (const thread of threads) void thread.terminate();
  }
}
