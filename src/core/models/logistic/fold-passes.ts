// The first two passes of `maximiseNear`, made for all folds at once. Each loads the rows once, and not once a fold.
import { solve } from '../../math/cholesky';
import { range } from '../../math/vector';
import { BLOCK_ROWS } from '../../prepare/block';
import { blockOf, eachBlock } from '../../prepare/design';
import { rowsByFold } from '../../prepare/row-sets';
import type { FoldPass, Training } from '../model';
import { likelihoodOf, type LogisticFit } from './fit';
import { evaluate, expOfMinus } from './likelihood';
import { moved } from './maximum';
import { outside, startsFolds, type FirstPasses } from './near-maximum';

/** With more terms than this, or more than two classes, arithmetic outweighs loading the rows. */
const MOST_TERMS = 64;

/** Each fold's gradient and information on its held-out rows. */
const onHeldOutRows =
  ({ selection, beta }: LogisticFit): FoldPass =>
  (chunk, folds, _before, checkpoint) =>
    rowsByFold(folds, chunk.rows).map((rows) => {
      const { gradient, information } = evaluate(likelihoodOf({ ...chunk, rows }, selection), beta, true, checkpoint);
      return [gradient, information];
    });

/** Writes each row's y − p, and counts the rows on the wrong side. A row's sign is that of its class, or 0 to skip it. */
function writeResiduals(eta: Float64Array, signs: Int32Array, count: number, residuals: Float64Array): number {
  let errors = 0;
  for (let i = 0; i < count; i++) {
    const sign = signs[i];
    const wrong = +(sign * eta[i] <= 0) & sign;
    const lesser = expOfMinus(Math.abs(eta[i]));
    residuals[i] = (sign * (wrong + (1 - wrong) * lesser)) / (1 + lesser);
    errors += wrong;
  }
  return errors;
}

/** Each fold's gradient and errors on its training rows, after its first step. */
const onTrainingRows =
  (fit: LogisticFit): FoldPass =>
  ({ features, rows, y }, { of }, before, checkpoint) => {
    const [positive] = fit.outcomes;
    const betas = before.map(([gradient, information]) => {
      const start = outside(fit.maximum!.point, { gradient, information }, checkpoint);
      return start.factor.dependent.length > 0 ? fit.beta : moved(fit.beta, solve(start.factor, start.gradient));
    });
    const sums = betas.map(({ length }) => [new Float64Array(length), new Float64Array(1)]);
    const block = blockOf(fit.selection.terms, features);
    const [eta, residuals] = range(2).map(() => new Float64Array(BLOCK_ROWS));
    const signs = new Int32Array(BLOCK_ROWS);
    eachBlock(block, rows, checkpoint, (loaded) => {
      sums.forEach(([gradient, errors], fold) => {
        for (let i = 0; i < loaded.length; i++) {
          signs[i] = +(of[loaded[i]] !== fold) * (2 * +(y[loaded[i]] === positive) - 1);
        }
        block.times(betas[fold], eta);
        errors[0] += writeResiduals(eta, signs, loaded.length, residuals);
        block.addDots(residuals, gradient);
      });
    });
    return sums;
  };

export function foldPasses(fit: LogisticFit, training: Training): FoldPass[] {
  const isWorthIt = fit.outcomes.length === 1 && fit.selection.terms.list.length <= MOST_TERMS;
  return isWorthIt && startsFolds(fit, training) ? [onHeldOutRows(fit), onTrainingRows(fit)] : [];
}

/** One fold's sums from both passes. */
export function firstPassesOf([heldOutGradient, information, gradient, [errors]]: Float64Array[]): FirstPasses {
  return {
    heldOut: { gradient: heldOutGradient, information },
    trained: { gradient, information: new Float64Array(0), separated: errors === 0 },
  };
}
