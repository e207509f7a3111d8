import type { Pulse } from '../../watch';

/** Rows that share their coordinates and their class are one point. */
export interface Points {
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
export interface Tree extends Points {
  /** Five cells a node: first point, end, left child (the right follows it; 0 in a leaf), dimension, cut. */
  nodes: Int32Array;
  /** The same memory, to read the cuts as f32. A point above the cut goes right. */
  cuts: Float32Array;
}

export const NODE = 5;

/** Merges identical rows, in place, through a hash table. */
export function collapsed(rows: Omit<Points, 'sizes'>, pulse: Pulse): Points {
  const { dimensions, coordinates, classes } = rows;
  const words = new Int32Array(coordinates.buffer);
  const width = 2 * dimensions;
  const bits = Math.ceil(Math.log2(rows.count)) + 1;
  const table = new Int32Array(2 ** bits).fill(-1);
  const sizes = new Int32Array(rows.count);
  let count = 0;
  for (let i = 0; i < rows.count; i++) {
    if (i % 65536 === 0) pulse(0);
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
function chooseCut(points: Points, order: Int32Array, first: number, end: number, looked: number) {
  const { coordinates, dimensions, numbers } = points;
  const step = (end - first) / looked;
  let best = 0;
  let dimension = -1;
  let cut = 0;
  for (let j = 0; j < dimensions; j++) {
    const pivot = coordinates[order[first] * dimensions + j];
    let total = 0;
    let squares = 0;
    let changes = 0;
    for (let i = 0, last = 0; i < looked; i++) {
      const value = coordinates[order[first + Math.floor(i * step)] * dimensions + j] - pivot;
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

/** Moves the points above the cut to the end of the range, and returns where they start. */
function partition(points: Points, order: Int32Array, first: number, end: number, dimension: number, cut: number) {
  const { coordinates, dimensions } = points;
  let middle = first;
  for (let i = first; i < end; i++) {
    const point = order[i];
    order[i] = order[middle];
    order[middle] = point;
    middle += +(coordinates[point * dimensions + dimension] <= cut);
  }
  return middle;
}

/** Where values grow so fast that each cut peels off only a few, the rest stay one leaf. */
const MOST_DEPTH = 100;

export function treeOf(points: Points, pulse: Pulse): Tree {
  const { count, dimensions } = points;
  // Boxes rule out little in many dimensions, so leaves there are long runs for the SIMD screen.
  const leafSize = Math.min(256, Math.max(32, dimensions ** 2));
  const order = new Int32Array(count);
  for (let i = 0; i < count; i++) order[i] = i;
  const cells = [0, count, 0, 0, 0];

  const split = (at: number, depth: number): void => {
    const [first, end] = [cells[at], cells[at + 1]];
    if (end - first <= leafSize || depth === MOST_DEPTH) return;
    if (end - first > 4096) pulse(0);
    let choice = chooseCut(points, order, first, end, end - first > 256 ? 64 : 16);
    if (choice.dimension < 0) choice = chooseCut(points, order, first, end, end - first);
    if (choice.dimension < 0) return;
    const middle = partition(points, order, first, end, choice.dimension, choice.cut);
    if (middle === first || middle === end) return;
    const left = cells.length;
    cells[at + 2] = left / NODE;
    cells[at + 3] = choice.dimension;
    cells[at + 4] = choice.cut;
    cells.push(first, middle, 0, 0, 0, middle, end, 0, 0, 0);
    split(left, depth + 1);
    split(left + NODE, depth + 1);
  };
  split(0, 0);

  const nodes = Int32Array.from(cells);
  const cuts = new Float32Array(nodes.buffer);
  for (let at = 4; at < cells.length; at += NODE) cuts[at] = cells[at];
  const coordinates = new Float64Array(count * dimensions);
  const classes = new Int32Array(count);
  const sizes = new Int32Array(count);
  for (let i = 0; i < count; i++) {
    for (let j = 0; j < dimensions; j++)
      coordinates[i * dimensions + j] = points.coordinates[order[i] * dimensions + j];
    classes[i] = points.classes[order[i]];
    sizes[i] = points.sizes[order[i]];
  }
  return { ...points, coordinates, classes, sizes, nodes, cuts };
}
