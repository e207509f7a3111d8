import { fixed } from '../../text/format';
import { matrixTable } from '../../text/plain-table';
import type { ModelDefinition } from '../definition';
import type { ProjectionAxes } from '../diagnostics';
import {
  discriminantOptions,
  discriminantSchema,
  type DiscriminantOptions,
  type DiscriminantSection,
} from '../gaussian/options';
import { covarianceTable, priorsAndMeans, type GaussianSummary } from '../gaussian/tables';

interface LdaSummary extends GaussianSummary, ProjectionAxes {
  kind: 'lda';
  /** Absent past 200 terms. */
  covariance?: number[][];
}

export const ldaDefinition: ModelDefinition<DiscriminantSection, DiscriminantOptions, LdaSummary> = {
  title: 'LDA',
  phrases: { description: 'linear discriminant analysis', detail: 'A straight boundary, steady on few rows' },
  simplicityRank: 2,
  optionsSchema: (values) => discriminantSchema(values).describe('Linear discriminant analysis.'),
  resolveOptions: discriminantOptions,
  tables(fit) {
    const names = fit.trace.map((_, d) => `LD${d + 1}`);
    const trace = fit.trace.map((share, d) => `${names[d]} ${fixed(share, 4)}`).join(', ');
    return [
      ...priorsAndMeans(fit),
      {
        ...matrixTable('Coefficients of linear discriminants', 'Term', fit.terms, names, fit.scaling),
        note: names.length > 1 ? `Proportion of trace: ${trace}.` : undefined,
      },
      ...(fit.covariance ? [covarianceTable('Pooled covariance', fit.terms, fit.covariance)] : []),
    ];
  },
  diagnostics: (summary) => ({ projection: summary }),
};
