import type { Column } from '../table/column';
import { subProgress, type Checkpoint } from '../task-context';
import { BLOCK_ROWS, type Block } from './block';
import { DenseBlock } from './dense-block';
import { SparseBlock } from './sparse-block';
import type { Rows, Terms } from './terms';

/** The SIMD kernels do about 16 times the arithmetic of the sparse loops, and that grows as the width squared. */
const SPARSE_FROM = 4;

/** A block for these terms. Making a block ends the use of the one before. */
export function blockOf(terms: Terms, features: Column[]): Block {
  const { list } = terms;
  const spanned = list.length > 0 ? list.at(-1)!.feature - list[0].feature + 1 : 0;
  const sparse = list.length > SPARSE_FROM * (spanned + 1);
  return sparse ? new SparseBlock(terms, features) : new DenseBlock(terms, features);
}

/** Loads the rows a block at a time. `visit` gets the loaded rows, and the place of the first among all. */
export function eachBlock(
  block: Block,
  rows: Int32Array,
  checkpoint: Checkpoint,
  visit: (loaded: Int32Array, first: number) => void,
): void {
  for (let first = 0; first < rows.length; first += BLOCK_ROWS) {
    checkpoint(first / rows.length);
    const loaded = rows.subarray(first, first + BLOCK_ROWS);
    block.load(loaded);
    visit(loaded, first);
  }
}

function addEvery(stride: number, values: Float64Array, length: number, to: Float64Array, start: number): void {
  for (let i = 0; i < length; i++) to[start + i * stride] += values[i];
}

/** Linear functions are summed this many terms at a time, so that a block stays in the cache however wide the table. */
const BAND_TERMS = 512;

/** Each row's value of each linear function, whose first coefficient is its intercept: [row * functions + function]. */
export function linearValues(
  terms: Terms,
  functions: Float64Array[],
  { features, rows }: Rows,
  checkpoint: Checkpoint,
) {
  const count = functions.length;
  const result = new Float64Array(rows.length * count);
  const values = new Float64Array(BLOCK_ROWS);
  const bands = Math.max(1, Math.ceil(terms.list.length / BAND_TERMS));
  for (let band = 0; band < bands; band++) {
    const from = band * BAND_TERMS;
    const list = terms.list.slice(from, from + BAND_TERMS);
    const block = blockOf({ ...terms, list }, features);
    // The first band has the intercept. A reference class's function is all zeros.
    const parts = functions
      .map((all, k) => ({ k, own: all.slice(from, from + list.length + 1).fill(0, 0, band > 0 ? 1 : 0) }))
      .filter(({ own }) => own.some((coefficient) => coefficient !== 0));
    eachBlock(block, rows, subProgress(checkpoint, band / bands, (band + 1) / bands), (loaded, first) => {
      for (const { k, own } of parts) {
        block.times(own, values);
        addEvery(count, values, loaded.length, result, first * count + k);
      }
    });
  }
  return result;
}
