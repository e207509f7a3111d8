import { dot, range } from '../math/vector';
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

export function rowSpace({ terms, total }: Selection, { features, rows }: Rows, checkpoint: Checkpoint): RowSpace {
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
    for (const axis of basis) {
      const along = dot(axis, row);
      for (let j = 0; j < row.length; j++) row[j] -= along * axis[j];
    }
    const length = Math.sqrt(dot(row, row));
    if (length > 1e-7) basis.push(row.map((value) => value / length));
  }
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
  axes.forEach((axis, a) => {
    for (let j = 0; j < result.length; j++) result[j] += coefficients[a + 1] * axis[j];
  });
  return result;
}
