// What KNN's R and Python share.
import type { FitFacts, ModelArgument } from '../../export/source/model-source';
import type { KnnOptions } from './definition';

export type KnnFacts = FitFacts<KnnOptions, { k: number }>;

export const VOTERS = 'Every row as near as the k-th, to within 0.01% of its squared distance, has a vote.';

export function neighbourArguments({ options, tuned }: KnnFacts): ModelArgument[] {
  const chosen = options.k === 'auto' && 'The number of neighbours that Classify CSV chose by held-out Brier score';
  return [{ name: 'k', value: tuned.k, chosen }];
}
