import { t95 } from '../math/distributions';
import { sum, variance } from '../math/vector';
import type { Auc } from './auc';
import { clipped, Z_95 } from './intervals';
import type { Interval } from './metrics';
import { delongError } from './placements';

/** Nadeau and Bengio's standard error of a mean over k folds, which allows for their shared training rows. */
export function correctedError(values: number[]): number {
  const error = Math.sqrt((1 / values.length + 1 / (values.length - 1)) * variance(values));
  // Two folds agree exactly by chance too often for that to mean certainty.
  return error === 0 && values.length === 2 ? NaN : error;
}

/**
 * The variance of an AUC whose true value is θ, given the size of each class. For classes of m and n rows it is
 * Newcombe's form of Hanley and McNeil's: θ(1 − θ) [1 + ((m + n)/2 − 1) ((1 − θ)/(2 − θ) + θ/(1 + θ))] / mn. Hand and
 * Till's AUC is a mean over pairs of K classes. Pairs with no class in common are independent, so it has at most about
 * 2/K of the pairs' mean variance.
 */
export function aucVariance(theta: number, sizes: number[]): number {
  const held = sizes.filter((size) => size > 0);
  const shared = (1 - theta) / (2 - theta) + theta / (1 + theta);
  const pairs = held.flatMap((m, k) => held.slice(k + 1).map((n) => (1 + ((m + n) / 2 - 1) * shared) / (m * n)));
  return (theta * (1 - theta) * 2 * sum(pairs)) / pairs.length / held.length;
}

/** Newcombe's 95% score interval: every θ that is within 1.96 of its own standard errors of the estimate. */
export function newcombe(value: number, sizes: number[]): Interval {
  const limitTowards = (end: number) => {
    let [inside, outside] = [value, end];
    for (let step = 0; step < 50; step++) {
      const theta = (inside + outside) / 2;
      if ((theta - value) ** 2 <= Z_95 ** 2 * aucVariance(theta, sizes)) inside = theta;
      else outside = theta;
    }
    return inside;
  };
  return [limitTowards(0), limitTowards(1)];
}

/** The 95% margin of an AUC, or of a difference of two, from its own spread. NaN where there is none to go by. */
export function spreadMargin({ folds, placements }: Pick<Auc, 'folds' | 'placements'>): number {
  return placements ? Z_95 * delongError(placements) : t95(folds.length - 1) * correctedError(folds);
}

/**
 * A sample that happens to rank well also shows little spread, so an interval from the spread alone is too short just
 * when it is too high. Newcombe's does not depend on the spread, and this is the union of the two. DeLong's interval on
 * independent rows stays as pROC gives it, if it has any width.
 */
export function aucInterval(auc: Auc): Interval {
  const margin = spreadMargin(auc) || 0;
  const [low, high] = clipped(auc.value, margin);
  if (margin > 0 && auc.placements && !auc.placements.groups) return [low, high];
  const score = newcombe(auc.value, auc.sizes);
  return [Math.min(low, score[0]), Math.max(high, score[1])];
}
