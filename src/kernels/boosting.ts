// The passes over rows that grow a boosted tree. A row has `width` pairs (gradient, hessian) of f64, and so has each bin
// of a histogram. `places` lists rows as i32.

/** Doubles from here on are whole numbers, so adding it rounds, and leaves the number in the low bits. */
const TWO_TO_52: f64 = 4503599627370496;
const STEP: f64 = 1.0 / 16777216;

/** e^x for x ≤ 0, to nine digits. Below −40 it stays at e^−40. */
function exp(x: f64): f64 {
  const halvings = nearest<f64>(max<f64>(x, -40) * Math.LOG2E);
  const r = max<f64>(x, -40) - halvings * Math.LN2;
  const square = r * r;
  const high = 1.0 / 24 + r * (1.0 / 120) + square * (1.0 / 720 + r * (1.0 / 5040) + square * (1.0 / 40320));
  const series = 1 + r + square * (0.5 + r * (1.0 / 6) + square * high);
  return series * reinterpret<f64>(reinterpret<u64>(halvings + (TWO_TO_52 + 1023)) << 52);
}

/** Rounds to a multiple of 2⁻²⁴, so that every sum and difference of pairs is exact. No hessian is zero. */
function storePair(at: usize, probability: f64, isTruth: bool): void {
  const pair = f64x2(probability - f64(isTruth), probability * (1 - probability) + STEP);
  const shift = f64x2.splat(STEP * 1.5 * TWO_TO_52);
  v128.store(at, f64x2.sub(f64x2.add(pair, shift), shift));
}

/** The derivatives of each row's log loss by its scores. One score is the log odds of class 1; more are a softmax's. */
export function gradients(places: usize, count: usize, scores: usize, labels: usize, width: usize, pairs: usize): void {
  for (const end = places + count * 4; places < end; places += 4) {
    const row = usize(load<u32>(places));
    const label = usize(load<u8>(labels + row));
    const own = scores + row * width * 8;
    const out = pairs + row * width * 16;
    if (width === 1) {
      const score = load<f64>(own);
      storePair(out, 0.5 + copysign<f64>(1 / (1 + exp(-abs<f64>(score))) - 0.5, score), label === 1);
      continue;
    }
    let top = load<f64>(own);
    for (let k: usize = 1; k < width; k++) top = max<f64>(top, load<f64>(own + k * 8));
    let total: f64 = 0;
    for (let k: usize = 0; k < width; k++) {
      const share = exp(load<f64>(own + k * 8) - top);
      store<f64>(out + k * 16, share);
      total += share;
    }
    const scale = 1 / total;
    for (let k: usize = 0; k < width; k++) storePair(out + k * 16, load<f64>(out + k * 16) * scale, label === k);
  }
}

function add(at: usize, pair: v128): void {
  v128.store(at, f64x2.add(v128.load(at), pair));
}

/** Rows that stay in the first cache while every feature visits them. */
const CHUNK: usize = 1024;

/**
 * Sums the rows' pairs by bin, and then along each feature's bins. `features` holds, for each, the address of its cells
 * and the byte at which its bins start in `out`; a last entry marks where they end.
 */
export function histogram(
  places: usize,
  count: usize,
  pairs: usize,
  width: usize,
  features: usize,
  featureCount: usize,
  out: usize,
): void {
  const size = width * 16;
  const last = features + featureCount * 8;
  memory.fill(out, 0, load<u32>(last, 4));
  for (const end = places + count * 4; places < end; places += CHUNK * 4) {
    const stop = min(end, places + CHUNK * 4);
    let feature = features;
    for (; feature + 32 <= last; feature += 32) {
      // prettier-ignore
      const c0 = load<u32>(feature), c1 = load<u32>(feature, 8), c2 = load<u32>(feature, 16), c3 = load<u32>(feature, 24);
      // prettier-ignore
      const h0 = out + load<u32>(feature, 4), h1 = out + load<u32>(feature, 12), h2 = out + load<u32>(feature, 20), h3 = out + load<u32>(feature, 28);
      if (width === 1) {
        for (let at = places; at < stop; at += 4) {
          const row = usize(load<u32>(at));
          const pair = v128.load(pairs + (row << 4));
          add(h0 + (usize(load<u8>(c0 + row)) << 4), pair);
          add(h1 + (usize(load<u8>(c1 + row)) << 4), pair);
          add(h2 + (usize(load<u8>(c2 + row)) << 4), pair);
          add(h3 + (usize(load<u8>(c3 + row)) << 4), pair);
        }
        continue;
      }
      for (let at = places; at < stop; at += 4) {
        const row = usize(load<u32>(at));
        // prettier-ignore
        const b0 = h0 + size * load<u8>(c0 + row), b1 = h1 + size * load<u8>(c1 + row), b2 = h2 + size * load<u8>(c2 + row), b3 = h3 + size * load<u8>(c3 + row);
        for (let k: usize = 0, own = pairs + row * size; k < size; k += 16) {
          const pair = v128.load(own + k);
          add(b0 + k, pair);
          add(b1 + k, pair);
          add(b2 + k, pair);
          add(b3 + k, pair);
        }
      }
    }
    for (; feature < last; feature += 8) {
      // prettier-ignore
      const cells = load<u32>(feature), bins = out + load<u32>(feature, 4);
      for (let k: usize = 0; k < size; k += 16) {
        for (let at = places; at < stop; at += 4) {
          const row = usize(load<u32>(at));
          add(bins + k + size * load<u8>(cells + row), v128.load(pairs + k + row * size));
        }
      }
    }
  }
  for (let feature = features; feature < last; feature += 8) {
    const end = out + load<u32>(feature, 12);
    for (let first = out + load<u32>(feature, 4), stop = first + size; first < stop; first += 16) {
      let total = f64x2.splat(0);
      for (let at = first; at < end; at += size) v128.store(at, (total = f64x2.add(total, v128.load(at))));
    }
  }
}

/** Takes one child's histogram from its parent's, which leaves the other child's. */
export function subtract(parent: usize, child: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    v128.store(parent + at, f64x2.sub(v128.load(parent + at), v128.load(child + at)));
  }
}

/**
 * Lists the rows again, with a random `share` of the first `trainCount` in front, and counts those. The rest of them,
 * and then the other rows, follow.
 */
export function drawRows(
  rows: usize,
  trainCount: usize,
  count: usize,
  share: f64,
  state: u32,
  places: usize,
  spare: usize,
): usize {
  // prettier-ignore
  let drawn = places, rest = spare;
  const limit = u32(share * 4294967295.0);
  for (let at = rows, end = rows + trainCount * 4; at < end; at += 4) {
    state = state * 747796405 + 2891336453;
    const step = usize((state ^ (state >> 16)) * 0x45d9f3b <= limit) << 2;
    store<u32>(drawn, load<u32>(at));
    store<u32>(rest, load<u32>(at));
    drawn += step;
    rest += 4 - step;
  }
  memory.copy(drawn, spare, rest - spare);
  memory.copy(places + trainCount * 4, rows + trainCount * 4, (count - trainCount) * 4);
  return (drawn - places) >> 2;
}
