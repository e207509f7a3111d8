// Each feature's training cells as small whole numbers, so that a tree can count them without sorting.
import { filledCells } from '../math/quantiles';
import { spaced } from '../math/vector';
import type { Column } from '../table/column';
import { codesOf, levelFor, valuesOf, type CategoryCoding, type Coding } from './coding';

/** A category's bin is its level. A number's is 0 when it is missing, and else one more than the cuts below it. */
export interface BinnedFeature {
  /** By place among the training rows. */
  cells: Uint8Array;
  bins: number;
  /** A number's cuts, ascending; undefined for a category. */
  cuts?: number[];
  /** The bin of a number's median. */
  middle: number;
}

export const MOST_BINS = 255;

/** The cuts come from this many rows at most. */
const SAMPLE = 50_000;

/** Halfway, unless two neighbouring doubles have nothing between them. */
function midpoint(low: number, high: number): number {
  const middle = low / 2 + high / 2;
  return middle >= low && middle < high ? middle : low;
}

/** Cuts that make at most `most` bins of about equal size. A value that would fill several bins takes only one. */
export function cutsOf(sorted: Float64Array, most: number): number[] {
  const [values, counts]: number[][] = [[], []];
  for (let i = 0; i < sorted.length; i++) {
    if (i > 0 && sorted[i] === sorted[i - 1]) counts[counts.length - 1]++;
    else {
      values.push(sorted[i]);
      counts.push(1);
    }
  }
  if (values.length <= most) return values.slice(1).map((value, i) => midpoint(values[i], value));
  let size = sorted.length / most;
  const cappedTotal = () => counts.reduce((total, count) => total + Math.min(count, size), 0);
  for (let round = 0; round < 8; round++) size = cappedTotal() / most;
  const total = cappedTotal();

  const cuts: number[] = [];
  for (let i = 0, before = 0, last = 0; i < values.length; i++) {
    const weight = Math.min(counts[i], size);
    const bin = Math.floor(((before + weight / 2) / total) * most);
    if (i > 0 && bin !== last) cuts.push(midpoint(values[i - 1], values[i]));
    last = bin;
    before += weight;
  }
  return cuts;
}

/** The cuts, padded to a power of two so that a search takes the same steps for every cell. */
const padded = new Float64Array(256);

function binNumbers(values: Float64Array, rows: Int32Array, most: number): BinnedFeature {
  const cells = new Uint8Array(rows.length);
  const sorted = filledCells(values, spaced(rows, SAMPLE)).sort();
  const cuts = cutsOf(sorted, most - 1);
  const length = 1 << (32 - Math.clz32(cuts.length));
  padded.fill(Infinity, 0, length).set(cuts);
  for (let i = 0; i < rows.length; i++) {
    const value = values[rows[i]];
    let below = 0;
    for (let step = length >> 1; step > 0; step >>= 1) below += step & -(value > padded[below + step - 1]);
    cells[i] = below + +(value === value);
  }
  const median = sorted[sorted.length >> 1];
  return { cells, bins: cuts.length + 2, cuts, middle: 2 + cuts.findLastIndex((cut) => cut < median) };
}

function binLevels(codes: Int32Array, rows: Int32Array, coding: CategoryCoding): BinnedFeature {
  const cells = new Uint8Array(rows.length);
  for (let i = 0; i < rows.length; i++) cells[i] = levelFor(coding, codes[rows[i]]);
  return { cells, bins: coding.levels.length, middle: 0 };
}

/** A number gets `most` bins at most. */
export function binFeature(coding: Coding, column: Column, rows: Int32Array, most = MOST_BINS): BinnedFeature {
  return coding.type === 'numeric'
    ? binNumbers(valuesOf(column), rows, most)
    : binLevels(codesOf(column), rows, coding);
}

export const varies = ({ cells }: BinnedFeature) => cells.some((cell) => cell !== cells[0]);
