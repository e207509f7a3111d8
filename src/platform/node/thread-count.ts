import { availableParallelism } from 'node:os';

const MOST_THREADS = 8;

/** How many threads share a big job, the caller's own included. `CLASSIFY_THREADS` overrides the number of cores. */
export function threadCount(): number {
  const asked = Math.floor(Number(process.env.CLASSIFY_THREADS));
  return Math.min(asked >= 1 ? asked : availableParallelism(), MOST_THREADS);
}
