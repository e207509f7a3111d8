import { Matrix, SingularValueDecomposition } from 'ml-matrix';
import { backward, forward } from '../../math/cholesky';
import { dot, sum } from '../../math/vector';
import { lifted } from '../../prepare/row-space';
import type { Checkpoint } from '../../task-context';
import { linearFunctions, type Normals } from '../gaussian/discriminants';
import { gaussianFitter, type GaussianFit } from '../gaussian/gaussian';
import { gaussianSummary } from '../gaussian/summary';
import { spaceOf } from '../linear';
import { linearContributions } from '../linear-contributions';
import { linearJson, scoreLinear, type LinearParameters } from '../linear-parameters';
import type { Training } from '../model';
import type { FitSummary } from '../registry';

/** As in MASS, a discriminant counts when its singular value is above this share of the first. */
const RANK_TOLERANCE = 1e-4;

/**
 * Fisher's discriminants: the principal axes of the class means, weighed by their priors, where the within-class
 * covariance is the identity. Each is signed so that the last class scores no lower than the first.
 */
function discriminants({ means, priors, covariances: [covariance] }: Normals) {
  if (covariance.size === 0) return [];
  const centre = means[0].map((_, j) => sum(means.map((mean, k) => priors[k] * mean[j])));
  const whitened = means.map((mean, k) =>
    forward(
      covariance,
      mean.map((value, j) => Math.sqrt(priors[k]) * (value - centre[j])),
    ),
  );
  const svd = new SingularValueDecomposition(new Matrix(whitened), { autoTranspose: true });
  const firstToLast = means[0].map((value, j) => means.at(-1)![j] - value);
  return svd.diagonal
    .slice(0, means.length - 1)
    .filter((value) => value > RANK_TOLERANCE * svd.diagonal[0])
    .map((value, d) => {
      const axis = backward(covariance, svd.rightSingularVectors.getColumn(d));
      return { variance: value ** 2, axis: dot(axis, firstToLast) < 0 ? axis.map((x) => -x) : axis };
    });
}

/** Linear functions of what the normals lie on, as functions of the terms. */
function ofTerms(functions: Float64Array[], { selection }: GaussianFit, training: Training, checkpoint: Checkpoint) {
  const space = spaceOf(selection, training, checkpoint);
  return space ? lifted(space, functions, checkpoint) : functions;
}

function summarise(fit: GaussianFit, training: Training, checkpoint: Checkpoint): FitSummary {
  const { common, covariances } = gaussianSummary(fit, training, checkpoint);
  const found = discriminants(fit.normals);
  const functions = found.map(({ axis }) => Float64Array.of(0, ...axis));
  const axes = ofTerms(functions, fit, training, checkpoint);
  const between = sum(found.map(({ variance }) => variance));
  return {
    kind: 'lda',
    ...common,
    covariance: covariances?.[0],
    scaling: common.terms.map((_, j) => axes.map((axis) => axis[j + 1])),
    trace: found.map(({ variance }) => variance / between),
  };
}

export const lda = gaussianFitter<LinearParameters>('lda', summarise, {
  parameters: (fit, training, checkpoint) => ({
    terms: fit.selection.terms.list,
    functions: ofTerms(linearFunctions(fit.normals), fit, training, checkpoint),
  }),
  score: scoreLinear,
  contributions: linearContributions,
  centredTerms: ({ terms }) => terms,
  json: linearJson,
});
