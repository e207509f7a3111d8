// With more than two classes, one class's log odds against the rest is no sum over the columns. But its change from the
// base is a weighted mean of its changes against each other class, which are sums.

/** The log of Σ exp(score) over every class but `own`. */
function logRest(scores: ArrayLike<number>, own: number): number {
  let [top, total] = [-Infinity, 0];
  for (let k = 0; k < scores.length; k++) if (k !== own) top = Math.max(top, scores[k]);
  for (let k = 0; k < scores.length; k++) if (k !== own) total += Math.exp(scores[k] - top);
  return top + Math.log(total);
}

export const logOddsAgainstRest = (scores: ArrayLike<number>, own: number) => scores[own] - logRest(scores, own);

/**
 * Writes the weights w for which Σ w (scores − base) is exactly the change in `own`'s log odds. Its own is 1. The
 * others' sum to −1, each in proportion to the logarithmic mean of that class's share of the rest, at the base and at
 * the row: the weights of the Sato–Vartia index.
 */
export function writeWeights(base: number[], scores: Float64Array, own: number, weights: Float64Array): void {
  const [before, after] = [logRest(base, own), logRest(scores, own)];
  let total = 0;
  for (let k = 0; k < base.length; k++) {
    if (k === own) continue;
    const [from, to] = [base[k] - before, scores[k] - after];
    const gap = Math.abs(to - from);
    total += weights[k] = Math.exp(Math.max(from, to)) * (gap > 0 ? -Math.expm1(-gap) / gap : 1);
  }
  for (let k = 0; k < base.length; k++) weights[k] = k === own ? 1 : -weights[k] / total;
}
