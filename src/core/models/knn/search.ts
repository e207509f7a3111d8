import { workspace } from '../../math/kernels';
import type { Checkpoint } from '../../task-context';
import { NODE, type KdTree } from './kd-tree';

/** As in R's `class::knn`, every row within this multiple of the k-th squared distance votes. */
export const REACH = 1 + 1e-4;

const LANES = 8;
/** Four times the rounding of an f32. */
const F32_ROUNDING = 2 ** -22;

/** A query's neighbours, nearest first. Entry e is at distances[2e], with its point at cells[4e + 2]. */
export interface Neighbours {
  first: number;
  end: number;
  distances: Float64Array;
  cells: Int32Array;
}

/** Each node's least and greatest value in each dimension, widened so that rounding to f32 loses no neighbour. */
function writeBoxes({ nodes, coordinates, dimensions, numbers }: KdTree, boxes: Float32Array): void {
  const width = 2 * dimensions;
  for (let node = nodes.length / NODE - 1; node >= 0; node--) {
    const left = nodes[node * NODE + 2];
    for (let j = 0, at = node * width; j < dimensions; j++, at += 2) {
      if (left) {
        const child = left * width + 2 * j;
        boxes[at] = Math.min(boxes[child], boxes[child + width]);
        boxes[at + 1] = Math.max(boxes[child + 1], boxes[child + width + 1]);
        continue;
      }
      let least = Infinity;
      let most = -Infinity;
      for (let i = nodes[node * NODE], end = nodes[node * NODE + 1]; i < end; i++) {
        const value = coordinates[i * dimensions + j];
        if (value < least) least = value;
        if (value > most) most = value;
      }
      const slack = j < numbers ? F32_ROUNDING : 0;
      boxes[at] = least - slack * Math.abs(least);
      boxes[at + 1] = most + slack * Math.abs(most);
    }
  }
}

/** Panels of four points in f32: their squared lengths less the margin, then their coordinates, a dimension at a time. */
function writePanels({ count, coordinates, dimensions, numbers }: KdTree, margin: number, panels: Float32Array): void {
  for (let i = 0; i < count; i++) {
    const at = (i >> 2) * 4 * (dimensions + 1) + (i & 3);
    let norm = 0;
    for (let j = 0; j < dimensions; j++) {
      const value = coordinates[i * dimensions + j];
      panels[at + 4 * (j + 1)] = value;
      if (j < numbers) norm += value * value;
    }
    // NaN passes the screen, which a length near the top of f32 could not be trusted to do.
    panels[at] = norm < 1e30 ? norm * (1 - margin) : NaN;
  }
}

/** The queries in the tree's order, each with its home: the smallest node around it that has k points. */
function sortedQueries({ nodes, cuts, dimensions }: KdTree, queries: Float64Array, count: number, k: number) {
  const homes = new Int32Array(count);
  const keys = new Float64Array(count);
  for (let q = 0; q < count; q++) {
    let at = 0;
    while (nodes[at + 2]) {
      const node = nodes[at + 2] + +(queries[q * dimensions + nodes[at + 3]] > cuts[at + 4]);
      at = node * NODE;
      if (nodes[at + 1] - nodes[at] >= k) homes[q] = node;
    }
    keys[q] = nodes[at] * count + q;
  }
  keys.sort();
  const order = new Int32Array(count);
  for (let i = 0; i < count; i++) order[i] = keys[i] - Math.floor(keys[i] / count) * count;
  return { homes, order };
}

/** Finds, for each query, every point within reach of its k-th nearest row. Visits the queries in no set order. */
export function eachNeighbourhood(
  tree: KdTree,
  queries: { coordinates: Float64Array; count: number },
  k: number,
  checkpoint: Checkpoint,
  visit: (query: number, neighbours: Neighbours) => void,
): void {
  const { count, dimensions } = tree;
  const { coordinates } = queries;
  const listBytes = 16 * (count + 1);
  const { kernels, at, buffer } = workspace({
    settings: 15 * 8,
    homes: 2 * LANES * 4,
    scratch: 256 + 64 * dimensions,
    queries: LANES * dimensions * 8,
    nodes: tree.nodes.byteLength,
    boxes: (tree.nodes.length / NODE) * dimensions * 8,
    panels: (count + 3) * (dimensions + 1) * 4,
    points: tree.coordinates.byteLength,
    sizes: tree.sizes.byteLength,
    lists: LANES * listBytes,
  });
  const floats = new Float64Array(buffer);
  const cells = new Int32Array(buffer);
  // Bounds the relative error of an f32 sum of this many products.
  const margin = (dimensions + 8) * F32_ROUNDING;
  cells.set(tree.nodes, at.nodes / 4);
  cells.set(tree.sizes, at.sizes / 4);
  floats.set(tree.coordinates, at.points / 8);
  writeBoxes(tree, new Float32Array(buffer, at.boxes));
  writePanels(tree, margin, new Float32Array(buffer, at.panels));
  const places = [at.nodes, at.boxes, at.points, at.panels, at.sizes, at.queries, at.lists];
  floats.set([tree.numbers, dimensions, k, REACH, margin, ...places, listBytes, at.homes, at.scratch], at.settings / 8);
  kernels.startSearch(at.settings);

  const { homes, order } = sortedQueries(tree, coordinates, queries.count, k);
  const neighbours = { first: 0, end: 0, distances: floats, cells };
  const homesAt = at.homes / 4;
  const queriesAt = at.queries / 8;
  for (let first = 0; first < order.length; first += LANES) {
    checkpoint(first / order.length);
    const lanes = Math.min(LANES, order.length - first);
    for (let lane = 0; lane < lanes; lane++) {
      const q = order[first + lane];
      cells[homesAt + lane] = homes[q];
      for (let j = 0; j < dimensions; j++) floats[queriesAt + lane * dimensions + j] = coordinates[q * dimensions + j];
    }
    kernels.search(lanes);
    for (let lane = 0; lane < lanes; lane++) {
      neighbours.first = (at.lists + lane * listBytes) / 16;
      neighbours.end = neighbours.first + cells[homesAt + LANES + lane];
      visit(order[first + lane], neighbours);
    }
  }
}
