import { logDeterminant, solve, type Cholesky } from '../../math/cholesky';
import { dot } from '../../math/vector';
import { softmax, type Scores } from '../../metrics/scores';
import { BLOCK_ROWS } from '../../prepare/block';
import { blockOf, eachBlock } from '../../prepare/design';
import { origins, type Rows, type Terms } from '../../prepare/terms';
import type { Checkpoint } from '../../task-context';
import { linearScores } from '../linear-parameters';

/** A normal distribution for each class. */
export interface Normals {
  terms: Terms;
  priors: number[];
  means: Float64Array[];
  /** One covariance that all classes share, or one for each. */
  matrices: Float64Array[];
  /** The same, factored. */
  covariances: Cholesky[];
}

/** δₖ(x) = dₖᵀ Σ⁻¹ (x − μ₁) − ½ dₖᵀ Σ⁻¹ dₖ + log πₖ, where dₖ = μₖ − μ₁. */
export function linearFunctions({ terms, priors, means, covariances }: Normals): Float64Array[] {
  const first = origins(terms).map((origin, j) => means[0][j] - origin);
  return means.map((mean, k) => {
    const gap = mean.map((value, j) => value - means[0][j]);
    const slopes = solve(covariances[0], gap);
    return Float64Array.of(Math.log(priors[k]) - dot(slopes, first) - dot(slopes, gap) / 2, ...slopes);
  });
}

/** δₖ(x) = −½ (x − μₖ)ᵀ Σₖ⁻¹ (x − μₖ) − ½ log det Σₖ + log πₖ. */
export function quadraticScores(
  { terms, priors, means, covariances }: Normals,
  { features, rows }: Rows,
  checkpoint: Checkpoint,
) {
  const classes = priors.length;
  const block = blockOf(terms, features);
  const origin = origins(terms);
  const measures = means.map((mean, k) =>
    block.distancesFrom({ centre: mean.map((value, j) => value - origin[j]), covariance: covariances[k] }, checkpoint),
  );
  const constants = priors.map((prior, k) => Math.log(prior) - logDeterminant(covariances[k]) / 2);
  const logs = new Float64Array(rows.length * classes);
  const distances = new Float64Array(BLOCK_ROWS);
  eachBlock(block, rows, checkpoint, (loaded, first) => {
    for (let k = 0; k < classes; k++) {
      measures[k](distances);
      for (let i = 0; i < loaded.length; i++) logs[(first + i) * classes + k] = constants[k] - distances[i] / 2;
    }
  });
  return softmax(logs, classes);
}

export function posteriors(normals: Normals, rows: Rows, checkpoint: Checkpoint): Scores {
  return normals.covariances.length === 1
    ? linearScores(normals.terms, linearFunctions(normals), rows, checkpoint)
    : quadraticScores(normals, rows, checkpoint);
}
