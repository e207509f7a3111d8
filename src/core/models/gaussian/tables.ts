// What the summaries of LDA and QDA share.
import { brief } from '../../text/format';
import { matrixTable, type PlainTable } from '../../text/plain-table';

export interface GaussianSummary {
  /** The classes that the training rows hold: all of the report's, unless one is found only among the test rows. */
  classes: string[];
  terms: string[];
  priors: number[];
  /** [class][term] */
  means: number[][];
  method: 'moment' | 'mle';
  regularization: number;
}

export function priorsAndMeans(fit: GaussianSummary, logDeterminants?: number[]): PlainTable[] {
  const { classes } = fit;
  const labels = logDeterminants ? ['Prior', 'log det Σ'] : ['Prior'];
  const priors = fit.priors.map((prior, k) => (logDeterminants ? [prior, logDeterminants[k]] : [prior]));
  const means = fit.terms.map((_, j) => fit.means.map((mean) => mean[j]));
  const regularized = fit.regularization ? `, regularized by ${brief(fit.regularization)}` : '';
  return [
    {
      ...matrixTable('Prior probabilities', 'Class', classes, labels, priors),
      note: `Covariances by the ${fit.method} method${regularized}.`,
    },
    matrixTable('Group means', 'Term', fit.terms, classes, means),
  ];
}

/** A larger matrix is folded away in the panel, and left out of the terminal. */
const OPEN_TERMS = 8;

export function covarianceTable(title: string, terms: string[], matrix: number[][]): PlainTable {
  return { ...matrixTable(title, 'Term', terms, terms, matrix), detail: terms.length > OPEN_TERMS };
}
