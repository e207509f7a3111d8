import { addMultiple, dot, range } from '../math/vector';
import type { NumericColumn } from '../table/column';
import type { Checkpoint } from '../task-context';
import { BLOCK_ROWS } from './block';
import { blockOf, linearValues } from './design';
import { variances } from './moments';
import type { Selection } from './selection';
import { origins, type Rows, type Terms } from './terms';

/**
 * Orthonormal axes for the space that the standardised training rows span. Ridge and shrinkage treat all directions
 * alike, and nothing outside that space tells the classes apart, so with more terms than rows a fit on these axes
 * is the same fit, at a cost that grows with the rows and not with the cube of the terms.
 */
export interface RowSpace {
  terms: Terms;
  /** Each axis as a linear function of the terms, its intercept first. */
  axes: Float64Array[];
}

/** A vector shorter than this is taken for rounding error. */
const NEGLIGIBLE = 1e-7;

/**
 * Turns orthonormal vectors, in place, into the one basis of their span that is in echelon form, by Householder
 * reflections. A basis made from the rows starts with the first row itself; this one depends only on the span.
 */
function toEchelonForm(basis: Float64Array[], checkpoint: Checkpoint): void {
  const width = basis[0]?.length ?? 0;
  for (let j = 0, done = 0; j < width && done < basis.length; j++) {
    checkpoint(0);
    const rest = basis.slice(done);
    const mirror = rest.map((axis) => axis[j]);
    const length = Math.sqrt(dot(mirror, mirror));
    if (length < NEGLIGIBLE) continue;
    mirror[0] += mirror[0] < 0 ? -length : length;
    const factor = 2 / dot(mirror, mirror);
    const along = new Float64Array(width);
    rest.forEach((axis, a) => addMultiple(along, axis, mirror[a]));
    rest.forEach((axis, a) => addMultiple(axis, along, -factor * mirror[a]));
    if (rest[0][j] < 0) basis[done] = rest[0].map((value) => -value);
    done++;
  }
}

/** Ask for `hideRows` where the axes stay in the fitted model, so that the training rows cannot be read from them. */
export function rowSpace(
  { terms, total }: Selection,
  { features, rows }: Rows,
  checkpoint: Checkpoint,
  { hideRows = false } = {},
): RowSpace {
  const spread = variances(total).map(Math.sqrt);
  const centre = origins(terms).map((origin, j) => total.mean[j] - origin);
  const block = blockOf(terms, features);
  const one = new Float64Array(BLOCK_ROWS).fill(1, 0, 1);
  const basis: Float64Array[] = [];
  for (let i = 0; i < rows.length; i++) {
    checkpoint(0);
    const cells = new Float64Array(spread.length + 1);
    block.load(rows.subarray(i, i + 1));
    block.addDots(one, cells);
    const row = spread.map((sd, j) => (cells[j + 1] - centre[j]) / sd);
    // Modified Gram-Schmidt.
    for (const axis of basis) addMultiple(row, axis, -dot(axis, row));
    const length = Math.sqrt(dot(row, row));
    if (length > NEGLIGIBLE) basis.push(row.map((value) => value / length));
  }
  if (hideRows) toEchelonForm(basis, checkpoint);
  const axes = basis.map((axis) => {
    const slopes = axis.map((value, j) => value / spread[j]);
    return Float64Array.of(-dot(slopes, centre), ...slopes);
  });
  return { terms, axes };
}

/** The rows' coordinates on the axes, as a table of their own. */
export function projected({ terms, axes }: RowSpace, sample: Rows, checkpoint: Checkpoint): Rows {
  const coordinates = linearValues(terms, axes, sample, checkpoint);
  const rows = Int32Array.from(range(sample.rows.length));
  const features = axes.map((_, a): NumericColumn => {
    const values = Float64Array.from(rows, (i) => coordinates[i * axes.length + a]);
    return { type: 'numeric', name: `axis ${a + 1}`, values, missing: 0 };
  });
  return { features, rows };
}

/** The terms of a projected table. They have no origins, since the axes are centred. */
export function axisTerms({ axes }: RowSpace): Terms {
  return {
    codings: axes.map((_, a) => ({ type: 'numeric', name: `axis ${a + 1}`, fill: 0, origin: 0 })),
    list: axes.map((_, feature) => ({ feature, level: -1 })),
  };
}

/** A linear function of the axes, as one of the terms. */
export function lifted({ terms, axes }: RowSpace, coefficients: Float64Array): Float64Array {
  const result = new Float64Array(terms.list.length + 1).fill(coefficients[0], 0, 1);
  axes.forEach((axis, a) => addMultiple(result, axis, coefficients[a + 1]));
  return result;
}
