// On a large table, k is judged on a sample of the rows. Their neighbours are still found among all rows, since the
// best k among fewer rows would be too small.
import { scattered } from '../../math/random';
import { sum } from '../../math/vector';
import type { WeightedPoints } from './kd-tree';

/** Every row up to 10,000. From there the count falls quickly to 2,000, or one row in 20 if that is more. */
export function queryCount(rows: number): number {
  return Math.min(rows, Math.ceil(Math.max(10_000 ** 3 / rows ** 2, 2000, rows / 20)));
}

/** For each class, how many of its rows one query stands for. A rare class is thinned less, or not at all. */
export function thinningOf(classCounts: number[]): number[] {
  const rows = sum(classCounts);
  const queries = queryCount(rows);
  const fewest = queries / (2 * classCounts.length);
  return classCounts.map((count) => Math.max(1, Math.round(Math.min(rows / queries, count / fewest))));
}

/**
 * From each run of `steps[class]` rows of a class, one that counts for the whole run. Its place in the run varies, lest
 * it fall in step with a pattern in the rows.
 */
export function thinned(points: WeightedPoints, steps: number[]): WeightedPoints {
  if (steps.every((step) => step === 1)) return points;
  const { dimensions } = points;
  const [seen, runs] = [steps.map(() => 0), steps.map(() => 0)];
  const kept: number[] = [];
  const sizes: number[] = [];
  for (let point = 0; point < points.count; point++) {
    const k = points.classes[point];
    const before = runs[k];
    seen[k] += points.sizes[point];
    while ((runs[k] + scattered(runs[k], 'query')) * steps[k] < seen[k]) runs[k]++;
    if (runs[k] === before) continue;
    kept.push(point);
    sizes.push((runs[k] - before) * steps[k]);
  }
  const coordinates = new Float64Array(kept.length * dimensions);
  kept.forEach((point, i) =>
    coordinates.set(points.coordinates.subarray(point * dimensions, (point + 1) * dimensions), i * dimensions),
  );
  const classes = Int32Array.from(kept, (point) => points.classes[point]);
  return {
    count: kept.length,
    numbers: points.numbers,
    dimensions,
    coordinates,
    classes,
    sizes: Int32Array.from(sizes),
  };
}
