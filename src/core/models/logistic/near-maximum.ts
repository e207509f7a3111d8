// A fold's maximum, from the maximum on all rows.
import { cholesky, solve } from '../../math/cholesky';
import { dot } from '../../math/vector';
import { isContinuous } from '../../prepare/coding';
import type { Selection } from '../../prepare/selection';
import type { Checkpoint } from '../../task-context';
import type { Training } from '../model';
import type { LogisticFit } from './fit';
import { evaluate, type Likelihood, type Point } from './likelihood';
import { moved, movementOf, NEGLIGIBLE_ODDS, NEGLIGIBLE_STEP } from './maximum';

/** What a fold's first two passes find. */
export interface FirstPasses {
  /** Of the held-out rows, at the maximum on all rows. */
  heldOut: Pick<Point, 'gradient' | 'information'>;
  /** Of the training rows, after the first step. It is worked out if it is not given. */
  trained?: Pick<Point, 'gradient' | 'information' | 'separated'>;
}

/** Whether folds may start from this fit. */
export function startsFolds({ maximum, selection }: LogisticFit, { features, rows }: Training): boolean {
  if (!maximum?.point.information.length || maximum.unbounded.length) return false;
  // A warm start ends a hair towards the held-out rows' labels. Only among discrete features can that break a tie.
  return selection.terms.list.some(({ feature }) => isContinuous(features[feature], rows));
}

/** The training rows' gradient and curvature at the maximum on all rows, where the whole gradient is zero. */
export function outside(whole: Point, heldOut: FirstPasses['heldOut'], checkpoint: Checkpoint) {
  const information = whole.information.map((value, at) => value - heldOut.information[at]);
  const gradient: Float64Array = heldOut.gradient.map((value) => -value);
  return { gradient, factor: cholesky(information, gradient.length, checkpoint) };
}

/**
 * Newton's method, in which the first curvature serves for as long as it converges fast. Gives up, and so leaves the
 * fold to a cold start, unless it reaches the fold's own optimum.
 */
export function maximiseNear(
  data: Likelihood,
  selection: Selection,
  whole: Point,
  { heldOut, trained }: FirstPasses,
  checkpoint: Checkpoint,
) {
  let { beta } = whole;
  let { gradient, factor } = outside(whole, heldOut, checkpoint);
  for (let pass = 0, lastSize = 0; pass < 8 && factor.dependent.length === 0; pass++) {
    const step = solve(factor, gradient);
    const size = Math.sqrt(Math.abs(dot(step, gradient)));
    const rate = pass === 0 ? 0 : size / lastSize;
    beta = moved(beta, step);
    // The next step would be about this one times the rate.
    const left = movementOf(step, selection) * rate;
    if (pass > 0 && (size < NEGLIGIBLE_STEP || (rate < 0.1 && left < NEGLIGIBLE_ODDS))) return beta;
    if (!(rate < 1)) break;
    const point = (pass === 0 && trained) || evaluate(data, beta, rate > 0.02, checkpoint);
    if (point.separated) break;
    if (point.information.length) factor = cholesky(point.information, beta.length, checkpoint);
    gradient = point.gradient;
    lastSize = size;
  }
  return undefined;
}
