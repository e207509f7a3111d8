import type { TableFacts } from '../../export/source/model-source';
import type { DiscriminantFacts } from '../gaussian/prose';
import { discriminantR } from '../gaussian/r';

export const qdaR = (table: TableFacts, fit: DiscriminantFacts) =>
  discriminantR({ name: 'qda', covariance: 'scatter[[k]] / max(degrees[k], 1)' }, table, fit);
