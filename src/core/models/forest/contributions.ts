import type { Contributions } from '../contributions';
import { pathSums } from '../ensemble/leaf-sums';
import { nodeMeans } from '../ensemble/node-means';
import type { ForestParameters } from './parameters';

/** The mean over the trees of what each column's splits change the class shares by, along the row's path. */
export function forestContributions(forest: ForestParameters): Contributions {
  const { means, roots } = nodeMeans(forest, true);
  const voters = forest.trees.length + 1;
  return {
    scale: 'probability',
    base: forest.priors.map((prior, k) => (roots[k] + prior) / voters),
    of(codings, sample, checkpoint) {
      const parts = pathSums(forest, means, codings, sample, checkpoint);
      for (let at = 0; at < parts.length; at++) parts[at] /= voters;
      return parts;
    },
  };
}
