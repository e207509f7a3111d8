import { sqlLookup, sqlSum, type SqlModelColumns, type SqlScores } from '../../export/source/sql';
import { sum } from '../../math/vector';
import type { ModelShape } from '../json-form';
import { ZERO_PROBABILITY, type BayesParameters } from './parameters';

/** log πₖ, plus each number's −log σ − ((x − μ) / σ)² / 2, plus the log probability of each category's level. */
export function bayesSql(
  { priors, numbers, categories }: BayesParameters,
  _: ModelShape,
  columns: SqlModelColumns,
): SqlScores {
  const { number } = columns;
  const levels = sum(categories.map(({ probabilities }) => probabilities.length));
  columns.reserve(priors.length * (numbers.length + levels), () => 'Use fewer features.');
  const values = numbers.map(({ feature, standardDeviations }) =>
    columns.centred(
      feature,
      0,
      standardDeviations.map((sd) => 1 / sd),
    ),
  );
  const logs = priors.map((prior, k) =>
    sqlSum([
      number(Math.log(prior) - sum(numbers.map(({ standardDeviations }) => Math.log(standardDeviations[k])))),
      ...numbers.map(
        ({ means, standardDeviations }, j) =>
          `${number(-0.5)} * power((${values[j]} - ${number(means[k])}) / ${number(standardDeviations[k])}, 2)`,
      ),
      ...categories.map(({ feature, probabilities }) =>
        sqlLookup(
          (level) => columns.isLevel(feature, [level]),
          probabilities.map((byClass) => number(Math.log(byClass[k] || ZERO_PROBABILITY))),
        ),
      ),
    ]),
  );
  return { logs };
}
