import { classMoments } from '../../prepare/moments';
import type { PlaneNormal } from '../diagnostics';
import type { Training } from '../model';
import { covariancesOf } from './covariance';
import type { GaussianFit } from './gaussian';

/** Each class's normal distribution of two features, if both are numbers that the fit uses. */
export function planeNormals(
  { selection, estimator }: GaussianFit,
  axes: number[],
  training: Training,
): PlaneNormal[] | undefined {
  const places = axes.map((j) => selection.terms.list.findIndex(({ feature, level }) => feature === j && level < 0));
  if (places.length < 2 || places.includes(-1)) return undefined;
  const kept = places.toSorted((a, b) => a - b);
  const [x, y] = places.map((place) => kept.indexOf(place));
  const byClass = classMoments(
    { ...selection.terms, list: kept.map((j) => selection.terms.list[j]) },
    training,
    () => {},
  );
  const matrices = covariancesOf(byClass, {
    ...estimator,
    variances: Float64Array.from(kept, (j) => estimator.variances[j]),
  });
  return byClass.map(({ mean }, k) => {
    const matrix = matrices[k] ?? matrices[0];
    return { mean: [mean[x], mean[y]], covariance: [matrix[3 * x], matrix[2], matrix[3 * y]] };
  });
}
