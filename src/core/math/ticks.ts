import { range } from './vector';

/** The multiples of a round step from `low` to `high`, which are at most `steps` of it apart. */
export function evenValues(low: number, high: number, steps = 6): number[] {
  const power = 10 ** Math.floor(Math.log10((high - low) / steps || 1));
  const step = [1, 2, 5, 10].map((lead) => lead * power).find((one) => (high - low) / one <= steps) ?? 10 * power;
  const first = Math.ceil(low / step);
  return range(Math.floor(high / step) - first + 1).map((i) => (first + i) * step);
}
