import { contours } from 'd3-contour';
import { range } from '../../src/core/math/vector';
import type { Axis, Regions } from '../../src/core/report/questions';

/** With two classes, the positive one and the probability that it must pass. */
export type Cut = { positive: number; threshold: number } | null;

/** The bound of `Regions.logOdds`. */
const CERTAIN = 40;
/** Settles an exact tie as the models do: against the positive class, or for the first class. */
const TIE = 1e-9;

export function nodeCount(axis: Axis): number {
  return axis.type === 'numeric' ? axis.steps : axis.levels.length;
}

/** The value at a node, or between nodes. Level i stands at i. */
export function valueAt(axis: Axis, node: number): number {
  return axis.type === 'numeric' ? axis.min + ((axis.max - axis.min) * node) / (axis.steps - 1) : node;
}

export function nearestNode(axis: Axis, value: number): number {
  return Math.round(axis.type === 'numeric' ? ((value - axis.min) * (axis.steps - 1)) / (axis.max - axis.min) : value);
}

/** How far each class is from being predicted, at each node: positive where it is. [class][node] */
export function margins({ logOdds }: Regions, cut: Cut): number[][] {
  if (cut) {
    const level = Math.max(-CERTAIN, Math.min(CERTAIN, Math.log(cut.threshold / (1 - cut.threshold)))) + TIE;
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

export interface Vertex {
  x: number;
  y: number;
  k: number;
  path: number;
  order: number;
}

/** A ring has a point in each cell that it crosses, and most of them lie on the straight stretches of its border. */
function corners(ring: number[][]): number[][] {
  return ring.filter(([x, y], i) => {
    if (i === 0 || i === ring.length - 1) return true;
    const [[x0, y0], [x1, y1]] = [ring[i - 1], ring[i + 1]];
    return !((x0 === x && x === x1) || (y0 === y && y === y1));
  });
}

/** Over two numbers: each class's region as closed paths to fill, and its edges as paths to stroke. */
export function contourPaths(x: Axis, y: Axis, byClass: number[][]): { areas: Vertex[]; edges: Vertex[] } {
  const tracer = contours().size([nodeCount(x), nodeCount(y)]);
  const areas: Vertex[] = [];
  const edges: Vertex[] = [];
  const add = (to: Vertex[], ring: number[][], k: number) => {
    const path = to.length;
    // d3 puts node i at i + 0.5. A ring along the border so runs half a step outside the chart, where it is clipped.
    for (const [i, j] of ring) to.push({ x: valueAt(x, i - 0.5), y: valueAt(y, j - 0.5), k, path, order: to.length });
  };
  byClass.forEach((values, k) => {
    if (!values.some((value) => value > 0)) return;
    for (const polygon of tracer.contour(values, 0).coordinates) {
      const [outer, ...holes] = polygon.map(corners);
      // A hole winds the other way. Going there and back by one line leaves it unfilled.
      add(areas, [...outer, ...holes.flatMap((hole) => [...hole, outer[0]])], k);
      if (k > 0) for (const ring of [outer, ...holes]) add(edges, ring, k);
    }
  });
  return { areas, edges };
}

export interface Run {
  from: number;
  to: number;
  k: number;
}

/** The stretches of one predicted class along an axis, whose i-th node is `node(i)` in the grid. */
export function runsAlong(axis: Axis, byClass: number[][], node: (i: number) => number): Run[] {
  const nodes = range(nodeCount(axis)).map(node);
  const winners = nodes.map((at) => byClass.findIndex((values) => values[at] >= 0));
  if (axis.type === 'categorical') return winners.map((k, i) => ({ from: i - 0.5, to: i + 0.5, k }));
  const runs: Run[] = [];
  let from = axis.min;
  winners.forEach((k, i) => {
    if (winners[i + 1] === k) return;
    const [here, next] = [byClass[k][nodes[i]], byClass[k][nodes[i + 1]]];
    const to = i === nodes.length - 1 ? axis.max : valueAt(axis, i + here / (here - next));
    runs.push({ from, to, k });
    from = to;
  });
  return runs;
}

/** The ellipses that hold 50% and 95% of each class's normal distribution. */
export function densityPaths(densities: NonNullable<Regions['densities']>): Vertex[] {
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
