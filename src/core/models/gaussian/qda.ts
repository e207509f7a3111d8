import { logDeterminant } from '../../math/cholesky';
import { gaussianModel } from './gaussian';
import { gaussianSummary } from './summary';

export const qda = gaussianModel('qda', (fit, classes, checkpoint) => {
  const { common, covariances, factors } = gaussianSummary(fit, classes, checkpoint);
  return { kind: 'qda', ...common, covariances, logDeterminants: factors.map(logDeterminant) };
});
