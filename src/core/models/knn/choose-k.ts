import { argMax, range } from '../../math/vector';
import type { NeighbourCurve } from '../../report/questions';
import type { Pulse } from '../../watch';
import { eachNeighbourhood, REACH, type Neighbours } from './search';
import type { Tree } from './tree';

export type Errors = Omit<NeighbourCurve, 'chosen'>;

/** The odd numbers up to 101 that the rows allow: an even k only adds ties. */
export function candidates(rows: number): number[] {
  return range(51)
    .map((i) => 2 * i + 1)
    .filter((k) => k === 1 || k < rows);
}

/** Each training row's error at every k, when it is left out and when it is not, from one search. */
export function errorsByK(tree: Tree, classCount: number, ks: number[], pulse: Pulse): Errors {
  const { classes, sizes } = tree;
  const [heldOutError, trainingError, heldOutBrier] = range(3).map(() => new Float64Array(ks.length));
  const votes = new Float64Array(classCount);

  /** Counts the votes at each k in turn. With `out` 1, one of the point's own rows is left out. */
  const walk = (point: number, { first, end, distances, cells }: Neighbours, out: number, errors: Float64Array) => {
    const own = classes[point];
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
      if (2 * votes[own] <= total && argMax(votes) !== own) errors[i] += sizes[point];
      if (out) heldOutBrier[i] += (sizes[point] * (squares / (total * total) - (2 * votes[own]) / total + 1)) / 2;
    }
  };
  eachNeighbourhood(tree, tree, ks.at(-1)! + 1, pulse, (point, neighbours) => {
    walk(point, neighbours, 1, heldOutError);
    walk(point, neighbours, 0, trainingError);
  });

  const rows = sizes.reduce((total, size) => total + size);
  const shares = (totals: Float64Array) => Array.from(totals, (total) => total / rows);
  return {
    k: ks,
    heldOutError: shares(heldOutError),
    trainingError: shares(trainingError),
    heldOutBrier: shares(heldOutBrier),
  };
}

/** The k of least Brier score. Scores that differ only by rounding tie, and the smaller k wins. */
export function bestK({ k, heldOutBrier }: Errors): number {
  const least = Math.min(...heldOutBrier);
  return k[heldOutBrier.findIndex((score) => score <= least + 1e-12)];
}
