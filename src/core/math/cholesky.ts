import type { Checkpoint } from '../task-context';
import { newWorkspace } from './kernels';

// Square matrices are flat and row by row. Of a symmetric one, only the lower triangle is read or written.

/** A column is determined by those before it when they leave less than this share of its variance. */
const TOLERANCE = 1e-11;

export interface Cholesky {
  size: number;
  /** L, with L Lᵀ the matrix less its dependent columns, whose rows and columns are zero here. */
  lower: Float64Array;
  /** The columns that those to their left determine. */
  dependent: number[];
}

function rowDot(a: Float64Array, i: number, b: Float64Array, j: number, length: number): number {
  let s0 = 0;
  let s1 = 0;
  let s2 = 0;
  let s3 = 0;
  const end = i + length;
  for (; i + 3 < end; i += 4, j += 4) {
    s0 += a[i] * b[j];
    s1 += a[i + 1] * b[j + 1];
    s2 += a[i + 2] * b[j + 2];
    s3 += a[i + 3] * b[j + 3];
  }
  for (; i < end; i++, j++) s0 += a[i] * b[j];
  return s0 + s1 + (s2 + s3);
}

/** From this size, most of a factor or of its inverse is found four rows at a time by the SIMD kernel. */
const KERNEL_FROM = 64;
/** Apart from the common one, since matrices are factored while a block is in use. */
const ownWorkspace = newWorkspace();

/** Room for L and for four more rows, and the kernel on them. Row `size` is the first of those four. */
function kernelRows(size: number) {
  const length = (size + 4) * size;
  const { kernels, at, buffer } = ownWorkspace({ rows: 8 * length });
  return {
    rows: new Float64Array(buffer, at.rows, length),
    forwardFour: (row: number, from: number, to: number) =>
      kernels.forwardFour(at.rows, 8 * size, at.rows + 8 * size * row, from, to),
  };
}

/** Factors from left to right without pivoting, so that of two aliased columns the later leaves, as in R. size³/6. */
export function cholesky(matrix: Float64Array, size: number, checkpoint: Checkpoint): Cholesky {
  const kernel = size >= KERNEL_FROM ? kernelRows(size) : undefined;
  const lower = kernel?.rows.subarray(0, size * size).fill(0) ?? new Float64Array(size * size);
  const dependent: number[] = [];
  for (let i = 0; i < size; i++) {
    if (i % 32 === 31) checkpoint(0);
    const row = i * size;
    const first = i - (i % 4);
    const done = kernel && first + 4 <= size ? first : 0;
    if (done > 0 && i === first) {
      for (let at = row; at < row + 4 * size; at += size) lower.set(matrix.subarray(at, at + done), at);
      kernel!.forwardFour(first, 0, done);
    }
    for (let j = done; j < i; j++) {
      const pivot = lower[j * size + j];
      if (pivot > 0) lower[row + j] = (matrix[row + j] - rowDot(lower, row, lower, j * size, j)) / pivot;
    }
    const left = matrix[row + i] - rowDot(lower, row, lower, row, i);
    if (left > TOLERANCE * matrix[row + i] && left > 0) {
      lower[row + i] = Math.sqrt(left);
    } else {
      dependent.push(i);
      lower.fill(0, row, row + i);
    }
  }
  return { size, lower: kernel ? lower.slice() : lower, dependent };
}

/** L⁻¹ b. */
export function forward({ size, lower }: Cholesky, b: ArrayLike<number>): Float64Array {
  const x = new Float64Array(size);
  // Leading zeros stay zero.
  let first = 0;
  while (first < size && b[first] === 0) first++;
  for (let i = first; i < size; i++) {
    const pivot = lower[i * size + i];
    if (pivot > 0) x[i] = (b[i] - rowDot(lower, i * size + first, x, first, i - first)) / pivot;
  }
  return x;
}

/** L⁻ᵀ b. */
export function backward({ size, lower }: Cholesky, b: ArrayLike<number>): Float64Array {
  const x = Float64Array.from(b);
  for (let i = size - 1; i >= 0; i--) {
    const pivot = lower[i * size + i];
    const value = (x[i] = pivot > 0 ? x[i] / pivot : 0);
    if (value !== 0) for (let j = 0; j < i; j++) x[j] -= lower[i * size + j] * value;
  }
  return x;
}

export function solve(factor: Cholesky, b: ArrayLike<number>): Float64Array {
  return backward(factor, forward(factor, b));
}

/** L⁻ᵀ, which is upper triangular: row j is the j-th column of L⁻¹. */
export function inverseTransposed({ size, lower }: Cholesky, checkpoint: Checkpoint): Float64Array {
  const upper = new Float64Array(size * size);
  const kernel = size >= KERNEL_FROM ? kernelRows(size) : undefined;
  kernel?.rows.set(lower);
  for (let j = 0; j < size; j++) {
    if (j % 32 === 31) checkpoint(0);
    const first = j - (j % 4);
    const done = kernel && first + 4 <= size ? size - (size % 2) : 0;
    if (done > 0 && j === first) {
      const four = kernel!.rows.subarray(size * size).fill(0);
      for (let a = 0; a < 4; a++) four[a * size + first + a] = 1;
      kernel!.forwardFour(size, first, done);
      upper.set(four, first * size);
    }
    for (let i = Math.max(j, done); i < size; i++) {
      const pivot = lower[i * size + i];
      if (pivot > 0)
        upper[j * size + i] = (+(i === j) - rowDot(lower, i * size + j, upper, j * size + j, i - j)) / pivot;
    }
  }
  return upper;
}

/** The inverse of the factored matrix. */
export function inverse(factor: Cholesky, checkpoint: Checkpoint): Float64Array {
  const { size } = factor;
  const upper = inverseTransposed(factor, checkpoint);
  const result = new Float64Array(size * size);
  for (let i = 0; i < size; i++) {
    if (i % 32 === 31) checkpoint(0);
    for (let j = 0; j <= i; j++) result[i * size + j] = rowDot(upper, i * size + i, upper, j * size + i, size - i);
  }
  return result;
}

export function logDeterminant({ size, lower }: Cholesky): number {
  let total = 0;
  for (let i = 0; i < size; i++) total += 2 * Math.log(lower[i * size + i]);
  return total;
}

export function diagonal(matrix: Float64Array, size: number): Float64Array {
  return new Float64Array(size).map((_, i) => matrix[i * size + i]);
}

/** A symmetric matrix in full, as rows. */
export function symmetricRows(matrix: Float64Array, size: number): number[][] {
  const entry = (i: number, j: number) => matrix[Math.max(i, j) * size + Math.min(i, j)];
  return Array.from({ length: size }, (_, i) => Array.from({ length: size }, (_, j) => entry(i, j)));
}
