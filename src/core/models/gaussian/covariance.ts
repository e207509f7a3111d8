import type { Cholesky } from '../../math/cholesky';
import { sum } from '../../math/vector';
import type { Moments } from '../../prepare/moments';
import type { Selection } from '../../prepare/selection';
import { termNames } from '../../prepare/terms';
import { counted, countText, quote, shortened } from '../../text/wording';
import type { DiscriminantOptions } from './options';

export type Kind = 'lda' | 'qda';

/** How covariances are made from moments: Σ(r) = (1 − r) Σ + r (0.9 pooled + 0.1 diag(variances)). */
export interface Estimator {
  kind: Kind;
  method: DiscriminantOptions['method'];
  regularization: number;
  variances: Float64Array;
}

export const DIAGONAL_SHARE = 0.1;

/** The scatter of these classes together, over its degrees of freedom. */
function covarianceOf(classes: Moments[], method: Estimator['method']): Float64Array {
  const degrees = sum(classes.map(({ count }) => (method === 'moment' ? count - 1 : count)));
  const result = new Float64Array(classes[0].scatter.length);
  for (const { scatter } of classes) for (let at = 0; at < result.length; at++) result[at] += scatter[at];
  for (let at = 0; at < result.length; at++) result[at] /= Math.max(1, degrees);
  return result;
}

/** One covariance for LDA, or one for each class for QDA. */
export function covariancesOf(byClass: Moments[], { kind, method, regularization: r, variances }: Estimator) {
  const pooled = covarianceOf(byClass, method);
  const own = kind === 'lda' ? [pooled] : byClass.map((moments) => covarianceOf([moments], method));
  for (const matrix of r > 0 ? own : []) {
    for (let at = 0; at < matrix.length; at++)
      matrix[at] = (1 - r) * matrix[at] + (1 - DIAGONAL_SHARE) * r * pooled[at];
    variances.forEach((variance, j) => (matrix[j * variances.length + j] += DIAGONAL_SHARE * r * variance));
  }
  return own;
}

/** Why the rows are too few for a plain covariance, if they are. */
export function shortage(kind: Kind, { terms, byClass, total }: Selection, classes: string[]): string | undefined {
  const size = counted(terms.list.length, 'term');
  if (kind === 'lda') {
    const short = total.count - classes.length < terms.list.length;
    return short ? `there are ${size} for only ${counted(total.count, 'training row')}` : undefined;
  }
  const k = byClass.findIndex(({ count }) => count <= terms.list.length);
  return k < 0 ? undefined : `${quote(classes[k])} has only ${counted(byClass[k].count, 'training row')} for ${size}`;
}

/** Why a plain covariance is singular, if one is. */
export function singularity(kind: Kind, { terms, byClass }: Selection, classes: string[], factors: Cholesky[]) {
  const k = factors.findIndex(({ dependent }) => dependent.length > 0);
  if (k < 0) return undefined;
  const [j] = factors[k].dependent;
  const name = shortened(termNames(terms)[j]);
  const flat = ({ squares }: Moments) => squares[j] <= 0;
  if (kind === 'lda') {
    return byClass.every(flat)
      ? `${name} does not vary within any class`
      : `within each class, other terms determine ${name}`;
  }
  const { count, mean } = byClass[k];
  const rows = `${countText(count)} training rows of ${quote(classes[k])}`;
  if (!flat(byClass[k])) return `other terms determine ${name} in the ${rows}`;
  const { feature, level } = terms.list[j];
  const coding = terms.codings[feature];
  if (coding.type === 'numeric') return `${name} is ${mean[j]} in all ${rows}`;
  return `${shortened(coding.name)} is ${quote(coding.levels[level])} in ${mean[j] ? 'all' : 'none of the'} ${rows}`;
}
