import { range, sum } from '../../math/vector';
import { totalLogLoss } from '../../metrics/scores';
import { splitRows, type Folds } from '../../prepare/row-sets';
import type { Checkpoint } from '../../task-context';
import { linearScores } from '../linear-parameters';
import { againstReference, coldStart, descend } from './descent';
import { classFunctions, type Likelihood } from './likelihood';
import type { Ridge } from './softmax-loss';

/** How near its optimum a fit ends, in standard errors: one that is kept, and one that only scores a λ. */
const EXACT = { tolerance: 1e-9 };
const ROUGH = { tolerance: 0.1 };

export function fitRidge(data: Likelihood, ridge: Ridge, checkpoint: Checkpoint) {
  const { beta, iterations } = descend(data, ridge, coldStart(data), EXACT, checkpoint);
  return { beta: againstReference(data, beta), iterations };
}

const PENALTIES = [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1e3, 3e3, 1e4, 3e4, 1e5];

/**
 * The λ of least cross-validated log loss. The search walks from 3 for as long as the loss falls by a thousandth, each
 * fold starting from its last fit.
 */
export function tuneRidge(data: Likelihood, variances: Float64Array, folds: Folds, checkpoint: Checkpoint): number {
  const parts = range(folds.count).map((fold) => {
    const { train, test } = splitRows(folds, data.rows, fold);
    return { train: { ...data, rows: train }, test };
  });
  const trial = (place: number, from: Float64Array[]) => {
    const ridge = { lambda: PENALTIES[place], variances };
    const fits = parts.map(({ train }, fold) => descend(train, ridge, from[fold], ROUGH, checkpoint).beta);
    const losses = parts.map(({ test }, fold) => {
      const functions = classFunctions(againstReference(data, fits[fold]), data.outcomes);
      const scores = linearScores(data.terms, functions, { ...data, rows: test }, () => checkpoint(0));
      return totalLogLoss(scores, data.y, test);
    });
    return { place, loss: sum(losses), fits };
  };

  const first = trial(
    PENALTIES.indexOf(3),
    parts.map(({ train }) => coldStart(train)),
  );
  let best = first;
  for (const direction of [-1, 1]) {
    while (best.place + direction in PENALTIES) {
      const next = trial(best.place + direction, best.fits);
      if (!(next.loss < 0.999 * best.loss)) break;
      best = next;
    }
    if (best !== first) break;
  }
  return PENALTIES[best.place];
}
