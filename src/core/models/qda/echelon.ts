// The axes of a row space start with the first training row, and with the covariances give away the others. A model
// that may be saved has them turned into the one basis that depends only on their span.
import { cholesky, symmetricRows } from '../../math/cholesky';
import { addMultiple, dot, range } from '../../math/vector';
import type { Checkpoint } from '../../task-context';
import type { QuadraticParameters } from './parameters';

/** What is left of a vector is taken for rounding error below this share of its length. */
const NEGLIGIBLE = 1e-7;

/** The rotation that puts the axes in echelon form: Gram-Schmidt on each term's coefficients in turn. */
function echelonRotation(axes: Float64Array[], checkpoint: Checkpoint): Float64Array[] {
  const rotation: Float64Array[] = [];
  for (let j = 1; j < axes[0].length && rotation.length < axes.length; j++) {
    checkpoint(0);
    const column = Float64Array.from(axes, (axis) => axis[j]);
    const whole = Math.sqrt(dot(column, column));
    // A second pass takes out the rounding error of the first.
    for (let pass = 0; pass < 2; pass++) for (const done of rotation) addMultiple(column, done, -dot(done, column));
    const left = Math.sqrt(dot(column, column));
    if (left > NEGLIGIBLE * whole) rotation.push(column.map((value) => value / left));
  }
  return rotation;
}

/** The same model, on axes from which the training rows cannot be read. */
export function inEchelonForm(parameters: QuadraticParameters, checkpoint: Checkpoint): QuadraticParameters {
  const { axes, normals } = parameters;
  if (!axes) return parameters;
  const rotation = echelonRotation(axes, checkpoint);
  const size = rotation.length;
  const turned = (rows: ArrayLike<number>[]) =>
    rotation.map((weights) => {
      checkpoint(0);
      const result = new Float64Array(rows[0].length);
      rows.forEach((row, a) => addMultiple(result, row, weights[a]));
      return result;
    });
  const matrices = normals.matrices.map((matrix) => {
    const result = new Float64Array(size * size);
    turned(symmetricRows(matrix, axes.length)).forEach((row, i) => {
      checkpoint(0);
      for (const j of range(i + 1)) result[i * size + j] = dot(row, rotation[j]);
    });
    return result;
  });
  return {
    ...parameters,
    axes: turned(axes),
    normals: {
      priors: normals.priors,
      means: normals.means.map((mean) => Float64Array.from(rotation, (weights) => dot(weights, mean))),
      matrices,
      covariances: matrices.map((matrix) => cholesky(matrix, size, checkpoint)),
    },
  };
}
