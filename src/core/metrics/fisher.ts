/**
 * Fisher's exact test of a hits in m rows against b hits in n rows: twice the smaller tail of the hypergeometric
 * distribution. Its terms are made outwards from the mode, each from the last, so that none overflows.
 */
export function fisherTest(a: number, m: number, b: number, n: number): number {
  const hits = a + b;
  const mode = Math.floor(((hits + 1) * (m + 1)) / (m + n + 2));
  /** P(x + 1) / P(x) */
  const ratio = (x: number) => ((m - x) * (hits - x)) / ((x + 1) * (n - hits + x + 1));
  let [total, atMost, atLeast] = [0, 0, 0];
  const add = (x: number, weight: number) => {
    total += weight;
    if (x <= a) atMost += weight;
    if (x >= a) atLeast += weight;
  };
  for (let x = mode, weight = 1; weight > 1e-300; weight *= ratio(x++)) add(x, weight);
  for (let x = mode - 1, weight = 1; x >= 0 && (weight /= ratio(x)) > 1e-300 && x >= hits - n; x--) add(x, weight);
  return Math.min(1, (2 * Math.min(atMost, atLeast)) / total);
}
