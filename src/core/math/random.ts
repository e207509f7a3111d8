const MODULUS = 2147483647;

/**
 * A copy in Fisher and Yates's shuffle, from the last place down, by Park and Miller's generator with multiplier 48271.
 * Its arithmetic is exact in doubles, so the exported R and Python scripts repeat it, and so the folds, in a few lines.
 */
export function shuffled(values: Int32Array, seed: number): Int32Array {
  const order = values.slice();
  let state = (Math.abs(seed) % (MODULUS - 1)) + 1;
  for (let i = order.length - 1; i > 0; i--) {
    // The product modulo 2³¹ − 1, which is its high part plus its low part.
    const product = state * 48271;
    const high = Math.floor(product * 2 ** -31);
    state = product - high * MODULUS;
    if (state >= MODULUS) state -= MODULUS;
    const j = (state | 0) % (i + 1);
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

/** A number from 0 to 1 that depends only on `index` and `salt`: jitter that leaves each point in its place. */
export function scattered(index: number, salt: string): number {
  let hash = index;
  for (let i = 0; i < salt.length + 2; i++) {
    hash = Math.imul(hash ^ (salt.charCodeAt(i) || 0), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return (hash >>> 0) / 2 ** 32;
}

/** Draws whole numbers from 0 up to `below`, by Marsaglia's 32-bit xorshift. The streams of one seed are unrelated. */
export class Draws {
  private state: number;

  constructor(seed: number, stream: number) {
    this.state = (scattered(stream, String(seed)) * 2 ** 32) | 1;
  }

  below(limit: number): number {
    let { state } = this;
    state ^= state << 13;
    state ^= state >>> 17;
    this.state = state ^= state << 5;
    return ((state >>> 1) * 2 ** -31 * limit) | 0;
  }

  /** Swaps a random one of the items from `place` on into `place`, and gives it: one step of a shuffle. */
  next(items: Int32Array, place: number): number {
    const other = place + this.below(items.length - place);
    const item = items[other];
    items[other] = items[place];
    return (items[place] = item);
  }
}
