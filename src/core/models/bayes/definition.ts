import type { ModelDefinition } from '../definition';
import { bayesTables } from './tables';

export interface BayesOptions {
  laplace: number | 'auto';
}

export interface BayesSummary {
  kind: 'bayes';
  /** The classes that the training rows hold: all of the report's, unless one is found only among the test rows. */
  classes: string[];
  priors: number[];
  laplace: number;
  /** `means` and `standardDeviations` are by class. */
  numbers: { feature: string; means: number[]; standardDeviations: number[] }[];
  /** `probabilities` is [level][class]. Each class's sum to 1. */
  categories: { feature: string; levels: string[]; probabilities: number[][] }[];
}

export const bayesDefinition: ModelDefinition<BayesOptions, BayesOptions, BayesSummary> = {
  title: 'Naive Bayes',
  nameInSentence: 'naive Bayes',
  phrases: { description: 'independent features', detail: 'Each feature weighed alone, steady on many features' },
  simplicityRank: 3,
  optionsSchema: ({ section, orAuto, nonNegative }) =>
    section({
      laplace: orAuto(nonNegative, 'a number, 0 or more').describe(
        'Added to the count of each level in each class. "auto" is 0, or 1 when a class lacks a level.',
      ),
    })
      .prefault({})
      .describe('Naive Bayes.'),
  resolveOptions: (given) => given,
  tables: bayesTables,
};
