import { cholesky, solve } from '../../math/cholesky';
import { dot, range } from '../../math/vector';
import { valuesOf } from '../../prepare/coding';
import { variances } from '../../prepare/moments';
import type { Selection } from '../../prepare/selection';
import { origins } from '../../prepare/terms';
import type { Checkpoint } from '../../task-context';
import { advance, evaluate, interceptsOnly, type Likelihood, type Point } from './likelihood';

/** Where the plain likelihood leads. */
export interface Maximum {
  point: Point;
  /** Counted as glm counts them: until the deviance settles. */
  iterations: number;
  /** The places in beta that grow without bound. */
  unbounded: number[];
  /** Where some do: the information before the last step, which glm's standard errors come from, and whether it settled. */
  stop?: { information: Float64Array; settled: boolean };
}

/** glm's rule: the deviance has settled when it changes by less than this share. */
const SETTLED = 1e-8;
export const GLM_ITERATIONS = 25;
const MOST_ITERATIONS = 100;
/** A step is measured in standard errors. */
export const NEGLIGIBLE_STEP = 1e-8;

/** Past this many rows, the first iterations use one row in 16. */
export const MANY_ROWS = 200_000;
/** What a typical row's log odds may still be off by. */
export const NEGLIGIBLE_ODDS = 1e-7;

const deviance = (point: Point) => point.deviance;
export const moved = (beta: Float64Array, step: Float64Array) => beta.map((value, j) => value + step[j]);

/** glm's first iteration. It starts every row at a probability of ¼ or ¾, which makes that step least squares. */
function glmStart(data: Likelihood, { terms, byClass, total }: Selection, checkpoint: Checkpoint): Float64Array {
  const response = Math.log(3) + 4 / 3;
  const [hits, misses] = [byClass[data.outcomes[0]], byClass[1 - data.outcomes[0]]];
  const weight = (2 * response * hits.count * misses.count) / total.count;
  const products = hits.mean.map((mean, j) => weight * (mean - misses.mean[j]));
  const slopes = solve(cholesky(total.scatter, terms.list.length, checkpoint), products);
  const centre = origins(terms).map((origin, j) => total.mean[j] - origin);
  return Float64Array.of((response * (hits.count - misses.count)) / total.count - dot(slopes, centre), ...slopes);
}

/** One row in 16, in short runs, so that a pass over them reads little of the table's memory. */
function sixteenthOf(rows: Int32Array): Int32Array {
  const RUN = 64;
  return new Int32Array(rows.length >> 4).map((_, i) => rows[16 * i - 15 * (i % RUN)]);
}

export function newtonStep({ beta, gradient, information }: Point, checkpoint: Checkpoint) {
  const factor = cholesky(information, beta.length, checkpoint);
  if (factor.dependent.length) return undefined;
  const step = solve(factor, gradient);
  return { step, size: Math.sqrt(Math.abs(dot(step, gradient))) };
}

/** About how far a step moves a typical row's log odds. */
export function movementOf(step: Float64Array, { terms, total }: Selection): number {
  const squares = [1, ...variances(total).map((variance, j) => (terms.list[j].level < 0 ? variance : 1))];
  return Math.sqrt(step.reduce((sum, value, at) => sum + value * value * squares[at % squares.length], 0));
}

/** The places at which a step still moves some row's log odds visibly. */
export function growing({ terms, features, rows }: Likelihood, step: Float64Array): number[] {
  const origin = origins(terms);
  const reach = terms.list.map(({ feature, level }, j) => {
    if (level >= 0) return 1;
    const values = valuesOf(features[feature]);
    return rows.reduce((most, row) => Math.max(most, Math.abs(values[row] - origin[j]) || 0), 0);
  });
  const width = reach.length + 1;
  return range(step.length).filter((at) => Math.abs(step[at]) * (reach[(at % width) - 1] ?? 1) > 0.05);
}

/**
 * Goes on from where glm stops. Near a maximum the steps collapse; under separation they keep their length. One far
 * outlier in a number column does the same for a while, so such a column gets twenty steps to settle.
 */
function polished(data: Likelihood, settled: Maximum, checkpoint: Checkpoint): Maximum {
  const width = data.terms.list.length + 1;
  const isNumber = (at: number) => data.terms.list[(at % width) - 1]?.level === -1;
  let { point } = settled;
  let unbounded = range(point.beta.length);
  for (let extra = 0, lastSize = Infinity; extra < 20; extra++) {
    const newton = newtonStep(point, checkpoint);
    if (!newton) break;
    const stalled = newton.size > 0.3 * lastSize;
    if (stalled) unbounded = growing(data, newton.step);
    if (stalled ? unbounded.length === 0 : newton.size < NEGLIGIBLE_STEP) {
      return { ...settled, point: { ...point, beta: moved(point.beta, newton.step) } };
    }
    if (stalled && !unbounded.some(isNumber)) break;
    lastSize = newton.size;
    point = advance(data, point, newton.step, deviance, checkpoint);
  }
  return { ...settled, unbounded };
}

/** The maximum on a sample of many rows, if it has one. */
export function roughMaximum(data: Likelihood, selection: Selection, checkpoint: Checkpoint): Maximum | undefined {
  if (data.rows.length <= MANY_ROWS) return undefined;
  const rough = maximise({ ...data, rows: sixteenthOf(data.rows) }, selection, true, checkpoint);
  return rough.unbounded.length ? undefined : rough;
}

/** Newton's method from a cold start. With `giveUp`, it stops as soon as the classes are seen to separate. */
export function maximise(data: Likelihood, selection: Selection, giveUp: boolean, checkpoint: Checkpoint): Maximum {
  const counts = selection.byClass.map(({ count }) => count);
  const cold = data.outcomes.length === 1 ? glmStart(data, selection, checkpoint) : interceptsOnly(data, counts);
  const start = roughMaximum(data, selection, checkpoint) ?? { point: { beta: cold }, iterations: 0 };
  let point = evaluate(data, start.point.beta, true, checkpoint);
  let iterations = start.iterations || 1;
  const stop = { information: point.information, settled: false };
  while (iterations < MOST_ITERATIONS && !(point.separated && (giveUp || iterations >= GLM_ITERATIONS))) {
    const newton = newtonStep(point, checkpoint);
    if (!newton) break;
    if (movementOf(newton.step, selection) < NEGLIGIBLE_ODDS) {
      return { point: { ...point, beta: moved(point.beta, newton.step) }, iterations: iterations + 1, unbounded: [] };
    }
    const before = point.deviance;
    stop.information = point.information;
    point = advance(data, point, newton.step, deviance, checkpoint);
    iterations++;
    if (Math.abs(before - point.deviance) >= SETTLED * (point.deviance + 0.1)) continue;
    stop.settled = true;
    if (point.separated) break;
    const maximum = polished(data, { point, iterations, unbounded: [] }, checkpoint);
    return maximum.unbounded.length ? { ...maximum, stop } : maximum;
  }
  return { point, iterations, unbounded: range(cold.length), stop };
}
