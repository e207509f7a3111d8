import type { Interval } from './metrics';

/** The 97.5% quantile of the standard normal distribution. */
export const Z_95 = 1.959963984540054;

export function clipped(centre: number, margin: number): Interval {
  return [Math.max(0, centre - margin), Math.min(1, centre + margin)];
}

/** Wilson's 95% score interval for a share: R's `prop.test(hits, n, correct = FALSE)`. */
export function wilson(hits: number, n: number): Interval {
  const z2 = Z_95 * Z_95;
  const [low, high] = clipped(
    (hits + z2 / 2) / (n + z2),
    (Z_95 * Math.sqrt((hits * (n - hits)) / n + z2 / 4)) / (n + z2),
  );
  // Rounding would leave these ends a hair short.
  return [hits === 0 ? 0 : low, hits === n ? 1 : high];
}
