import type { Checkpoint } from '../../task-context';

/** Rows that share their coordinates and their class are one point. */
export interface WeightedPoints {
  count: number;
  numbers: number;
  dimensions: number;
  /** [point * dimensions + dimension] */
  coordinates: Float64Array;
  classes: Int32Array;
  /** The rows in each point. */
  sizes: Int32Array;
}

/** A k-d tree over its points, which are in the tree's order. */
export interface KdTree extends WeightedPoints {
  /** Five cells a node: first point, end, left child (the right follows it; 0 in a leaf), dimension, cut. */
  nodes: Int32Array;
  /** The same memory, to read the cuts as f32. A point above the cut goes right. */
  cuts: Float32Array;
}

export const NODE = 5;

/** Merges identical rows, in place, through a hash table. */
export function collapsed(rows: Omit<WeightedPoints, 'sizes'>, checkpoint: Checkpoint): WeightedPoints {
  const { dimensions, coordinates, classes } = rows;
  const words = new Int32Array(coordinates.buffer);
  const width = 2 * dimensions;
  const bits = Math.ceil(Math.log2(rows.count)) + 1;
  const table = new Int32Array(2 ** bits).fill(-1);
  const sizes = new Int32Array(rows.count);
  let count = 0;
  for (let i = 0; i < rows.count; i++) {
    if (i % 65536 === 0) checkpoint(0);
    let hash = classes[i];
    for (let j = 0; j < width; j++) {
      const word = (words[count * width + j] = words[i * width + j]);
      hash = Math.imul(hash ^ word ^ (hash >>> 15), 0x9e3779b1);
    }
    let slot = hash >>> (32 - bits);
    for (; table[slot] >= 0; slot = (slot + 1) & (table.length - 1)) {
      const other = table[slot];
      let j = 0;
      while (j < width && words[other * width + j] === words[count * width + j]) j++;
      if (j === width && classes[other] === classes[i]) break;
    }
    if (table[slot] < 0) {
      classes[count] = classes[i];
      table[slot] = count++;
    }
    sizes[table[slot]]++;
  }
  return { ...rows, count, sizes };
}

/** The dimension in which `looked` evenly spaced points of the range vary most, and a cut between their values. */
function chooseCut({ coordinates, dimensions, numbers }: WeightedPoints, first: number, end: number, looked: number) {
  const step = Math.floor((end - first) / looked) * dimensions;
  let best = 0;
  let dimension = -1;
  let cut = 0;
  for (let j = 0; j < dimensions; j++) {
    const pivot = coordinates[first * dimensions + j];
    let total = 0;
    let squares = 0;
    let changes = 0;
    for (let i = 0, at = first * dimensions + j, last = 0; i < looked; i++, at += step) {
      const value = coordinates[at] - pivot;
      total += value;
      squares += value * value;
      changes += +(value !== last);
      last = value;
    }
    // A category's variance, summed over its indicators, is the chance that two rows differ.
    const spread = j < numbers ? squares - (total * total) / looked : changes;
    if (spread > best) {
      best = spread;
      dimension = j;
      cut = pivot + total / looked;
    }
  }
  return { dimension, cut };
}

/**
 * Moves the points above the cut to the end of the range, and returns where they start. The misplaced ones are listed
 * first, with no branch to mispredict, and then swapped in pairs. `places` has room for the range.
 */
function partition(
  points: WeightedPoints,
  first: number,
  end: number,
  dimension: number,
  cut: number,
  places: Int32Array,
) {
  const { coordinates, dimensions, classes, sizes } = points;
  let low = 0;
  let high = end - first - 1;
  for (let i = first, at = first * dimensions + dimension; i < end; i++, at += dimensions) {
    const below = +(coordinates[at] <= cut);
    places[low] = places[high] = i;
    low += below;
    high -= 1 - below;
  }
  const middle = first + low;
  for (let late = low - 1, early = end - first - 1; late >= 0 && places[late] >= middle; late--, early--) {
    const a = places[late];
    const b = places[early];
    for (let i = a * dimensions, j = b * dimensions, stop = i + dimensions; i < stop; i++, j++) {
      const value = coordinates[i];
      coordinates[i] = coordinates[j];
      coordinates[j] = value;
    }
    const own = classes[a];
    classes[a] = classes[b];
    classes[b] = own;
    const size = sizes[a];
    sizes[a] = sizes[b];
    sizes[b] = size;
  }
  return middle;
}

/** Where values grow so fast that each cut peels off only a few, the rest stay one leaf. */
const MOST_DEPTH = 100;

/** Reorders the points in place. */
export function kdTreeOf(points: WeightedPoints, checkpoint: Checkpoint): KdTree {
  const { count, dimensions } = points;
  // Boxes rule out little in many dimensions, so leaves there are long runs for the SIMD screen.
  const leafSize = Math.min(256, Math.max(48, dimensions ** 2));
  const places = new Int32Array(count);
  const cells = [0, count, 0, 0, 0];
  const cutsAt = [0];

  const split = (node: number, depth: number): void => {
    const at = node * NODE;
    const first = cells[at];
    const end = cells[at + 1];
    if (end - first <= leafSize || depth === MOST_DEPTH) return;
    if (end - first > 4096) checkpoint(0);
    let choice = chooseCut(points, first, end, end - first > 256 ? 64 : 16);
    if (choice.dimension < 0) choice = chooseCut(points, first, end, end - first);
    if (choice.dimension < 0) return;
    const middle = partition(points, first, end, choice.dimension, choice.cut, places);
    if (middle === first || middle === end) return;
    const left = cutsAt.push(0, 0) - 2;
    cutsAt[node] = choice.cut;
    cells[at + 2] = left;
    cells[at + 3] = choice.dimension;
    cells.push(first, middle, 0, 0, 0, middle, end, 0, 0, 0);
    split(left, depth + 1);
    split(left + 1, depth + 1);
  };
  split(0, 0);

  const nodes = new Int32Array(cells);
  const cuts = new Float32Array(nodes.buffer);
  cutsAt.forEach((cut, node) => (cuts[node * NODE + 4] = cut));
  return { ...points, nodes, cuts };
}
