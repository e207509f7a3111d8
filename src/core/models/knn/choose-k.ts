import { argMax, range } from '../../math/vector';
import type { Checkpoint } from '../../task-context';
import type { Training } from '../model';
import { eachNeighbourhood, REACH, type Neighbours } from './search';
import type { KdTree, WeightedPoints } from './kd-tree';

export const LARGEST_USUAL_K = 101;

/** The odd numbers up to `LARGEST_USUAL_K` that the rows allow: an even k only adds ties. */
export function candidates(rows: number): number[] {
  return range((LARGEST_USUAL_K + 1) / 2)
    .map((i) => 2 * i + 1)
    .filter((k) => k === 1 || k < rows);
}

/** Some rows' errors and Brier losses at each k, summed. */
export interface Losses {
  rows: number;
  errors: Float64Array;
  brier: Float64Array;
  /** For each class met: its rows, and at each k how many of them get no vote for it. */
  byClass: { rows: number; unvoted: Float64Array }[];
}

export function noLosses(ks: number[]): Losses {
  return { rows: 0, errors: new Float64Array(ks.length), brier: new Float64Array(ks.length), byClass: [] };
}

/**
 * Adds the queries' losses at every k, from one search: to `plain` as they are, and, for queries that are the tree's
 * own points, to `leftOut` with each row's own vote taken away.
 */
export function addLosses(
  tree: KdTree,
  queries: WeightedPoints,
  classCount: number,
  ks: number[],
  { plain, leftOut }: { plain?: Losses; leftOut?: Losses },
  checkpoint: Checkpoint,
): void {
  const { classes } = tree;
  const votes = new Float64Array(classCount);

  const walk = (query: number, { first, end, distances, cells }: Neighbours, out: number, losses: Losses) => {
    const own = queries.classes[query];
    const rows = queries.sizes[query];
    const { errors, brier } = losses;
    const ofClass = (losses.byClass[own] ??= { rows: 0, unvoted: new Float64Array(ks.length) });
    losses.rows += rows;
    ofClass.rows += rows;
    votes.fill(0);
    votes[own] = -out;
    let total = -out;
    let squares = out;
    for (let i = 0, kth = first - 1, rowsToKth = -out, entry = first; i < ks.length; i++) {
      while (rowsToKth < ks[i] && kth + 1 < end) rowsToKth += cells[4 * ++kth + 3];
      for (const limit = distances[2 * kth] * REACH; entry < end && distances[2 * entry] <= limit; entry++) {
        const voter = classes[cells[4 * entry + 2]];
        const size = cells[4 * entry + 3];
        squares += size * (2 * votes[voter] + size);
        votes[voter] += size;
        total += size;
      }
      if (2 * votes[own] <= total && argMax(votes) !== own) errors[i] += rows;
      if (votes[own] === 0) ofClass.unvoted[i] += rows;
      brier[i] += (rows * ((squares / total - 2 * votes[own]) / total + 1)) / 2;
    }
  };
  eachNeighbourhood(tree, queries, ks.at(-1)! + 1, checkpoint, (query, neighbours) => {
    if (plain) walk(query, neighbours, 0, plain);
    if (leftOut) walk(query, neighbours, 1, leftOut);
  });
}

/** The k of least Brier score, from `ks[first]` on. Scores that differ only by rounding tie, and the smaller k wins. */
function bestK(ks: number[], { brier, rows }: Losses, first = 0): number {
  const least = Math.min(...brier.subarray(first));
  return ks[brier.findIndex((score, i) => i >= first && score <= least + 1e-12 * rows)];
}

/** Tried only where a class is so rare that a least sensitivity is out of reach with fewer. */
const LARGE_KS = [151, 201, 301, 501, 701, 1001];

/**
 * The automatic k. Rows with no positive neighbour all tie at a probability of 0, where no threshold finds them. So
 * under a least sensitivity, k must be large enough that such rows use at most half of the misses that it allows.
 */
export function tunedK(
  { rows: { length: rows }, positive }: Pick<Training, 'rows' | 'positive'>,
  lossesAt: (ks: number[]) => Losses,
  minSensitivity = 0,
): number {
  let ks = candidates(rows);
  let losses = lossesAt(ks);
  const positives = () => (positive === null ? undefined : losses.byClass[positive]);
  if (minSensitivity === 0 || !positives()) return bestK(ks, losses);

  const misses = (1 - minSensitivity) * positives()!.rows;
  if (positives()!.unvoted.at(-1)! > misses / 2 && rows > LARGE_KS[0]) {
    ks = [...ks, ...LARGE_KS.filter((k) => k < rows)];
    losses = lossesAt(ks);
  }
  const { unvoted } = positives()!;
  const allowed = Math.max(misses / 2, unvoted.at(-1)!);
  return bestK(
    ks,
    losses,
    unvoted.findIndex((count) => count <= allowed),
  );
}
