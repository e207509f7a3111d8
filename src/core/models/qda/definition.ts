import type { ModelDefinition } from '../definition';
import {
  discriminantOptions,
  discriminantSchema,
  type DiscriminantOptions,
  type DiscriminantSection,
} from '../gaussian/options';
import { covarianceTable, priorsAndMeans, type GaussianSummary } from '../gaussian/tables';

interface QdaSummary extends GaussianSummary {
  kind: 'qda';
  /** [class][term][term]; absent when that is more numbers than two classes of 200 terms hold. */
  covariances?: number[][][];
  logDeterminants: number[];
}

export const qdaDefinition: ModelDefinition<DiscriminantSection, DiscriminantOptions, QdaSummary> = {
  title: 'QDA',
  phrases: {
    description: 'quadratic discriminant analysis',
    detail: 'A curved boundary, for classes of unlike spread',
  },
  simplicityRank: 5,
  optionsSchema: (values) => discriminantSchema(values).describe('Quadratic discriminant analysis.'),
  resolveOptions: discriminantOptions,
  tables: (fit, { className }) => [
    ...priorsAndMeans(fit, fit.logDeterminants),
    ...(fit.covariances ?? []).map((matrix, k) =>
      covarianceTable(`Covariance of ${className(fit.classes[k])}`, fit.terms, matrix),
    ),
  ],
};
