import { sampled } from '../math/random';
import { bucketed, spaced } from '../math/vector';
import { splitRows, type Folds } from '../prepare/row-sets';
import type { Dataset } from './dataset';

type Labelled = Pick<Dataset, 'y' | 'classes' | 'seed' | 'rows'>;

/** About `most` of the rows, as many from each class as it can give. AUC does not depend on the classes' shares. */
export function balancedSample({ y, classes, seed }: Labelled, rows: Int32Array, most: number): Int32Array {
  if (rows.length <= most) return rows;
  const each = Math.ceil(most / classes.length);
  // Thinning first saves shuffling a million rows to draw a few thousand.
  const drawn = bucketed(rows, y, classes.length).flatMap((own) => [...sampled(spaced(own, 10 * each), each, seed)]);
  return Int32Array.from(drawn).sort();
}

/** The dataset, on about `most` of the rows that are held out and as many of any that only train. */
export function sampledDataset<T extends Labelled>(
  { dataset, rankedFolds }: { dataset: T; rankedFolds: Folds },
  most: number,
): T {
  if (dataset.rows.length <= most) return dataset;
  const { train, test } = splitRows(rankedFolds, dataset.rows, -1);
  const sides = rankedFolds.inSample ? [dataset.rows] : [train, test];
  return {
    ...dataset,
    rows: Int32Array.from(sides.flatMap((rows) => [...balancedSample(dataset, rows, most)])).sort(),
  };
}
