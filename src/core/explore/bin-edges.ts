// A histogram's bins: round, logarithmic for a skewed column, and with far values gathered at the ends.
import { logOffset } from '../explain/number-scale';
import { quantile, range } from '../math/vector';
import type { Distribution } from './exploration';

/** Values that lie more interquartile ranges than this from the box are far. */
const REACH = 4;
/** The steps from 1 to 10 of a logarithmic scale, finest first. */
const DECADES = [[1, 1.25, 1.6, 2, 2.5, 3.2, 4, 5, 6.3, 8], [1, 1.5, 2, 3, 4.5, 7], [1, 2, 5], [1, 3], [1]];

export const mostBins = (cells: number) => Math.max(10, Math.min(36, Math.round(2 * Math.sqrt(cells))));

const tidy = (value: number) => Number(value.toPrecision(15));

/** From at or below `low` to above `high`. */
function evenEdges(low: number, high: number, bins: number, whole: boolean): number[] {
  // No step is finer than the values' own digits.
  const least = Math.max(high / bins - low / bins, whole ? 1 : 0, Math.abs(high) * 1e-13) || 1;
  const power = 10 ** Math.floor(Math.log10(least));
  const step = [1, 2, 5, 10].map((lead) => lead * power).find((one) => one >= least) ?? 10 * power;
  const first = Math.floor(low / step);
  const edges = range(Math.floor(high / step) - first + 4).map((i) => tidy((first + i - 1) * step));
  return covering(edges, low, high);
}

function covering(edges: number[], low: number, high: number): number[] {
  const last = edges.findIndex((edge) => edge > high);
  return edges.slice(
    Math.max(
      0,
      edges.findLastIndex((edge) => edge <= low),
    ),
    last < 0 ? undefined : last + 1,
  );
}

function logEdges(low: number, high: number, bins: number, whole: boolean): number[] {
  const least = Math.floor(Math.log10(low));
  const powers = range(Math.floor(Math.log10(high)) - least + 2).map((i) => least + i);
  const sets = DECADES.map((leads) => {
    const edges = powers.flatMap((power) => leads.map((lead) => Number(`${lead}e${power}`)));
    return covering(whole ? edges.map(Math.ceil) : edges, low, high);
  });
  // Among small whole numbers, fine steps would be uneven.
  const isEven = (edges: number[]) => new Set(edges).size === edges.length;
  const edges = sets.find((one) => one.length <= bins + 1 && isEven(one)) ?? [...new Set(sets.at(-1))];
  const every = Math.ceil(edges.length / (bins + 1));
  return edges.filter((_, i) => i % every === 0 || i === edges.length - 1);
}

/** The cells that are not far from the middle half, on the scale `drawn`. */
export function nearCells(sorted: Float64Array, drawn = (value: number) => value): Float64Array {
  const [q1, q3] = [0.25, 0.75].map((share) => drawn(quantile(sorted, share)));
  const reach = REACH * (q3 - q1) || Infinity;
  return sorted.filter((value) => drawn(value) >= q1 - reach && drawn(value) <= q3 + reach);
}

/** The inner edges, and the `ends` of whichever tails there are. */
export function withTails<T>([low, high]: boolean[], inner: T[], ends: T[]): T[] {
  return [...(low ? [ends[0]] : []), ...inner, ...(high ? [ends[1]] : [])];
}

/** `sorted` is a sample of the cells, and `min` and `max` are of them all. */
export function binScale(sorted: Float64Array, min: number, max: number): NonNullable<Distribution['scale']> {
  const bins = mostBins(sorted.length);
  const middle = sorted[sorted.length >> 1];
  const share = (sorted.lastIndexOf(middle) - sorted.indexOf(middle) + 1) / sorted.length;
  const crowded = share > 0.5 ? { value: middle, share } : undefined;
  const spread = crowded && share < 1 ? sorted.filter((value) => value !== middle) : sorted;
  const whole = sorted.every(Number.isInteger);
  const log = min >= 0 && logOffset(spread) !== undefined;
  const kept = log
    ? nearCells(
        spread.filter((value) => value > 0),
        Math.log,
      )
    : nearCells(spread);
  const inner = (log ? logEdges : evenEdges)(kept[0], kept.at(-1)!, bins, whole);
  const tails: [boolean, boolean] = [min < inner[0], max >= inner.at(-1)!];
  return { edges: withTails(tails, inner, [min, max]), log, tails, crowded };
}
