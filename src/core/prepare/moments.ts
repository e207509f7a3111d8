import { diagonal } from '../math/cholesky';
import { bucketed, range } from '../math/vector';
import { subProgress, type Checkpoint } from '../task-context';
import { blockOf, eachBlock } from './design';
import { centredOn, origins, writeTermValues, type Rows, type Terms } from './terms';

/** The count, the mean and the centred scatter Σ (x − mean)(x − mean)ᵀ of some rows' terms. */
export interface Moments {
  count: number;
  mean: Float64Array;
  /** The scatter's diagonal. */
  squares: Float64Array;
  /** The lower triangle of a flat square. Empty in the moments of each term alone. */
  scatter: Float64Array;
}

/** The moments of each term alone, in time and memory that are linear in the terms. */
export function marginalMoments(terms: Terms, sample: Rows, checkpoint: Checkpoint): Moments {
  const count = sample.rows.length;
  const mean = origins(terms);
  const squares = new Float64Array(mean.length);
  const values = new Float64Array(count);
  for (let j = 0; j < mean.length && count > 0; j++) {
    if (j % 1024 === 0) checkpoint(j / mean.length);
    writeTermValues(terms, j, sample, values);
    // Measured from one of the cells, a constant has no spread at all.
    let total = 0;
    for (let i = 0; i < count; i++) total += values[i] - values[0];
    const centre = values[0] + total / count;
    for (let i = 0; i < count; i++) squares[j] += (values[i] - centre) * (values[i] - centre);
    mean[j] += centre;
  }
  return { count, mean, squares, scatter: new Float64Array(0) };
}

export function momentsOf(terms: Terms, sample: Rows, checkpoint: Checkpoint): Moments {
  const size = terms.list.length;
  const width = size + 1;
  const count = sample.rows.length;
  const scatter = new Float64Array(size * size);
  if (count === 0) return { count, mean: new Float64Array(size), squares: new Float64Array(size), scatter };

  const centred = centredOn(terms, sample);
  const block = blockOf(centred, sample.features);
  const gram = new Float64Array(width * width);
  eachBlock(block, sample.rows, checkpoint, () => block.addGram(null, gram));
  const total = (i: number) => gram[(i + 1) * width];
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) scatter[i * size + j] = gram[(i + 1) * width + j + 1] - total(i) * (total(j) / count);
  }
  const mean = origins(centred).map((origin, i) => origin + total(i) / count);
  return { count, mean, squares: diagonal(scatter, size), scatter };
}

export function classMoments(
  terms: Terms,
  sample: Rows & { y: Int32Array; classes: string[] },
  checkpoint: Checkpoint,
  measure = momentsOf,
) {
  const { features, y, classes, rows } = sample;
  return bucketed(rows, y, classes.length).map((own, k) =>
    measure(terms, { features, rows: own }, subProgress(checkpoint, k / classes.length, (k + 1) / classes.length)),
  );
}

/** The moments of all the parts' rows together, by Chan, Golub and LeVeque's update, which never subtracts. */
export function merged(parts: Moments[]): Moments {
  const size = parts[0].mean.length;
  const mean = new Float64Array(size);
  const squares = new Float64Array(size);
  const scatter = new Float64Array(parts[0].scatter.length);
  let count = 0;
  for (const part of parts) {
    if (part.count === 0) continue;
    const gap = part.mean.map((value, i) => value - mean[i]);
    const share = part.count / (count + part.count);
    for (let i = 0; i < size; i++) {
      const pull = count * share * gap[i];
      squares[i] += part.squares[i] + pull * gap[i];
      if (scatter.length > 0)
        for (let j = 0, at = i * size; j <= i; j++, at++) scatter[at] += part.scatter[at] + pull * gap[j];
      mean[i] += share * gap[i];
    }
    count += part.count;
  }
  return { count, mean, squares, scatter };
}

/** Merges [part][class] over the parts. */
export function mergedByClass(parts: Moments[][]): Moments[] {
  return range(parts[0].length).map((k) => merged(parts.map((part) => part[k])));
}

/** The moments of some of the terms, in ascending order. */
export function narrowed(moments: Moments, kept: number[]): Moments {
  const { count, mean, squares, scatter } = moments;
  if (kept.length === mean.length) return moments;
  const size = scatter.length > 0 ? kept.length : 0;
  const part = new Float64Array(size * size);
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) part[i * size + j] = scatter[kept[i] * mean.length + kept[j]];
  }
  const picked = (values: Float64Array) => Float64Array.from(kept, (i) => values[i]);
  return { count, mean: picked(mean), squares: picked(squares), scatter: part };
}

/** Each term's variance, over n − 1. */
export function variances({ count, squares }: Moments): Float64Array {
  return squares.map((value) => value / (count - 1));
}
