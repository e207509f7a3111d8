import { logDeterminant } from '../../math/cholesky';
import type { Checkpoint } from '../../task-context';
import { gaussianFitter, type GaussianFit } from '../gaussian/gaussian';
import { gaussianSummary } from '../gaussian/summary';
import type { FitSummary } from '../registry';
import { quadraticJson, scoreQuadratic, type QuadraticParameters } from './parameters';

function summarise(fit: GaussianFit, classes: string[], checkpoint: Checkpoint): FitSummary {
  const { common, covariances, factors } = gaussianSummary(fit, classes, checkpoint);
  return { kind: 'qda', ...common, covariances, logDeterminants: factors.map(logDeterminant) };
}

export const qda = gaussianFitter<QuadraticParameters>('qda', summarise, {
  parameters: ({ selection, normals: { priors, means, matrices, covariances }, space }) => ({
    terms: selection.terms.list,
    axes: space?.axes,
    normals: { priors, means, matrices, covariances },
  }),
  score: scoreQuadratic,
  json: quadraticJson,
});
