import type { TableFacts } from '../../export/source/model-source';
import type { DiscriminantFacts } from '../gaussian/prose';
import { discriminantPython } from '../gaussian/python';

export const qdaPython = (table: TableFacts, fit: DiscriminantFacts) =>
  discriminantPython({ name: 'qda', covariance: 'scatter[k] / max(degrees[k], 1)' }, table, fit);
