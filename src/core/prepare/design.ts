import type { Column } from '../table/column';
import type { Checkpoint } from '../task-context';
import { BLOCK_ROWS, type Block } from './block';
import { DenseBlock } from './dense-block';
import { SparseBlock } from './sparse-block';
import type { Rows, Terms } from './terms';

/** The SIMD kernels do about 16 times the arithmetic of the sparse loops, and that grows as the width squared. */
const SPARSE_FROM = 4;

/** A block for these terms. Making a block ends the use of the one before. */
export function blockOf(terms: Terms, features: Column[]): Block {
  const sparse = terms.list.length > SPARSE_FROM * (terms.codings.length + 1);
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

/** Each row's value of each linear function, whose first coefficient is its intercept: [row * functions + function]. */
export function linearValues(
  terms: Terms,
  functions: Float64Array[],
  { features, rows }: Rows,
  checkpoint: Checkpoint,
) {
  const block = blockOf(terms, features);
  const count = functions.length;
  const result = new Float64Array(rows.length * count);
  const values = new Float64Array(BLOCK_ROWS);
  eachBlock(block, rows, checkpoint, (loaded, first) => {
    for (let k = 0; k < count; k++) {
      block.times(functions[k], values);
      for (let i = 0; i < loaded.length; i++) result[(first + i) * count + k] = values[i];
    }
  });
  return result;
}
