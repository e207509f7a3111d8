// Products over a block of rows X, stored column by column: `width` columns of f64, each `stride` bytes after the
// last, of which the first `bytes` (a multiple of 128) are used.

import { pairSum, plus } from './pairs';

function storeSum(at: usize, lanes: v128): void {
  store<f64>(at, pairSum(lanes));
}

/** Puts `fill` in place of each NaN in one column of any length, and subtracts `origin`. */
export function centre(x: usize, bytes: usize, fill: f64, origin: f64): void {
  const end = x + bytes;
  for (; x + 8 < end; x += 16) v128.store(x, centred(v128.load(x), fill, origin));
  if (x < end) v128.store64_lane(x, centred(v128.load64_zero(x), fill, origin), 0);
}

function centred(pair: v128, fill: f64, origin: f64): v128 {
  return f64x2.sub(v128.bitselect(pair, f64x2.splat(fill), f64x2.eq(pair, pair)), f64x2.splat(origin));
}

/** out = X b, sixteen rows at a time. */
export function times(x: usize, width: usize, stride: usize, bytes: usize, b: usize, out: usize): void {
  for (let row: usize = 0; row < bytes; row += 128) {
    // prettier-ignore
    let s0 = f64x2.splat(0), s1 = s0, s2 = s0, s3 = s0, s4 = s0, s5 = s0, s6 = s0, s7 = s0;
    for (let at = x + row, j = b, end = b + width * 8; j < end; j += 8, at += stride) {
      const factor = v128.load64_splat(j);
      s0 = plus(s0, factor, v128.load(at));
      s1 = plus(s1, factor, v128.load(at, 16));
      s2 = plus(s2, factor, v128.load(at, 32));
      s3 = plus(s3, factor, v128.load(at, 48));
      s4 = plus(s4, factor, v128.load(at, 64));
      s5 = plus(s5, factor, v128.load(at, 80));
      s6 = plus(s6, factor, v128.load(at, 96));
      s7 = plus(s7, factor, v128.load(at, 112));
    }
    v128.store(out + row, s0);
    v128.store(out + row, s1, 16);
    v128.store(out + row, s2, 32);
    v128.store(out + row, s3, 48);
    v128.store(out + row, s4, 64);
    v128.store(out + row, s5, 80);
    v128.store(out + row, s6, 96);
    v128.store(out + row, s7, 112);
  }
}

/** out += ‖W x‖² for each row x, where W is lower triangular, `width` square. `spare` holds one column. */
export function addDistances(
  x: usize,
  width: usize,
  stride: usize,
  bytes: usize,
  w: usize,
  spare: usize,
  out: usize,
): void {
  for (let j: usize = 0; j < width; j++) {
    times(x, j + 1, stride, bytes, w + j * width * 8, spare);
    for (let row: usize = 0; row < bytes; row += 16) {
      const z = v128.load(spare + row);
      v128.store(out + row, plus(v128.load(out + row), z, z));
    }
  }
}

/** out = Xᵀ r. */
export function dots(x: usize, width: usize, stride: usize, bytes: usize, r: usize, out: usize): void {
  for (let j: usize = 0; j < width; j++, x += stride) {
    // prettier-ignore
    let s0 = f64x2.splat(0), s1 = s0, s2 = s0, s3 = s0;
    for (let row: usize = 0; row < bytes; row += 64) {
      s0 = plus(s0, v128.load(x + row), v128.load(r + row));
      s1 = plus(s1, v128.load(x + row, 16), v128.load(r + row, 16));
      s2 = plus(s2, v128.load(x + row, 32), v128.load(r + row, 32));
      s3 = plus(s3, v128.load(x + row, 48), v128.load(r + row, 48));
    }
    storeSum(out + j * 8, f64x2.add(f64x2.add(s0, s1), f64x2.add(s2, s3)));
  }
}

/** out = diag(w) X. */
export function weigh(x: usize, width: usize, stride: usize, bytes: usize, w: usize, out: usize): void {
  for (let j: usize = 0; j < width; j++, x += stride, out += stride) {
    for (let row: usize = 0; row < bytes; row += 32) {
      v128.store(out + row, f64x2.mul(v128.load(x + row), v128.load(w + row)));
      v128.store(out + row, f64x2.mul(v128.load(x + row, 16), v128.load(w + row, 16)), 16);
    }
  }
}

/** The lower triangle of out = Xᵀ Y, in tiles of three by three. `width` is a multiple of 3. */
export function gram(x: usize, width: usize, stride: usize, bytes: usize, y: usize, out: usize): void {
  for (let i: usize = 0; i < width; i += 3) {
    for (let j: usize = 0; j <= i; j += 3) {
      // prettier-ignore
      let s00 = f64x2.splat(0), s01 = s00, s02 = s00, s10 = s00, s11 = s00, s12 = s00, s20 = s00, s21 = s00, s22 = s00;
      for (let a = x + i * stride, b = y + j * stride, end = a + bytes; a < end; a += 16, b += 16) {
        const b0 = v128.load(b);
        const b1 = v128.load(b + stride);
        const b2 = v128.load(b + 2 * stride);
        let value = v128.load(a);
        s00 = plus(s00, value, b0);
        s01 = plus(s01, value, b1);
        s02 = plus(s02, value, b2);
        value = v128.load(a + stride);
        s10 = plus(s10, value, b0);
        s11 = plus(s11, value, b1);
        s12 = plus(s12, value, b2);
        value = v128.load(a + 2 * stride);
        s20 = plus(s20, value, b0);
        s21 = plus(s21, value, b1);
        s22 = plus(s22, value, b2);
      }
      const first = out + (i * width + j) * 8;
      storeRow(first, s00, s01, s02);
      storeRow(first + width * 8, s10, s11, s12);
      storeRow(first + width * 16, s20, s21, s22);
    }
  }
}

function storeRow(at: usize, a: v128, b: v128, c: v128): void {
  storeSum(at, a);
  storeSum(at + 8, b);
  storeSum(at + 16, c);
}
