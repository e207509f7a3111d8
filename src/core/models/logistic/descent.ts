import { addMultiple, dot } from '../../math/vector';
import type { Checkpoint } from '../../task-context';
import type { Likelihood } from './likelihood';
import { lanesOf, softmaxLoss, type Ridge } from './softmax-loss';

const REMEMBERED_STEPS = 10;

type Loss = ReturnType<typeof softmaxLoss>;
type Evaluated = ReturnType<Loss['evaluate']>;

/** A step, the change that it made in the gradient, and their product. */
interface Secant {
  step: Float64Array;
  change: Float64Array;
  product: number;
}

/** The inverse curvature times the gradient, by the two-loop recursion (Nocedal and Wright, algorithm 7.4). */
function directionOf(loss: Loss, gradient: Float64Array, secants: Secant[]): Float64Array {
  const rest = gradient.slice();
  const weights = secants.map(({ step, change, product }) => {
    const weight = dot(step, rest) / product;
    addMultiple(rest, change, -weight);
    return weight;
  });
  const [last] = secants;
  const scale = last ? last.product / dot(last.change, loss.preconditioned(last.change, 1)) : 0.5;
  const direction = loss.preconditioned(rest, scale);
  for (let i = secants.length - 1; i >= 0; i--) {
    const { step, change, product } = secants[i];
    addMultiple(direction, step, weights[i] - dot(change, direction) / product);
  }
  return direction;
}

function plusMultiple(vector: Float64Array, other: Float64Array, multiple: number): Float64Array {
  const result = vector.slice();
  addMultiple(result, other, multiple);
  return result;
}

/**
 * Moves against `direction`, shortening the step until the loss falls enough. Where rounding hides the fall, the slope
 * judges instead (Hager and Zhang's approximate Wolfe condition).
 */
function lineSearch(loss: Loss, from: Evaluated, direction: Float64Array, rounding: number) {
  const fall = dot(direction, from.gradient);
  for (let share = 1; share > 1e-20; share /= 3) {
    const next = loss.evaluate(plusMultiple(from.beta, direction, -share));
    const gain = from.value - next.value;
    if (Math.abs(gain) < rounding ? dot(direction, next.gradient) > -0.8 * fall : gain > 0.1 * share * fall)
      return next;
  }
  return undefined;
}

/**
 * Minimises `softmaxLoss` by L-BFGS, until a step is under `tolerance` standard errors. The classes' own curvatures
 * precondition it, and are renewed once the steps since have cost as much as that does.
 */
export function descend(
  data: Likelihood,
  ridge: Ridge,
  start: Float64Array,
  { tolerance, mostIterations = 1000 }: { tolerance: number; mostIterations?: number },
  checkpoint: Checkpoint,
) {
  const loss = softmaxLoss(data, ridge, checkpoint);
  const period = Math.max(3, Math.ceil(loss.curvatureCost));
  let point = loss.evaluate(start, { withCurvature: true });
  let secants: Secant[] = [];
  for (let iterations = 1; ; iterations++) {
    const { beta, value, gradient } = point;
    const direction = directionOf(loss, gradient, secants);
    const converged = dot(direction, gradient) < tolerance ** 2;
    const done = converged || iterations === mostIterations;
    const next = done ? undefined : lineSearch(loss, point, direction, 1e-12 * (value + data.rows.length));
    if (!next) return { beta, iterations, converged };

    const [step, change] = [plusMultiple(next.beta, beta, -1), plusMultiple(next.gradient, gradient, -1)];
    const product = dot(step, change);
    if (product > 0) secants = [{ step, change, product }, ...secants.slice(0, REMEMBERED_STEPS - 1)];
    point = iterations % period ? next : loss.evaluate(next.beta, { withCurvature: true });
  }
}

/** The coefficients that give every row the class shares, laid out as `softmaxLoss` takes them. */
export function coldStart(data: Likelihood): Float64Array {
  const beta = new Float64Array((data.terms.list.length + 1) * lanesOf(data));
  for (const row of data.rows) beta[data.y[row]]++;
  return beta.map((count) => count && Math.log(count));
}

/** Each outcome's coefficients less the reference class's, end to end. */
export function againstReference(data: Likelihood, beta: Float64Array): Float64Array {
  const { outcomes } = data;
  const lanes = lanesOf(data);
  const width = beta.length / lanes;
  const reference = +outcomes.includes(0);
  return new Float64Array(outcomes.length * width).map((_, at) => {
    const first = (at % width) * lanes;
    return beta[first + outcomes[Math.floor(at / width)]] - beta[first + reference];
  });
}
