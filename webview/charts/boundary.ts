import { contours } from 'd3-contour';
import { range } from '../../src/core/math/vector';
import { logOddsOf, nodeCount, valueAt, type Axis, type Regions } from '../../src/core/report/regions';

/** With two classes, the positive one and the probability that it must pass. */
export type Cut = { positive: number; threshold: number } | null;

/** Settles an exact tie as the models do: against the positive class, or for the first class. */
const TIE = 1e-9;

/** How far each class is from being predicted, at each node: positive where it is. [class][node] */
export function margins({ logOdds }: Regions, cut: Cut): number[][] {
  if (cut) {
    const level = logOddsOf(cut.threshold) + TIE;
    const above = logOdds[cut.positive].map((value) => value - level);
    return [0, 1].map((k) => (k === cut.positive ? above : above.map((value) => -value)));
  }
  const scores = logOdds.map((values, k) => values.map((value) => value - k * TIE));
  const best = scores[0].map(() => -Infinity);
  const second = [...best];
  for (const values of scores) {
    values.forEach((value, node) => {
      second[node] = Math.max(second[node], Math.min(value, best[node]));
      best[node] = Math.max(best[node], value);
    });
  }
  return scores.map((values) => values.map((value, node) => value - (value === best[node] ? second : best)[node]));
}

interface Coordinates {
  x: number;
  y: number;
}

/** A row of a dataset that draws several paths: `path` tells them apart, and `order` joins each one's points. */
type Vertex<Style> = Coordinates & Style & { path: number; order: number };

export function verticesOf<Style>(paths: { points: Coordinates[]; style: Style }[]): Vertex<Style>[] {
  return paths.flatMap(({ points, style }, path) =>
    points.map((point, order) => ({ ...point, ...style, path, order })),
  );
}

/** A ring has a point in each cell that it crosses, and most of them lie on the straight stretches of its border. */
function corners(ring: number[][]): number[][] {
  return ring.filter(([x, y], i) => {
    if (i === 0 || i === ring.length - 1) return true;
    const [[x0, y0], [x1, y1]] = [ring[i - 1], ring[i + 1]];
    return !((x0 === x && x === x1) || (y0 === y && y === y1));
  });
}

/** Over two numbers: the polygons in which `values` are positive, each as its outer ring and then its holes. */
export function polygonsOf(x: Axis, y: Axis, values: number[]): Coordinates[][][] {
  if (!values.some((value) => value > 0)) return [];
  const { coordinates } = contours()
    .size([nodeCount(x), nodeCount(y)])
    .contour(values, 0);
  // d3 puts node i at i + 0.5. A ring along the border so runs half a step outside the chart, where it is clipped.
  const placed = ([i, j]: number[]) => ({ x: valueAt(x, i - 0.5), y: valueAt(y, j - 0.5) });
  return coordinates.map((rings) => rings.map((ring) => corners(ring).map(placed)));
}

/** A polygon as one path to fill. A hole winds the other way, so going there and back by one line leaves it unfilled. */
export const fillPath = ([outer, ...holes]: Coordinates[][]) => [
  ...outer,
  ...holes.flatMap((hole) => [...hole, outer[0]]),
];

/** The stretches of an axis on which `values`, one for each of its nodes, are positive. */
export function stretchesOf(axis: Axis, values: number[]): { from: number; to: number }[] {
  if (axis.type === 'categorical')
    return values.flatMap((value, i) => (value > 0 ? { from: i - 0.5, to: i + 0.5 } : []));
  const crossing = (i: number) => valueAt(axis, i + values[i] / (values[i] - values[i + 1]));
  const starts = values.flatMap((value, i) =>
    value > 0 && !(values[i - 1] > 0) ? (i ? crossing(i - 1) : axis.min) : [],
  );
  const ends = values.flatMap((value, i) =>
    value > 0 && !(values[i + 1] > 0) ? (i < values.length - 1 ? crossing(i) : axis.max) : [],
  );
  return starts.map((from, i) => ({ from, to: ends[i] }));
}

/** The ellipses that hold 50% and 95% of each class's normal distribution. */
export function densityPaths(densities: NonNullable<Regions['densities']>): Vertex<{ k: number }>[] {
  return densities.flatMap(({ mean, covariance: [xx, xy, yy] }, k) => {
    if (xx <= 0) return [];
    // The Cholesky factor [a 0; b c] carries a circle to the ellipse, and the squared radius is χ² on 2 degrees.
    const a = Math.sqrt(xx);
    const b = xy / a;
    const c = Math.sqrt(Math.max(0, yy - b * b));
    return [0.5, 0.95].flatMap((share, ring) => {
      const radius = Math.sqrt(-2 * Math.log(1 - share));
      return range(49).map((order) => {
        const u = radius * Math.cos((order * Math.PI) / 24);
        const v = radius * Math.sin((order * Math.PI) / 24);
        return { x: mean[0] + a * u, y: mean[1] + b * u + c * v, k, path: 2 * k + ring, order };
      });
    });
  });
}
