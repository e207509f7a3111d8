import { expect, it } from 'vitest';
import { addLosses, candidates, noLosses } from '../../../src/core/models/knn/choose-k';
import { thinned, thinningOf } from '../../../src/core/models/knn/queries';
import { collapsed, kdTreeOf } from '../../../src/core/models/knn/kd-tree';
import { dice, times } from './analysed';

it('thins no table of up to 10,000 rows, and no rare class', () => {
  expect(thinningOf([9000, 1000])).toEqual([1, 1]);
  expect(thinningOf([99_800, 200])).toEqual([20, 1]);
  expect(thinningOf([50_000, 50_000])).toEqual([20, 20]);
});

it('finds from a sample of the queries a k that is nearly the best for all rows', () => {
  // A fine chequerboard with 10% noise, whose best k grows with the rows.
  const { uniform } = dice(1);
  const rows = times(16_000, () => [uniform(), uniform()]);
  const classes = Int32Array.from(rows, ([a, b]) => (Math.floor(8 * a) + Math.floor(8 * b) + +(uniform() < 0.1)) % 2);
  const points = {
    count: rows.length,
    numbers: 2,
    dimensions: 2,
    coordinates: Float64Array.from(rows.flat()),
    classes,
  };
  const tree = kdTreeOf(
    collapsed(points, () => {}),
    () => {},
  );
  const ks = candidates(rows.length);
  const [all, some] = [tree, thinned(tree, [8, 8])].map((queries) => {
    const leftOut = noLosses(ks);
    addLosses(tree, queries, 2, ks, { leftOut }, () => {});
    return leftOut;
  });
  expect(Math.abs(some.rows - all.rows)).toBeLessThan(16);
  expect(all.brier[some.brier.indexOf(Math.min(...some.brier))] / Math.min(...all.brier)).toBeLessThan(1.02);
});
