const MODULUS = 2147483647;

/**
 * Park and Miller's generator with multiplier 48271; each call gives a whole number below `bound`. Its arithmetic is
 * exact in doubles, so the exported R and Python scripts repeat it, and so the folds, in a few lines.
 */
export function randomBelow(seed: number): (bound: number) => number {
  let state = (Math.abs(seed) % (MODULUS - 1)) + 1;
  return (bound) => {
    const product = state * 48271;
    state = product - Math.floor(product / MODULUS) * MODULUS;
    return state % bound;
  };
}

/** A copy in Fisher and Yates's shuffle, from the last place down. */
export function shuffled(values: Int32Array, seed: number): Int32Array {
  const random = randomBelow(seed);
  const order = values.slice();
  for (let i = order.length - 1; i > 0; i--) {
    const j = random(i + 1);
    const value = order[i];
    order[i] = order[j];
    order[j] = value;
  }
  return order;
}

/** At most `most` of the rows, drawn at random and put back in order. */
export function sampled(rows: Int32Array, most: number, seed: number): Int32Array {
  return rows.length <= most ? rows : shuffled(rows, seed).slice(0, most).sort();
}
