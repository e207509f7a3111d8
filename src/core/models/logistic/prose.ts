// What logistic regression's R and Python share.
import { comment } from '../../export/source/lines';
import { isAlwaysPositive, type FitFacts, type ModelArgument, type TableFacts } from '../../export/source/model-source';
import type { LogisticOptions } from './definition';

export type LogisticFacts = FitFacts<LogisticOptions, { penalty: number }>;

export const RIDGE = 'Ridge adds penalty / 2 times the sum of squared coefficients, on standardised terms.';

export function penaltyArguments({ options, tuned: { penalty } }: LogisticFacts): ModelArgument[] {
  if (penalty === 0) return [];
  const chosen = options.penalty === 'auto' && 'The ridge penalty that Classify CSV chose by held-out log loss';
  return [
    {
      name: 'penalty',
      value: penalty,
      chosen,
      remark: !isAlwaysPositive(penalty) && 'It is 0 where the plain fit exists.',
    },
  ];
}

export function unboundedComment({ noteCodes }: TableFacts): string | false {
  return (
    noteCodes.includes('separation') &&
    comment(
      'Where terms separate the classes, their estimates have no finite value. Each library stops at its own point,',
      'perhaps with a warning, so the log loss can differ from the report.',
    )
  );
}
