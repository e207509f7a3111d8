import { backward, cholesky, forward, type Cholesky } from '../math/cholesky';
import { workspace } from '../math/kernels';
import { dot, range } from '../math/vector';
import type { NumericColumn } from '../table/column';
import type { Checkpoint } from '../task-context';
import { variances } from './moments';
import type { Selection } from './selection';
import { origins, writeTermValues, type Rows, type Terms } from './terms';

/**
 * Orthonormal axes for the space that the standardised training rows Z span. Ridge and shrinkage treat all directions
 * alike, and nothing outside that space tells the classes apart, so with more terms than rows a fit on these axes
 * is the same fit. With Z Zᵀ = L Lᵀ, the axes are L⁻¹ Z and the rows' coordinates are L, at a cost of rows² × terms.
 */
export interface RowSpace extends Standardised {
  factor: Cholesky;
  /** For each axis, the place of the row that adds it to those before. */
  axes: number[];
  /** [row][place of an axis] */
  coordinates: Float64Array[];
}

interface Standardised {
  terms: Terms;
  sample: Rows;
  /** Each term's mean, less its origin. */
  centre: Float64Array;
  spread: Float64Array;
}

/** Z is laid out this many terms at a time, as the kernels take a block with rows and terms swapped. */
const BAND = 240;
const STRIDE = 8 * BAND;

/** Writes the terms from `first` on as [row * BAND + term], with zeros past the last. */
function writeBand({ terms, sample, centre, spread }: Standardised, first: number, band: Float64Array): void {
  const values = new Float64Array(sample.rows.length);
  const count = Math.min(BAND, spread.length - first);
  if (count < BAND) band.fill(0);
  for (let j = 0; j < count; j++) {
    writeTermValues(terms, first + j, sample, values);
    const mean = centre[first + j];
    const scale = 1 / spread[first + j];
    for (let i = 0; i < values.length; i++) band[i * BAND + j] = (values[i] - mean) * scale;
  }
}

/** The lower triangle of Z Zᵀ. */
function rowProducts(standardised: Standardised, checkpoint: Checkpoint): Float64Array {
  const size = standardised.sample.rows.length;
  const tiled = Math.ceil(size / 3) * 3;
  const { kernels, at, buffer } = workspace({ band: tiled * STRIDE, gram: 8 * tiled ** 2 });
  const band = new Float64Array(buffer, at.band, tiled * BAND).fill(0);
  const gram = new Float64Array(buffer, at.gram, tiled ** 2);
  const products = new Float64Array(size * size);
  for (let first = 0; first < standardised.spread.length; first += BAND) {
    checkpoint(0);
    writeBand(standardised, first, band);
    kernels.gram(at.band, tiled, STRIDE, STRIDE, at.band, at.gram);
    for (let i = 0; i < size; i++) for (let j = 0; j <= i; j++) products[i * size + j] += gram[i * tiled + j];
  }
  return products;
}

export function rowSpace({ terms, total }: Selection, { features, rows }: Rows, checkpoint: Checkpoint): RowSpace {
  const standardised = {
    terms,
    sample: { features, rows },
    centre: origins(terms).map((origin, j) => total.mean[j] - origin),
    spread: variances(total).map(Math.sqrt),
  };
  const size = rows.length;
  const products = rowProducts(standardised, checkpoint);
  const factor = cholesky(products, size, checkpoint);
  const isAxis = (i: number) => factor.lower[i * size + i] > 0;
  // A row that those before it determine has no row in L, and no part along the later axes.
  const coordinates = range(size).map((i) =>
    isAxis(i)
      ? factor.lower.subarray(i * size, (i + 1) * size)
      : forward(factor, products.subarray(i * size, (i + 1) * size)).fill(0, i),
  );
  return { ...standardised, factor, axes: range(size).filter(isAxis), coordinates };
}

/** Coordinates on some axes, as a table of their own. */
export function axisTable(rows: number, axes: number, coordinate: (row: number, axis: number) => number): Rows {
  const features = range(axes).map((a): NumericColumn => {
    const values = new Float64Array(rows);
    for (let i = 0; i < rows; i++) values[i] = coordinate(i, a);
    return { type: 'numeric', name: `axis ${a + 1}`, values, missing: 0 };
  });
  return { features, rows: Int32Array.from(range(rows)) };
}

/** The terms of such a table. They have no origins, since the axes are centred. */
export function axisTerms({ axes }: { axes: unknown[] }): Terms {
  return {
    codings: axes.map((_, a) => ({ type: 'numeric', name: `axis ${a + 1}`, fill: 0, origin: 0 })),
    list: axes.map((_, feature) => ({ feature, level: -1 })),
  };
}

/** Linear functions of the axes, as functions of the terms: Zᵀ L⁻ᵀ b. Each has its intercept first. */
export function lifted(space: RowSpace, functions: Float64Array[], checkpoint: Checkpoint): Float64Array[] {
  const { factor, axes, centre, spread } = space;
  const weights = functions.map((own) => {
    checkpoint(0);
    const placed = new Float64Array(factor.size);
    axes.forEach((place, a) => (placed[place] = own[a + 1]));
    const byRow = backward(factor, placed);
    return byRow.subarray(0, byRow.findLastIndex(Boolean) + 1);
  });
  const { kernels, at, buffer } = workspace({ band: factor.size * STRIDE, weights: 8 * factor.size, sums: STRIDE });
  const band = new Float64Array(buffer, at.band, factor.size * BAND);
  const byRow = new Float64Array(buffer, at.weights, factor.size);
  const sums = new Float64Array(buffer, at.sums, BAND);
  const results = functions.map(() => new Float64Array(spread.length + 1));
  for (let first = 0; first < spread.length; first += BAND) {
    checkpoint(0);
    writeBand(space, first, band);
    const count = Math.min(BAND, spread.length - first);
    results.forEach((result, f) => {
      byRow.set(weights[f]);
      kernels.times(at.band, weights[f].length, STRIDE, STRIDE, at.weights, at.sums);
      for (let j = 0; j < count; j++) result[first + j + 1] = sums[j] / spread[first + j];
    });
  }
  results.forEach((result, f) => (result[0] = functions[f][0] - dot(result.subarray(1), centre)));
  return results;
}
