import type { TableFacts } from '../../export/source/model-source';
import type { DiscriminantFacts } from '../gaussian/prose';
import { discriminantR } from '../gaussian/r';

export const ldaR = (table: TableFacts, fit: DiscriminantFacts) =>
  discriminantR({ name: 'lda', extra: 'tol = 1e-8', covariance: 'pooled' }, table, fit);
