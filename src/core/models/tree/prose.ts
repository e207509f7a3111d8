// What the tree's R and Python share.
import { comment } from '../../export/source/lines';
import type { FitFacts, ModelArgument } from '../../export/source/model-source';
import { SMOOTHING, type TreeOptions } from './definition';

export type TreeFacts = FitFacts<TreeOptions, { cp: number }>;

export const SMOOTHED = comment(`Each node counts ${SMOOTHING} more rows, in the mix of its parent's probabilities.`);

export function cpArguments({ options, tuned }: TreeFacts): ModelArgument[] {
  const chosen = options.cp === 'auto' && 'The cost of a split that Classify CSV chose by held-out Brier score';
  return [{ name: 'cp', value: tuned.cp, chosen }];
}
