// The options that LDA and QDA share.
import type { GivenPriors } from '../../schema-values';
import type { OptionsContext, SchemaValues } from '../definition';

export interface DiscriminantOptions {
  method: 'moment' | 'mle';
  /** In the order of the classes, summing to 1. Absent for the class shares of the training rows. */
  priors?: number[];
  regularization: number | 'auto';
}

export type DiscriminantSection = Omit<DiscriminantOptions, 'priors'> & { priors?: GivenPriors };

export function discriminantSchema({ section, oneOf, orAuto, between, priors }: SchemaValues) {
  return section({
    method: oneOf(['moment', 'mle'])
      .default('moment')
      .describe('The divisor of the covariance: "moment" is unbiased, "mle" divides by the number of rows.'),
    priors: priors
      .optional()
      .describe("Each class's prior probability. The default is its share of the training rows."),
    regularization: orAuto(between(0, 1, 'a number from 0 to 1'), 'a number from 0 to 1').describe(
      'How far the covariance shrinks toward a stable target, from 0 to 1. "auto" shrinks only a singular one.',
    ),
  }).prefault({});
}

export function discriminantOptions(
  { priors, ...rest }: DiscriminantSection,
  context: OptionsContext,
): DiscriminantOptions {
  return priors ? { ...rest, priors: context.resolvePriors(priors) } : rest;
}
