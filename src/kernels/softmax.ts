// The multinomial likelihood of a block of sparse rows, two classes at a time.
//
// Row i's entries run from i * most to ends[i], in `places` (i32) and `values` (f64). A vector of coefficients is
// [place][class] and `shares` is [row][class], each with `stride` bytes for the classes, rounded up to a pair.
// `curvature` holds a packed lower triangle of pairs for each pair of classes.

import { pairSum, plus } from './pairs';

function addTo(at: usize, a: v128, b: v128): void {
  v128.store(at, plus(v128.load(at), a, b));
}

function linear(a: f64, b: f64, x: v128): v128 {
  return plus(f64x2.splat(a), f64x2.splat(b), x);
}

/** eˣ for x ≤ 0, as 2ᵏ times the Taylor series of x − k log 2. It goes no lower than e⁻¹⁰⁰. */
function exp(x: v128): v128 {
  x = f64x2.pmax(x, f64x2.splat(-100));
  // Adding 1.5 × 2⁵² rounds to a whole number, and leaves it in the low bits.
  const shifted = linear(6755399441055744.0, Math.LOG2E, x);
  const k = f64x2.sub(shifted, f64x2.splat(6755399441055744.0));
  const r = plus(plus(x, k, f64x2.splat(-0.6931471803691238)), k, f64x2.splat(-1.9082149292705877e-10));
  const r2 = f64x2.mul(r, r);
  const r4 = f64x2.mul(r2, r2);
  const low = plus(linear(1, 1, r), linear(1.0 / 2, 1.0 / 6, r), r2);
  const middle = plus(linear(1.0 / 24, 1.0 / 120, r), linear(1.0 / 720, 1.0 / 5040, r), r2);
  const high = plus(linear(1.0 / 40320, 1.0 / 362880, r), linear(1.0 / 3628800, 1.0 / 39916800, r), r2);
  const series = plus(low, plus(middle, plus(high, f64x2.splat(1.0 / 479001600), r4), r4), r4);
  return i64x2.add(series, i64x2.shl(shifted, 52));
}

/** shares = X beta. */
export function sparseTimes(
  ends: usize,
  places: usize,
  values: usize,
  most: usize,
  rows: usize,
  stride: usize,
  beta: usize,
  shares: usize,
): void {
  for (let i: usize = 0; i < rows; i++, shares += stride) {
    const end = <usize>load<i32>(ends + i * 4);
    let k: usize = 0;
    for (; k + 64 <= stride; k += 64) {
      // prettier-ignore
      let s0 = f64x2.splat(0), s1 = s0, s2 = s0, s3 = s0;
      for (let a = i * most; a < end; a++) {
        const value = v128.load64_splat(values + a * 8);
        const at = beta + k + <usize>load<i32>(places + a * 4) * stride;
        s0 = plus(s0, value, v128.load(at));
        s1 = plus(s1, value, v128.load(at, 16));
        s2 = plus(s2, value, v128.load(at, 32));
        s3 = plus(s3, value, v128.load(at, 48));
      }
      v128.store(shares + k, s0);
      v128.store(shares + k, s1, 16);
      v128.store(shares + k, s2, 32);
      v128.store(shares + k, s3, 48);
    }
    for (; k < stride; k += 16) {
      let total = f64x2.splat(0);
      for (let a = i * most; a < end; a++) {
        const at = beta + k + <usize>load<i32>(places + a * 4) * stride;
        total = plus(total, v128.load64_splat(values + a * 8), v128.load(at));
      }
      v128.store(shares + k, total);
    }
  }
}

/**
 * Turns each row's log odds into its probabilities, less 1 for its own class `y`. A row's loss is its largest log odds
 * less its own, plus the logarithm of a total. `loss` gets the sum of the first and the product of the totals.
 */
export function softmaxErrors(y: usize, rows: usize, classes: usize, stride: usize, shares: usize, loss: usize): void {
  let excess: f64 = 0;
  let product: f64 = 1;
  for (let i: usize = 0; i < rows; i++, shares += stride) {
    const own = shares + <usize>load<i32>(y + i * 4) * 8;
    const end = shares + stride;
    if (classes & 1) store<f64>(end - 8, -Infinity);
    let top = v128.load(shares);
    for (let at = shares + 16; at < end; at += 16) top = f64x2.pmax(top, v128.load(at));
    top = f64x2.pmax(top, v128.shuffle<f64>(top, top, 1, 0));
    excess += f64x2.extract_lane(top, 0) - load<f64>(own);
    let totals = f64x2.splat(0);
    for (let at = shares; at < end; at += 16) {
      const odds = exp(f64x2.sub(v128.load(at), top));
      v128.store(at, odds);
      totals = f64x2.add(totals, odds);
    }
    const total = pairSum(totals);
    const scale = f64x2.splat(1 / total);
    for (let at = shares; at < end; at += 16) v128.store(at, f64x2.mul(v128.load(at), scale));
    store<f64>(own, load<f64>(own) - 1);
    product *= total;
    if (product > 1e200) {
      product *= 1e-200;
      excess += 200 * Math.LN10;
    }
  }
  store<f64>(loss, excess);
  store<f64>(loss, product, 8);
}

/** gradient += Xᵀ errors. */
export function addSparseDots(
  ends: usize,
  places: usize,
  values: usize,
  most: usize,
  rows: usize,
  stride: usize,
  errors: usize,
  gradient: usize,
): void {
  for (let i: usize = 0; i < rows; i++, errors += stride) {
    const end = <usize>load<i32>(ends + i * 4);
    let k: usize = 0;
    for (; k + 64 <= stride; k += 64) {
      // prettier-ignore
      const e0 = v128.load(errors + k), e1 = v128.load(errors + k, 16), e2 = v128.load(errors + k, 32), e3 = v128.load(errors + k, 48);
      for (let a = i * most; a < end; a++) {
        const value = v128.load64_splat(values + a * 8);
        const at = gradient + k + <usize>load<i32>(places + a * 4) * stride;
        addTo(at, value, e0);
        addTo(at + 16, value, e1);
        addTo(at + 32, value, e2);
        addTo(at + 48, value, e3);
      }
    }
    for (; k < stride; k += 16) {
      const error = v128.load(errors + k);
      for (let a = i * most; a < end; a++) {
        addTo(gradient + k + <usize>load<i32>(places + a * 4) * stride, v128.load64_splat(values + a * 8), error);
      }
    }
  }
}

/** Where row i of a packed triangle starts. */
function rowAt(triangle: usize, i: usize): usize {
  return triangle + i * (i + 1) * 8;
}

/** One pair's triangle += Xᵀ diag(p (1 − p)) X, without the rows whose two weights are under `least`. */
export function addCurvature(
  ends: usize,
  places: usize,
  values: usize,
  most: usize,
  rows: usize,
  stride: usize,
  errors: usize,
  triangle: usize,
  least: f64,
): void {
  for (let i: usize = 0; i < rows; i++, errors += stride) {
    const size = f64x2.abs(v128.load(errors));
    const weight = f64x2.mul(size, f64x2.sub(f64x2.splat(1), size));
    if (!v128.any_true(f64x2.ge(weight, f64x2.splat(least)))) continue;
    const end = <usize>load<i32>(ends + i * 4);
    for (let a = i * most; a < end; a++) {
      const row = rowAt(triangle, load<i32>(places + a * 4));
      const weighed = f64x2.mul(weight, v128.load64_splat(values + a * 8));
      for (let b = i * most; b <= a; b++) {
        addTo(row + <usize>load<i32>(places + b * 4) * 16, weighed, v128.load64_splat(values + b * 8));
      }
    }
  }
}

function pairDot(a: usize, b: usize, length: usize): v128 {
  // prettier-ignore
  let s0 = f64x2.splat(0), s1 = s0, s2 = s0, s3 = s0;
  const end = a + length * 16;
  for (; a + 64 <= end; a += 64, b += 64) {
    s0 = plus(s0, v128.load(a), v128.load(b));
    s1 = plus(s1, v128.load(a, 16), v128.load(b, 16));
    s2 = plus(s2, v128.load(a, 32), v128.load(b, 32));
    s3 = plus(s3, v128.load(a, 48), v128.load(b, 48));
  }
  for (; a < end; a += 16, b += 16) s0 = plus(s0, v128.load(a), v128.load(b));
  return f64x2.add(f64x2.add(s0, s1), f64x2.add(s2, s3));
}

/** x = L⁻¹ x, over the first `length` places. */
function forwardPairs(triangle: usize, length: usize, x: usize): void {
  for (let j: usize = 0; j < length; j++) {
    const row = rowAt(triangle, j);
    v128.store(x + j * 16, f64x2.mul(f64x2.sub(v128.load(x + j * 16), pairDot(row, x, j)), v128.load(row + j * 16)));
  }
}

/**
 * Row i of the Cholesky factor L of a triangle with `penalty` added to its diagonal, in place. The diagonal gets the
 * pivot's reciprocal. No pivot is lost to rounding, so the factor is always of a positive definite matrix.
 */
export function factorRow(triangle: usize, i: usize, penalty: f64): void {
  const row = rowAt(triangle, i);
  forwardPairs(triangle, i, row);
  const whole = f64x2.add(v128.load(row + i * 16), f64x2.splat(penalty));
  const left = f64x2.pmax(f64x2.sub(whole, pairDot(row, row, i)), f64x2.mul(whole, f64x2.splat(1e-12)));
  const reciprocal = f64x2.div(f64x2.splat(1), f64x2.sqrt(left));
  v128.store(row + i * 16, v128.and(reciprocal, f64x2.gt(left, f64x2.splat(0))));
}

/** Solves L Lᵀ x = vector for one pair of classes, in place. `x` has room for `width` pairs. */
export function solvePairs(triangle: usize, width: usize, stride: usize, vector: usize, x: usize): void {
  for (let j: usize = 0; j < width; j++) v128.store(x + j * 16, v128.load(vector + j * stride));
  forwardPairs(triangle, width, x);
  for (let i = width; i-- > 0;) {
    const row = rowAt(triangle, i);
    const value = f64x2.mul(v128.load(x + i * 16), v128.load(row + i * 16));
    v128.store(vector + i * stride, value);
    const negated = f64x2.neg(value);
    for (let j: usize = 0; j < i * 16; j += 16) addTo(x + j, negated, v128.load(row + j));
  }
}
