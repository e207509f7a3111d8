import { describe, expect, it } from 'vitest';
import { densityPaths, fillPath, margins, polygonsOf, stretchesOf } from '../../../webview/charts/boundary';

const axis = { feature: 'x', type: 'numeric', min: -2, max: 2, steps: 41 };
const nodes = Array.from({ length: 41 }, (_, i) => -2 + i / 10);
const twoClasses = (logOdds) => ({ logOdds: [logOdds.map((value) => -value), logOdds] });
const plane = (f) => twoClasses(nodes.flatMap((y) => nodes.map((x) => f(x, y))));
const inside = ({ x, y }) => Math.abs(x) <= 2 && Math.abs(y) <= 2;

describe('the decision boundary', () => {
  it('lies where the log odds equal the threshold’s', () => {
    const [, positive] = margins(
      plane((x, y) => 2 * x + y),
      { positive: 1, threshold: 0.8 },
    );
    const edge = polygonsOf(axis, axis, positive).flat(2).filter(inside);
    expect(edge.length).toBeGreaterThan(40);
    for (const { x, y } of edge) expect(2 * x + y).toBeCloseTo(Math.log(4), 6);
  });

  it('leaves a hole unfilled', () => {
    const byClass = margins(
      plane((x, y) => 1 - x * x - y * y),
      { positive: 1, threshold: 0.5 },
    );
    const area = (k) => {
      const path = fillPath(polygonsOf(axis, axis, byClass[k])[0]);
      return Math.abs(path.reduce((total, a, i) => total + a.x * path.at(i - 1).y - a.y * path.at(i - 1).x, 0)) / 2;
    };
    expect(area(1)).toBeCloseTo(Math.PI, 1);
    expect(area(0)).toBeCloseTo(4.1 ** 2 - Math.PI, 1);
  });

  it('cuts one feature between its nodes', () => {
    const byClass = margins(twoClasses(nodes.map((x) => x - 0.123)), { positive: 1, threshold: 0.5 });
    expect(byClass.map((values) => stretchesOf(axis, values))).toEqual([
      [{ from: -2, to: expect.closeTo(0.123, 6) }],
      [{ from: expect.closeTo(0.123, 6), to: 2 }],
    ]);
  });

  it('breaks ties as the models do', () => {
    const classes = (regions, cut) => [0, 1, 2].map((node) => margins(regions, cut).findIndex((own) => own[node] > 0));
    const votes = twoClasses([-40, 0, 40]);
    expect(classes(votes, { positive: 1, threshold: 0.5 })).toEqual([0, 0, 1]);
    expect(classes(votes, { positive: 1, threshold: 0 })).toEqual([0, 1, 1]);
    expect(classes(votes, { positive: 1, threshold: 1 })).toEqual([0, 0, 0]);
    expect(
      classes(
        {
          logOdds: [
            [0, -1, -3],
            [0, 0, -3],
            [-1, 0, 2],
          ],
        },
        null,
      ),
    ).toEqual([0, 1, 2]);
  });
});

it('draws density ellipses at the χ² quantiles', () => {
  for (const { x, y, path } of densityPaths([{ mean: [1, -1], covariance: [4, 1, 1] }])) {
    const [u, v] = [x - 1, y + 1];
    // qchisq(c(0.5, 0.95), 2)
    expect((u * u - 2 * u * v + 4 * v * v) / 3).toBeCloseTo([1.386294, 5.991465][path], 5);
  }
});
