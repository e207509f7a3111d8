import type { ModelDefinition } from '../definition';
import type { OddsRatios } from '../diagnostics';
import { logisticTables } from './tables';

export interface LogisticOptions {
  penalty: number | 'auto';
}

export interface LogisticSummary extends OddsRatios {
  kind: 'logistic';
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
  nameInSentence: 'logistic regression',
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
  diagnostics: (summary) => ({ oddsRatios: summary }),
};
