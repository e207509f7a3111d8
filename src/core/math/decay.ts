const STEPS = 64;
const REACH = 40;
const TABLE = new Float64Array(STEPS * REACH + 1).map((_, i) => Math.exp(-i / STEPS));

/**
 * e⁻ˣ for x ≥ 0, to rounding: a table entry times a Taylor series in the remainder, which is at most 1/128. It runs
 * for every row of every pass, and unlike `Math.exp` it compiles inline, which makes it three times as fast.
 */
export function decay(x: number): number {
  if (!(x < REACH)) return Math.exp(-x);
  const step = (x * STEPS + 0.5) | 0;
  const r = step / STEPS - x;
  const r2 = r * r;
  return TABLE[step] * (1 + (r + r2 * (1 / 2 + r * (1 / 6) + r2 * (1 / 24 + r * (1 / 120) + r2 * (1 / 720)))));
}
