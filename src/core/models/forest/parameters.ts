// A forest's parameters: how they score rows, and how they are saved.
import * as z from 'zod';
import { sum } from '../../math/vector';
import type { Scores } from '../../metrics/scores';
import type { Rows } from '../../prepare/terms';
import { Fault } from '../../problem';
import type { Checkpoint } from '../../task-context';
import type { Ensemble, EnsembleTree } from '../ensemble/ensemble';
import { readEnsemble, savedEnsemble, writeEnsemble } from '../ensemble/json';
import { leafSums } from '../ensemble/leaf-sums';
import { checkPriors, type JsonForm, type ModelShape } from '../json-form';

/** A leaf's values count its rows by class. */
export interface ForestParameters extends Ensemble {
  /** The classes' shares of the training rows. They count as one more tree, so that no probability is 0. */
  priors: number[];
}

export function scoreForest(
  forest: ForestParameters,
  { codings }: ModelShape,
  rows: Rows,
  checkpoint: Checkpoint,
): Scores {
  const { priors, trees, width } = forest;
  const shares = leafSums(forest, codings, rows, true, checkpoint);
  for (let at = 0; at < shares.length; at++) shares[at] = (shares[at] + priors[at % width]) / (trees.length + 1);
  return { probabilities: shares, ranks: shares };
}

function countsAddUp({ rows, values }: EnsembleTree, width: number): boolean {
  const isCounted = (size: number, leaf: number) =>
    size > 0 && sum(values.subarray(leaf * width, (leaf + 1) * width)) === size;
  return values.every((count) => count >= 0) && rows.every(isCounted);
}

export const forestJson: JsonForm<ForestParameters> = {
  write: (forest, shape) => ({ priors: forest.priors, ...writeEnsemble(forest, shape) }),

  read(json, shape) {
    const width = shape.classes.length;
    const shares = z.array(z.number().positive()).length(width);
    const { priors, ...saved } = savedEnsemble.extend({ priors: shares }).parse(json);
    checkPriors(priors);
    const ensemble = readEnsemble(saved, width, shape);
    if (!ensemble.trees.every((tree) => countsAddUp(tree, width)))
      throw new Fault("a leaf's counts do not add up to its rows");
    return { ...ensemble, priors };
  },
};
