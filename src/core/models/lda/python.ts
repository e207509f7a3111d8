import type { TableFacts } from '../../export/source/model-source';
import type { DiscriminantFacts } from '../gaussian/prose';
import { discriminantPython } from '../gaussian/python';

export const ldaPython = (table: TableFacts, fit: DiscriminantFacts) =>
  discriminantPython({ name: 'lda', covariance: 'pooled' }, table, fit);
