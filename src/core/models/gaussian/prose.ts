// What the R and Python of LDA and QDA share.
import { isAlwaysPositive, type FitFacts, type ModelArgument } from '../../export/source/model-source';
import type { DiscriminantOptions } from './options';

export type DiscriminantFacts = FitFacts<DiscriminantOptions, { regularization: number }>;

export const SHRINKAGE =
  'Each covariance moves a share r of the way to a target: 0.9 of the pooled covariance and 0.1 of the identity.';

export function regularizationArguments({ options, tuned: { regularization } }: DiscriminantFacts): ModelArgument[] {
  if (regularization === 0) return [];
  const chosen = options.regularization === 'auto' && 'The regularization that Classify CSV chose by held-out log loss';
  const remark = !isAlwaysPositive(regularization) && 'It is 0 where the plain fit exists.';
  return [{ name: 'r', value: regularization, chosen, remark }];
}
