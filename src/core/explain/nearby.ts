// The mean probability of the rows near each node of a grid: Nadaraya and Watson's estimate, on binned rows.
import { range } from '../math/vector';
import { nodeAt, nodeCount } from '../report/regions';
import type { Checkpoint } from '../task-context';
import { isInBand, type Scale } from './number-scale';

/** The Gaussian kernels' standard deviations, as shares of a number axis. Levels of a category are never mixed. */
const BANDWIDTHS = [0.1, 0.05, 0.025];
/** A narrower kernel takes over from the wider one where it holds about this many rows. */
const ENOUGH_ROWS = 15;
/** Rows begin to count for less when about this many others are near. */
const CROWD = 2;

/** For each node, the rows' weight, and then their weighted probabilities: [node * (classes + 1) + slot]. */
type Grid = Float64Array;

/** Shares each row among the nodes around it, in proportion to how near they are. */
function binned([x, y]: Scale[], rows: Int32Array, probabilities: Float64Array, classes: number): Grid {
  const across = nodeCount(x.axis);
  const grid = new Float64Array(across * (y ? nodeCount(y.axis) : 1) * (classes + 1));
  for (const row of rows) {
    const u = nodeAt(x.axis, x.place(row));
    const v = y ? nodeAt(y.axis, y.place(row)) : 0;
    if (Number.isNaN(u + v)) continue;
    for (let corner = 0; corner < 4; corner++) {
      const i = Math.floor(u) + (corner & 1);
      const j = Math.floor(v) + (corner >> 1);
      const weight = (1 - Math.abs(u - i)) * (1 - Math.abs(v - j));
      if (weight < 1e-9) continue;
      const at = (j * across + i) * (classes + 1);
      grid[at] += weight;
      for (let k = 0; k < classes; k++) grid[at + 1 + k] += weight * probabilities[row * classes + k];
    }
  }
  return grid;
}

/** How much a row at one node counts at another, [from * nodes + to]: 1 at its own. A band's rows all have one value. */
function kernelOf(scale: Scale, bandwidth: number): Float64Array {
  const { axis } = scale;
  const nodes = nodeCount(axis);
  const inBand = (node: number) => isInBand(scale, node);
  return new Float64Array(nodes * nodes).map((_, at) => {
    const [from, to] = [Math.floor(at / nodes), at % nodes];
    if (axis.type === 'categorical') return Number(from === to);
    if (inBand(from) || inBand(to)) return Number(inBand(from) && inBand(to));
    const distance = (from - to) / (bandwidth * (nodes - 1));
    return Math.abs(distance) < 4 ? Math.exp(-0.5 * distance ** 2) : 0;
  });
}

/** Applies each axis's kernel in turn to a grid of `slots` numbers a node. */
function blurred(grid: Grid, scales: Scale[], slots: number, bandwidth: number): Grid {
  return scales.reduce((partial, scale, a) => {
    const kernel = kernelOf(scale, bandwidth);
    const nodes = nodeCount(scale.axis);
    const stride = a === 0 ? slots : slots * nodeCount(scales[0].axis);
    const sums = new Float64Array(grid.length);
    for (let at = 0; at < grid.length; at++) {
      if (partial[at] === 0) continue;
      const from = Math.floor(at / stride) % nodes;
      for (let to = 0; to < nodes; to++) sums[at + (to - from) * stride] += partial[at] * kernel[from * nodes + to];
    }
    return sums;
  }, grid);
}

/**
 * `probabilities` is [node * classes + class]. Where rows are dense, narrower kernels refine the widest one's estimate,
 * so that a crowd keeps its detail and a thin stretch stays smooth.
 */
export function nearbyMeans(
  scales: Scale[],
  rows: Int32Array,
  heldOut: Float64Array,
  classes: number,
  checkpoint: Checkpoint,
) {
  const slots = classes + 1;
  const grid = binned(scales, rows, heldOut, classes);
  const nodes = range(grid.length / slots);
  const counts = Float64Array.from(nodes, (node) => grid[node * slots]);
  // A small table's rows lie further apart, and each speaks for more of the chart.
  const support = blurred(counts, scales, 1, Math.max(0.025, 0.1 * rows.length ** -0.125));
  // Rows count for less in a crowd, which would otherwise spread its own probability over the sparse area beside it.
  const evened = grid.map((value, at) => value / (support[Math.floor(at / slots)] + CROWD));

  const probabilities = new Float64Array(nodes.length * classes).fill(1 / classes);
  BANDWIDTHS.forEach((bandwidth, pass) => {
    checkpoint(pass / BANDWIDTHS.length);
    const [sums, near] = [blurred(evened, scales, slots, bandwidth), blurred(counts, scales, 1, bandwidth)];
    for (const node of nodes) {
      const trust = pass === 0 ? 1 : near[node] ** 2 / (near[node] ** 2 + ENOUGH_ROWS ** 2);
      for (let k = 0; k < classes && near[node] > 0; k++) {
        const at = node * classes + k;
        probabilities[at] += trust * (sums[node * slots + 1 + k] / sums[node * slots] - probabilities[at]);
      }
    }
  });

  const across = nodeCount(scales[0].axis);
  const inGap = (node: number) =>
    node % across === scales[0].band?.gap || Math.floor(node / across) === scales[1]?.band?.gap;
  return { probabilities, support: support.map((weight, node) => (inGap(node) ? 0 : weight)) };
}
