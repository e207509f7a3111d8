import { logDeterminant } from '../../math/cholesky';
import { range, sum } from '../../math/vector';
import { lifted, type RowSpace } from '../../prepare/row-space';
import { isWide } from '../../prepare/selection';
import type { Checkpoint } from '../../task-context';
import { DIAGONAL_SHARE } from '../gaussian/covariance';
import { gaussianFitter, type GaussianFit } from '../gaussian/gaussian';
import { gaussianSummary } from '../gaussian/summary';
import { spaceOf } from '../linear';
import type { Training } from '../model';
import type { FitSummary } from '../registry';
import { quadraticContributions } from './contributions';
import { inEchelonForm } from './echelon';
import { quadraticJson, scoreQuadratic, type QuadraticParameters } from './parameters';

/** In the terms' own units. Outside the row space, a standardised covariance is its diagonal target alone. */
function logDeterminants({ selection, estimator, normals }: GaussianFit): number[] {
  const { variances, regularization } = estimator;
  const outside = variances.length - normals.terms.list.length;
  const rest = isWide(selection)
    ? sum(variances.map(Math.log)) + outside * Math.log(DIAGONAL_SHARE * regularization)
    : 0;
  return normals.covariances.map((factor) => logDeterminant(factor) + rest);
}

function summarise(fit: GaussianFit, training: Training, checkpoint: Checkpoint): FitSummary {
  const { common, covariances } = gaussianSummary(fit, training, checkpoint);
  return { kind: 'qda', ...common, covariances, logDeterminants: logDeterminants(fit) };
}

/** Each axis as a linear function of the terms. */
function axesOf(space: RowSpace, checkpoint: Checkpoint): Float64Array[] {
  const { length } = space.axes;
  const units = range(length).map((a) => new Float64Array(length + 1).fill(1, a + 1, a + 2));
  return lifted(space, units, checkpoint);
}

export const qda = gaussianFitter<QuadraticParameters>('qda', summarise, {
  parameters({ selection, normals: { priors, means, matrices, covariances } }, training, checkpoint) {
    const space = spaceOf(selection, training, checkpoint);
    return {
      terms: selection.terms.list,
      axes: space && axesOf(space, checkpoint),
      normals: { priors, means, matrices, covariances },
    };
  },
  portable: inEchelonForm,
  score: scoreQuadratic,
  contributions: quadraticContributions,
  centredTerms: ({ terms }) => terms,
  json: quadraticJson,
});
