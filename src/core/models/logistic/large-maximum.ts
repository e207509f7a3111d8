import type { Checkpoint } from '../../task-context';
import { againstReference, classShares, descend } from './descent';
import { evaluate, type Likelihood } from './likelihood';
import { growing, type Maximum } from './maximum';

/** Past this many coefficients over several classes, a Newton step costs more than all of L-BFGS's. */
const MOST_FOR_NEWTON = 200;

export function isLarge(terms: number, classes: number): boolean {
  return classes > 2 && (classes - 1) * (terms + 1) > MOST_FOR_NEWTON;
}

/**
 * The plain fit by L-BFGS, with no information matrix. It is taken to a ten-thousandth of a standard error, and then
 * much further. Near a maximum that moves nothing; under separation the estimates go on growing.
 */
export function maximiseLarge(data: Likelihood, checkpoint: Checkpoint): Maximum {
  const unpenalised = new Float64Array(data.terms.list.length + 1);
  const settled = descend(data, unpenalised, classShares(data), 1e-4, checkpoint);
  const last = descend(data, unpenalised, settled.beta, 1e-8, checkpoint);
  const [before, beta] = [settled, last].map((fit) => againstReference(data, fit.beta));
  // A far outlier magnifies even a step that is nothing beside its coefficient.
  const step = beta.map((value, j) => (Math.abs(value - before[j]) > 1e-3 * Math.abs(value) ? value - before[j] : 0));
  const unbounded = growing(data, step);
  return { point: evaluate(data, beta, false, checkpoint), iterations: settled.iterations + last.iterations, unbounded };
}
