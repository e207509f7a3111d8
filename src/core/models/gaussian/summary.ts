import { symmetricRows } from '../../math/cholesky';
import { classMoments } from '../../prepare/moments';
import { isWide } from '../../prepare/selection';
import { termNames } from '../../prepare/terms';
import type { Checkpoint } from '../../task-context';
import type { Training } from '../model';
import { covariancesOf } from './covariance';
import type { GaussianFit } from './gaussian';

/** The report leaves out covariances past this many numbers, so that its size stays bounded. */
const MOST_NUMBERS = { lda: 200 ** 2, qda: 2 * 200 ** 2 };

/** What LDA and QDA both report, and their covariances, in the terms' own units. */
export function gaussianSummary(
  { selection, estimator, normals }: GaussianFit,
  training: Training,
  checkpoint: Checkpoint,
) {
  const size = selection.terms.list.length;
  const isReported = normals.matrices.length * size ** 2 <= MOST_NUMBERS[estimator.kind];
  const matrices = () =>
    isWide(selection)
      ? covariancesOf(classMoments(selection.terms, training, checkpoint), estimator)
      : normals.matrices;
  return {
    common: {
      classes: training.classes,
      terms: termNames(selection.terms),
      priors: normals.priors,
      means: selection.byClass.map(({ mean }) => Array.from(mean)),
      method: estimator.method,
      regularization: estimator.regularization,
    },
    covariances: isReported ? matrices().map((matrix) => symmetricRows(matrix, size)) : undefined,
  };
}
