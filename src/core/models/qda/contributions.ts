import { logDeterminant, solve } from '../../math/cholesky';
import { addMultiple, dot } from '../../math/vector';
import { origins, writeTermValues } from '../../prepare/terms';
import type { Contributions } from '../contributions';
import type { ModelShape } from '../json-form';
import type { QuadraticParameters } from './parameters';

/**
 * With m the training mean, z = x − m and d = μ − m, a class's score is δ(m) + zᵀ Σ⁻¹ (d − z/2), and term j gives the
 * j-th product of that sum. So two terms share their cross product equally, which makes these Shapley values.
 */
export function quadraticContributions(
  { terms: list, axes, normals: { priors, means, covariances } }: QuadraticParameters,
  shape: ModelShape,
  termMeans: number[],
): Contributions {
  const classes = priors.length;
  const centre = origins({ codings: shape.codings, list }).map((origin, j) => termMeans[j] - origin);
  const slopes = axes?.map((axis) => axis.subarray(1));
  const middle = axes?.map((axis) => axis[0] + dot(axis.subarray(1), centre)) ?? termMeans;
  const gaps = means.map((mean) => mean.map((value, a) => value - middle[a]));

  const onAxes = (z: Float64Array) => (slopes ? Float64Array.from(slopes, (axis) => dot(axis, z)) : z);
  function onTerms(gradient: Float64Array): Float64Array {
    if (!slopes) return gradient;
    const lifted = new Float64Array(list.length);
    slopes.forEach((axis, a) => addMultiple(lifted, axis, gradient[a]));
    return lifted;
  }

  return {
    scale: 'log-odds',
    base: gaps.map(
      (gap, k) => Math.log(priors[k]) - (logDeterminant(covariances[k]) + dot(gap, solve(covariances[k], gap))) / 2,
    ),
    of(codings, sample) {
      const count = sample.rows.length;
      const values = new Float64Array(list.length * count);
      list.forEach((_, j) => writeTermValues({ codings, list }, j, sample, values.subarray(j * count)));
      const parts = new Float64Array(codings.length * count * classes);
      const [z, halfway] = [new Float64Array(list.length), new Float64Array(middle.length)];
      for (let i = 0; i < count; i++) {
        for (let j = 0; j < z.length; j++) z[j] = values[j * count + i] - centre[j];
        const moved = onAxes(z);
        for (let k = 0; k < classes; k++) {
          for (let a = 0; a < halfway.length; a++) halfway[a] = gaps[k][a] - moved[a] / 2;
          const gradient = onTerms(solve(covariances[k], halfway));
          for (let j = 0; j < z.length; j++) parts[(list[j].feature * count + i) * classes + k] += z[j] * gradient[j];
        }
      }
      return parts;
    },
  };
}
