import { diagonal } from '../math/cholesky';
import { bucketed, range } from '../math/vector';
import { subProgress, type Checkpoint } from '../task-context';
import { blockOf, eachBlock } from './design';
import { centredOn, origins, type Rows, type Terms } from './terms';

/** The count, the mean and the centred scatter Σ (x − mean)(x − mean)ᵀ of some rows' terms. */
export interface Moments {
  count: number;
  mean: Float64Array;
  /** The lower triangle of a flat square. */
  scatter: Float64Array;
}

export function momentsOf(terms: Terms, sample: Rows, checkpoint: Checkpoint): Moments {
  const size = terms.list.length;
  const width = size + 1;
  const count = sample.rows.length;
  const scatter = new Float64Array(size * size);
  if (count === 0) return { count, mean: new Float64Array(size), scatter };

  const centred = centredOn(terms, sample);
  const block = blockOf(centred, sample.features);
  const gram = new Float64Array(width * width);
  eachBlock(block, sample.rows, checkpoint, () => block.addGram(null, gram));
  const total = (i: number) => gram[(i + 1) * width];
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) scatter[i * size + j] = gram[(i + 1) * width + j + 1] - total(i) * (total(j) / count);
  }
  return { count, mean: origins(centred).map((origin, i) => origin + total(i) / count), scatter };
}

export function classMoments(
  terms: Terms,
  sample: Rows & { y: Int32Array; classes: string[] },
  checkpoint: Checkpoint,
) {
  const { features, y, classes, rows } = sample;
  return bucketed(rows, y, classes.length).map((own, k) =>
    momentsOf(terms, { features, rows: own }, subProgress(checkpoint, k / classes.length, (k + 1) / classes.length)),
  );
}

/** The moments of all the parts' rows together, by Chan, Golub and LeVeque's update, which never subtracts. */
export function merged(parts: Moments[]): Moments {
  const size = parts[0].mean.length;
  const mean = new Float64Array(size);
  const scatter = new Float64Array(size * size);
  let count = 0;
  for (const part of parts) {
    if (part.count === 0) continue;
    const gap = part.mean.map((value, i) => value - mean[i]);
    const share = part.count / (count + part.count);
    for (let i = 0; i < size; i++) {
      const pull = count * share * gap[i];
      for (let j = 0, at = i * size; j <= i; j++, at++) scatter[at] += part.scatter[at] + pull * gap[j];
      mean[i] += share * gap[i];
    }
    count += part.count;
  }
  return { count, mean, scatter };
}

/** Merges [part][class] over the parts. */
export function mergedByClass(parts: Moments[][]): Moments[] {
  return range(parts[0].length).map((k) => merged(parts.map((part) => part[k])));
}

/** The moments of some of the terms, in ascending order. */
export function narrowed(moments: Moments, kept: number[]): Moments {
  const { count, mean, scatter } = moments;
  if (kept.length === mean.length) return moments;
  const part = new Float64Array(kept.length ** 2);
  kept.forEach((from, i) => {
    for (let j = 0; j <= i; j++) part[i * kept.length + j] = scatter[from * mean.length + kept[j]];
  });
  return { count, mean: Float64Array.from(kept, (i) => mean[i]), scatter: part };
}

/** Each term's variance, over n − 1. */
export function variances({ count, mean, scatter }: Moments): Float64Array {
  return diagonal(scatter, mean.length).map((value) => value / (count - 1));
}
