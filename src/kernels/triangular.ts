// Forward substitution against a lower triangular L of f64, whose rows lie `stride` bytes apart.

import { pairSum, plus } from './pairs';

/** Settles two entries at `x`, given their products with all earlier ones. `pivot` is the first's place in L. */
function settle(x: usize, pivot: usize, stride: usize, first: v128, second: v128): void {
  const upper = load<f64>(pivot);
  const lower = load<f64>(pivot + stride, 8);
  const a = upper > 0 ? (load<f64>(x) - pairSum(first)) / upper : 0;
  store<f64>(x, a);
  store<f64>(x, lower > 0 ? (load<f64>(x, 8) - pairSum(second) - a * load<f64>(pivot + stride)) / lower : 0, 8);
}

/**
 * Turns four rows b, at `x`, into L⁻¹ b in their entries from `from` up to `to`, which are both even. Earlier entries
 * count as zero. An entry whose pivot is zero becomes zero.
 */
export function forwardFour(l: usize, stride: usize, x: usize, from: usize, to: usize): void {
  for (let j = from; j < to; j += 2) {
    const row = l + j * stride;
    // prettier-ignore
    let s00 = f64x2.splat(0), s01 = s00, s10 = s00, s11 = s00, s20 = s00, s21 = s00, s30 = s00, s31 = s00;
    for (let a = x + from * 8, b = row + from * 8, end = x + j * 8; a < end; a += 16, b += 16) {
      const b0 = v128.load(b);
      const b1 = v128.load(b + stride);
      let value = v128.load(a);
      s00 = plus(s00, value, b0);
      s01 = plus(s01, value, b1);
      value = v128.load(a + stride);
      s10 = plus(s10, value, b0);
      s11 = plus(s11, value, b1);
      value = v128.load(a + 2 * stride);
      s20 = plus(s20, value, b0);
      s21 = plus(s21, value, b1);
      value = v128.load(a + 3 * stride);
      s30 = plus(s30, value, b0);
      s31 = plus(s31, value, b1);
    }
    settle(x + j * 8, row + j * 8, stride, s00, s01);
    settle(x + j * 8 + stride, row + j * 8, stride, s10, s11);
    settle(x + j * 8 + 2 * stride, row + j * 8, stride, s20, s21);
    settle(x + j * 8 + 3 * stride, row + j * 8, stride, s30, s31);
  }
}
