import type { Contributions } from '../contributions';
import { pathSums } from '../ensemble/leaf-sums';
import { nodeMeans } from '../ensemble/node-means';
import type { BoostParameters } from './parameters';

/** The sum over the trees of what each column's splits change the score by, along the row's path. */
export function boostContributions(model: BoostParameters): Contributions {
  const { means, roots } = nodeMeans(model, false);
  const base = model.start.map((start, k) => start + roots[k]);
  // Of two classes, the first has the score 0.
  const isBinary = model.width === 1;
  return {
    scale: 'log-odds',
    base: isBinary ? [0, ...base] : base,
    of(codings, sample, checkpoint) {
      const sums = pathSums(model, means, codings, sample, checkpoint);
      if (!isBinary) return sums;
      const parts = new Float64Array(2 * sums.length);
      for (let at = 0; at < sums.length; at++) parts[2 * at + 1] = sums[at];
      return parts;
    },
  };
}
