import type { ModelDefinition } from '../definition';
import { logisticTables } from './tables';

export interface LogisticOptions {
  penalty: number | 'auto';
}

export interface Coefficient {
  /** In a multinomial fit, the class that is set against the first. */
  class?: string;
  term: string;
  estimate: number;
  /** Null, like `z`, `p` and `oddsInterval`, in a penalised fit and for an unbounded term. */
  stdError: number | null;
  z: number | null;
  p: number | null;
  /** Null where it is too large for a number. */
  oddsRatio: number | null;
  /** The 95% Wald interval of the odds ratio. */
  oddsInterval: [number, number] | null;
  /** The term's standard deviation on the training rows; absent for the intercept and for indicators. */
  spread?: number;
  unbounded?: true;
  /** What glm prints for an unbounded term, when the config asks for the plain fit. It says nothing of the term's worth. */
  asGlm?: Pick<Coefficient, 'stdError' | 'z' | 'p'>;
}

export interface LogisticSummary {
  kind: 'logistic';
  /** The class that the log odds are against: the negative one, or the first that the training rows hold. */
  against: string;
  /** "(Intercept)" first, class by class. */
  coefficients: Coefficient[];
  /** Each category's level that has no term, and that the others are measured against. */
  references: { feature: string; level: string }[];
  penalty: number;
  nullDeviance: number;
  nullDegrees: number;
  deviance: number;
  /** Null, like `aic`, in a penalised fit. */
  residualDegrees: number | null;
  aic: number | null;
  iterations: number;
  /** The least, the quartiles and the greatest of the deviance residuals; two classes only. */
  residuals?: number[];
  /** R's figures, where its cap on the log odds makes them differ from the exact ones. */
  asGlm?: { deviance: number; aic: number; residuals: number[] };
}

export const logisticDefinition: ModelDefinition<LogisticOptions, LogisticOptions, LogisticSummary> = {
  title: 'Logistic',
  phrases: { description: 'regression', detail: 'A straight boundary, with odds ratios and p-values' },
  simplicityRank: 1,
  optionsSchema: ({ section, orAuto, nonNegative }) =>
    section({
      penalty: orAuto(nonNegative, 'a number, 0 or more').describe(
        'The ridge penalty on standardised terms. "auto" uses one only where the plain fit does not exist.',
      ),
    })
      .prefault({})
      .describe('Logistic regression.'),
  resolveOptions: (given) => given,
  tables: logisticTables,
};
