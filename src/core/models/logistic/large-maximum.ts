import { range, sum } from '../../math/vector';
import { merged } from '../../prepare/moments';
import type { Selection } from '../../prepare/selection';
import type { Checkpoint } from '../../task-context';
import { againstReference, coldStart, descend } from './descent';
import { evaluate, type Likelihood } from './likelihood';
import { growing, maximise, type Maximum } from './maximum';
import { noRidge } from './softmax-loss';

/** Past this many coefficients over several classes, a Newton step costs more than all of L-BFGS's. */
const MOST_FOR_NEWTON = 200;

export function isLarge(terms: number, classes: number): boolean {
  return classes > 2 && (classes - 1) * (terms + 1) > MOST_FOR_NEWTON;
}

/** Whether the features part some class from all the others. */
function hasClassApart(data: Likelihood, selection: Selection, checkpoint: Checkpoint): boolean {
  return selection.byClass.some((own, k) => {
    const byClass = [merged(selection.byClass.toSpliced(k, 1)), own];
    const alone = { ...data, y: data.y.map((label) => +(label === k)), outcomes: [1] };
    return maximise(alone, { ...selection, byClass }, true, checkpoint).point.separated;
  });
}

/**
 * The plain fit by L-BFGS, with no information matrix. It is taken to a ten-thousandth of a standard error, and then
 * much further. Near a maximum that moves nothing; under separation the estimates go on growing. They do so slowly, so
 * with `giveUp` a fit that is not quick looks for a separated class, and stops if there is one.
 */
export function maximiseLarge(
  data: Likelihood,
  selection: Selection,
  giveUp: boolean,
  checkpoint: Checkpoint,
): Maximum {
  const ridge = noRidge(data);
  const quick = descend(data, ridge, coldStart(data), { tolerance: 1e-4, mostIterations: 30 }, checkpoint);
  const pointOf = (fit: typeof quick) => evaluate(data, againstReference(data, fit.beta), false, checkpoint);
  const everywhere = range(data.outcomes.length * (data.terms.list.length + 1));
  if (giveUp && !quick.converged && hasClassApart(data, selection, checkpoint)) {
    return { point: pointOf(quick), iterations: quick.iterations, unbounded: everywhere };
  }

  const settled = quick.converged ? quick : descend(data, ridge, quick.beta, { tolerance: 1e-4 }, checkpoint);
  const last = descend(data, ridge, settled.beta, { tolerance: 1e-8 }, checkpoint);
  const point = pointOf(last);
  const before = againstReference(data, settled.beta);
  // A far outlier magnifies even a step that is nothing beside its coefficient.
  const step = point.beta.map((now, j) => (Math.abs(now - before[j]) > 1e-3 * Math.abs(now) ? now - before[j] : 0));
  const iterations = sum([...new Set([quick, settled, last])].map((fit) => fit.iterations));
  return { point, iterations, unbounded: last.converged && !point.separated ? growing(data, step) : everywhere };
}
