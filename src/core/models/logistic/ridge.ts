import { cholesky, solve } from '../../math/cholesky';
import { dot, range, sum } from '../../math/vector';
import { totalLogLoss } from '../../metrics/scores';
import { splitRows, type Folds } from '../../prepare/row-sets';
import type { Checkpoint } from '../../task-context';
import { linearScores } from '../linear-parameters';
import { advance, classFunctions, evaluate, type Likelihood, type Point } from './likelihood';

/** The penalty is λ/2 · Σ variance_j β_j², which is ridge on standardised terms. */
export interface Ridge {
  lambda: number;
  variances: Float64Array;
}

/**
 * Visits the penalty matrix's entries. With more than two classes all K vectors are penalised alike. They then sum
 * to zero at the optimum, which in terms of the K − 1 differences from the reference gives the matrix I − 1/K.
 */
function eachPenalty({ lambda, variances }: Ridge, count: number, visit: (i: number, j: number, x: number) => void) {
  const width = variances.length + 1;
  for (let a = 0; a < count; a++) {
    for (let b = 0; b < count; b++) {
      const factor = lambda * (count === 1 ? 1 : +(a === b) - 1 / (count + 1));
      for (let j = 1; j < width; j++) visit(a * width + j, b * width + j, factor * variances[j - 1]);
    }
  }
}

/** Newton's method on the penalised likelihood, until a step is under `tolerance` standard errors. */
function descend(data: Likelihood, ridge: Ridge, from: Point, tolerance: number, checkpoint: Checkpoint) {
  const count = data.outcomes.length;
  const size = from.beta.length;
  const objective = ({ beta, deviance }: Point) => {
    eachPenalty(ridge, count, (i, j, x) => (deviance += beta[i] * x * beta[j]));
    return deviance;
  };
  for (let point = from, iterations = 1; ; iterations++) {
    const { beta } = point;
    const gradient = point.gradient.slice();
    const information = point.information.slice();
    eachPenalty(ridge, count, (i, j, x) => {
      gradient[i] -= x * beta[j];
      information[i * size + j] += x;
    });
    const step = solve(cholesky(information, size, checkpoint), gradient);
    const close = dot(step, gradient) < tolerance ** 2 || iterations === 100;
    const next = close ? point : advance(data, point, step, objective, checkpoint);
    if (next === point) return { point, beta: close ? beta.map((value, j) => value + step[j]) : beta, iterations };
    point = next;
  }
}

export function fitRidge(data: Likelihood, ridge: Ridge, start: Float64Array, checkpoint: Checkpoint) {
  return descend(data, ridge, evaluate(data, start, true, checkpoint), 1e-6, checkpoint);
}

const PENALTIES = [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1e3, 3e3, 1e4, 3e4, 1e5];

/**
 * The λ of least cross-validated log loss, and coefficients near its fit. The search walks from 3 for as long as the
 * loss falls by a thousandth, each fold starting from its last fit.
 */
export function tuneRidge(
  data: Likelihood,
  variances: Float64Array,
  folds: Folds,
  start: Float64Array,
  checkpoint: Checkpoint,
) {
  const parts = range(folds.count).map((fold) => {
    const { train, test } = splitRows(folds, data.rows, fold);
    return { train: { ...data, rows: train }, test };
  });
  const trial = (place: number, from: Point[]) => {
    const ridge = { lambda: PENALTIES[place], variances };
    const fits = parts.map(({ train }, fold) => descend(train, ridge, from[fold], 0.1, checkpoint));
    const losses = parts.map(({ test }, fold) => {
      const functions = classFunctions(fits[fold].beta, data.outcomes);
      const scores = linearScores(data.terms, functions, { ...data, rows: test }, () => checkpoint(0));
      return totalLogLoss(scores, data.y, test);
    });
    return { place, loss: sum(losses), points: fits.map(({ point }) => point) };
  };

  const first = trial(
    PENALTIES.indexOf(3),
    parts.map(({ train }) => evaluate(train, start, true, checkpoint)),
  );
  let best = first;
  for (const direction of [-1, 1]) {
    while (best.place + direction in PENALTIES) {
      const next = trial(best.place + direction, best.points);
      if (!(next.loss < 0.999 * best.loss)) break;
      best = next;
    }
    if (best !== first) break;
  }
  return { lambda: PENALTIES[best.place], start: best.points[0].beta };
}
