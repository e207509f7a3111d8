// A spreadsheet shows one value as 50.3% or as 0.503, by the cell's format. A column may hold both.
import { quantile } from '../math/vector';
import { percentTest } from './forms';
import type { Cells } from './table';

/** Enough cells to judge a scale by. */
const JUDGED = 2000;

/** The sizes, in ascending order and without zeros, of some cells that bear a percent sign and of some that do not. */
interface Sizes {
  percent: number[];
  bare: number[];
}

export function sizesOf(
  cells: Cells,
  values: Float64Array,
  rows: Int32Array,
  isCode: (value: number) => boolean,
): Sizes {
  const isPercent = percentTest(cells);
  const sizes: Sizes = { percent: [], bare: [] };
  for (let i = 0; i < rows.length; i++) {
    const value = values[rows[i]];
    const kind = isPercent(rows[i]) ? sizes.percent : sizes.bare;
    if (value && kind.length < JUDGED && (kind === sizes.percent || !isCode(value))) kind.push(Math.abs(value));
  }
  for (const kind of [sizes.percent, sizes.bare]) kind.sort((a, b) => a - b);
  return sizes;
}

const middle = (sizes: number[]) => quantile(sizes, 0.5);

/** Whether the bare numbers lie nearer to the percentages as fractions (0.5 for 50%) than as they stand. */
export const areFractions = ({ percent, bare }: Sizes) => middle(percent) > 10 * middle(bare);

/** For percentages in a second file, where the training column has none: whether that column holds fractions. */
export function trainedOnFractions(sizes: Sizes): boolean {
  return quantile(sizes.bare, 0.9) <= 1 || (middle(sizes.bare) <= 2 && areFractions(sizes));
}

/** The share of a column that is no more than `size`, from evenly spaced quantiles. They cannot show a share under 1%. */
function shareUpTo(size: number, quantiles: number[]): number {
  const above = quantiles.findIndex((one) => one > size);
  if (above <= 0) return above === 0 ? 0 : 1;
  const [low, high] = [quantiles[above - 1], quantiles[above]];
  return Math.max(0.01, (above - 1 + (size - low) / (high - low)) / (quantiles.length - 1));
}

/**
 * For bare numbers in a second file, where the training column has only percentages: whether they are fractions.
 * There may be just one, so each reading must be ruled out by the training rows. Undefined where neither is.
 */
export function arriveAsFractions({ percent, bare }: Sizes): boolean | undefined {
  if (100 * middle(bare) > 2 * percent[percent.length - 1]) return false;
  const asSmall = shareUpTo(bare[bare.length - 1], percent);
  return asSmall ** new Set(bare).size < 1e-4 ? true : undefined;
}

/** Moves the decimal point, so that 0.464 becomes the very number that 46.4 is read as. */
export function timesPowerOfTen(value: number, power: 2 | -2): number {
  if (Math.abs(value) > 1000) return value * 10 ** power;
  return power > 0 ? Math.round(value * 1e12) / 1e10 : Math.round(value * 1e12) / 1e14;
}
