// What naive Bayes's R and Python share.
import { comment } from '../../export/source/lines';
import { isAlwaysPositive, type FitFacts, type ModelArgument } from '../../export/source/model-source';
import type { BayesOptions } from './definition';
import { ZERO_PROBABILITY } from './parameters';

export type BayesFacts = FitFacts<BayesOptions, { laplace: number }>;

export const NO_SPREAD = comment("A class with no spread gets the variance of all the rows, over the class's size.");
export const ZERO_LEVEL = comment(`As in e1071's predict, a probability of 0 counts as ${ZERO_PROBABILITY}.`);

export function laplaceArguments({ options, tuned: { laplace } }: BayesFacts): ModelArgument[] {
  if (laplace === 0) return [];
  const chosen = options.laplace === 'auto' && 'What Classify CSV added to every count, since a class lacks a level';
  return [
    { name: 'laplace', value: laplace, chosen, remark: !isAlwaysPositive(laplace) && 'It is 0 where none does.' },
  ];
}
