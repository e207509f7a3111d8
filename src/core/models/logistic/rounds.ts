import { addMultiple } from '../../math/vector';
import { isWide, withoutAliased } from '../../prepare/selection';
import { aliasedRemarks } from '../linear';
import type { Rounds } from '../model';
import type { LogisticOptions } from './definition';
import { fitOn, likelihoodOf, type LogisticFit } from './fit';
import { isLarge } from './large-maximum';
import { evaluate, type Point } from './likelihood';
import { MANY_ROWS, moved, movementOf, NEGLIGIBLE_ODDS, newtonStep, roughMaximum } from './maximum';

/** From a sample's maximum, Newton's method needs three or four passes. More suggests separation. */
const MOST_ROUNDS = 6;

function added(total: Point, part: Point): Point {
  addMultiple(total.gradient, part.gradient, 1);
  addMultiple(total.information, part.information, 1);
  return { ...total, deviance: total.deviance + part.deviance, separated: total.separated && part.separated };
}

/** The plain fit on many rows: whole Newton steps from the maximum on a sample. */
export const newtonRounds: Rounds<LogisticOptions, LogisticFit, Point> = {
  suits: ({ rows, terms, classes }, { penalty }) =>
    rows > MANY_ROWS && (penalty === 'auto' || penalty === 0) && !isLarge(terms, classes),

  first(training, checkpoint) {
    const varying = training.moments(checkpoint);
    if (training.rows.length <= MANY_ROWS || isWide(varying)) return undefined;
    const { aliased, ...selection } = withoutAliased(varying, checkpoint);
    const data = likelihoodOf(training, selection);
    const maximum = roughMaximum(data, selection, checkpoint);
    if (!maximum) return undefined;
    const { point, iterations } = maximum;
    const remarks = aliasedRemarks(aliased);
    return { ...fitOn(selection, 0), outcomes: data.outcomes, beta: point.beta, iterations, maximum, remarks };
  },

  pass: (fit, part, checkpoint) => evaluate(likelihoodOf(part, fit.selection), fit.beta, true, checkpoint),

  // Until the last round, `maximum` is the sample's.
  next(fit, parts, checkpoint) {
    const point = parts.reduce(added);
    const newton = newtonStep(point, checkpoint);
    if (!newton || fit.iterations - fit.maximum!.iterations === MOST_ROUNDS) return undefined;
    const [beta, iterations] = [moved(fit.beta, newton.step), fit.iterations + 1];
    const done = movementOf(newton.step, fit.selection) < NEGLIGIBLE_ODDS;
    const maximum = done ? { point: { ...point, beta }, iterations, unbounded: [] } : fit.maximum;
    return { fit: { ...fit, beta, iterations, maximum }, done };
  },
};
