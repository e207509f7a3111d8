import { workspace } from '../../math/kernels';
import { range } from '../../math/vector';
import { BLOCK_ROWS } from '../../prepare/block';
import { SparseBlock } from '../../prepare/sparse-block';
import type { Checkpoint } from '../../task-context';
import type { Likelihood } from './likelihood';

/** The penalty is λ/2 · Σ variance_j β_j², which is ridge on standardised terms. */
export interface Ridge {
  lambda: number;
  variances: Float64Array;
}

export const noRidge = ({ terms }: Likelihood): Ridge => ({
  lambda: 0,
  variances: new Float64Array(terms.list.length),
});

/** Rows stay laid out from one pass to the next, up to this many bytes of them. */
export const KEPT_BYTES = 2 ** 25;

/** The classes, rounded up to whole pairs. */
export const lanesOf = ({ outcomes }: Likelihood) => 2 * Math.ceil((outcomes.length + 1) / 2);

/**
 * Half the deviance plus the penalty, where every class has coefficients of its own: [place * lanes + class].
 * It uses the kernels' memory, so making another, or a block, ends its use.
 */
export function softmaxLoss(data: Likelihood, { lambda, variances }: Ridge, checkpoint: Checkpoint) {
  const { rows, y } = data;
  const classes = data.outcomes.length + 1;
  const lanes = lanesOf(data);
  const stride = 8 * lanes;
  // The intercept is free. Two classes each take half of the one vector that is penalised, hence twice the penalty.
  const penalties = Float64Array.from([0, ...variances], (variance) => (classes === 2 ? 2 : 1) * lambda * variance);
  // All the rows of less weight add less curvature than the penalty does, and than one row of the class.
  const negligible = (0.2 * Math.min(1, lambda)) / rows.length;
  const width = penalties.length;
  const triangle = 8 * width * (width + 1);
  const block = new SparseBlock(data.terms, data.features);
  const cells = block.values.length;
  const blocks = Math.ceil(rows.length / BLOCK_ROWS);
  const slots = Math.min(blocks, Math.ceil(KEPT_BYTES / (12 * cells)));
  const { kernels, at, buffer } = workspace({
    ends: 4 * slots * BLOCK_ROWS,
    y: 4 * slots * BLOCK_ROWS,
    places: 4 * slots * cells,
    values: 8 * slots * cells,
    errors: BLOCK_ROWS * stride,
    beta: width * stride,
    vector: width * stride,
    spare: 16 * width,
    curvature: (lanes / 2) * triangle,
  });
  const ints = new Int32Array(buffer);
  const floats = new Float64Array(buffer);
  const vector = new Float64Array(buffer, at.vector, width * lanes);
  const loaded = new Int32Array(slots).fill(-1);
  const pairs = range(lanes / 2);

  /** Lays out a block unless it is there already, and gives the kernels' arguments for it. Late blocks share a slot. */
  function laidOut(index: number) {
    const slot = Math.min(index, slots - 1);
    const own = rows.subarray(index * BLOCK_ROWS, (index + 1) * BLOCK_ROWS);
    const [ends, labels] = [at.ends + 4 * slot * BLOCK_ROWS, at.y + 4 * slot * BLOCK_ROWS];
    const [places, values] = [at.places + 4 * slot * cells, at.values + 8 * slot * cells];
    if (loaded[slot] !== index) {
      loaded[slot] = index;
      block.load(own);
      ints.set(block.ends, ends / 4);
      ints.set(block.places, places / 4);
      floats.set(block.values, values / 8);
      for (let i = 0; i < own.length; i++) ints[labels / 4 + i] = y[own[i]];
    }
    return { x: [ends, places, values, block.most, own.length, stride], labels, count: own.length };
  }

  return {
    /** About how many plain evaluations cost as much as one with the curvature. */
    curvatureCost: (block.most + width ** 3 / (3 * rows.length * block.most)) / 3,

    /** `withCurvature` makes `preconditioned` follow the curvature at this point. */
    evaluate(beta: Float64Array, { withCurvature = false } = {}) {
      floats.set(beta, at.beta / 8);
      let value = 0;
      for (let j = 0, i = 0; j < width; j++) {
        for (let k = 0; k < lanes; k++, i++) value += ((vector[i] = penalties[j] * beta[i]) * beta[i]) / 2;
      }
      if (withCurvature) new Uint8Array(buffer, at.curvature, pairs.length * triangle).fill(0);
      for (let index = 0; index < blocks; index++) {
        checkpoint(0);
        const { x, labels, count } = laidOut(index);
        kernels.sparseTimes(...x, at.beta, at.errors);
        kernels.softmaxErrors(labels, count, classes, stride, at.errors, at.spare);
        value += floats[at.spare / 8] + Math.log(floats[at.spare / 8 + 1]);
        kernels.addSparseDots(...x, at.errors, at.vector);
        for (const pair of withCurvature ? pairs : []) {
          kernels.addCurvature(...x, at.errors + 16 * pair, at.curvature + pair * triangle, negligible);
        }
      }
      for (const pair of withCurvature ? pairs : []) {
        for (let j = 0; j < width; j++) {
          if (j % 32 === 31) checkpoint(0);
          kernels.factorRow(at.curvature + pair * triangle, j, penalties[j]);
        }
      }
      return { beta, value, gradient: vector.slice() };
    },

    /**
     * Divides each class's part of a gradient by that class's own curvature, and scales it. Moving all classes alike
     * changes no probability, so the result is centred on them. With two classes, half of it is Newton's step.
     */
    preconditioned(gradient: Float64Array, scale: number): Float64Array {
      vector.set(gradient);
      for (const pair of pairs) {
        kernels.solvePairs(at.curvature + pair * triangle, width, stride, at.vector + 16 * pair, at.spare);
      }
      const result = new Float64Array(vector.length);
      for (let first = 0; first < vector.length; first += lanes) {
        let total = 0;
        for (let k = 0; k < classes; k++) total += vector[first + k];
        for (let k = 0; k < classes; k++) result[first + k] = scale * (vector[first + k] - total / classes);
      }
      return result;
    },
  };
}
