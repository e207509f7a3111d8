import { workspace } from '../../math/kernels';
import { codesOf, levelFor, MOST_LEVELS, valuesOf, type Coding } from '../../prepare/coding';
import type { Rows } from '../../prepare/terms';
import type { Checkpoint } from '../../task-context';
import { LEAF, type Ensemble, type EnsembleTree } from './ensemble';

/** Enough rows to share the cost of visiting a node, and few enough for the cache. */
const ROWS_AT_ONCE = 16_384;
const MOST_CELLS = 1_000_000;

/** A block of rows goes down a tree together, which spares the processor a guess at every node. */
function treeSums(
  { splits, trees, width }: Ensemble,
  codings: Coding[],
  { features, rows }: Rows,
  { perRow, means }: { perRow?: boolean; means?: Float64Array[] },
  checkpoint: Checkpoint,
): Float64Array {
  const used = [...new Set(splits.map(({ feature }) => feature))];
  const tallied = means ? used : [0];
  const blockRows = Math.min(rows.length, ROWS_AT_ONCE, Math.ceil(MOST_CELLS / used.length));
  const { kernels, at, buffer } = workspace({
    cells: 8 * blockRows * used.length,
    goesLeft: MOST_LEVELS * splits.length,
    places: 4 * blockRows,
    spare: 4 * blockRows,
    values: 8 * width,
    sums: 8 * blockRows * width * tallied.length,
  });
  const [bytes, words, doubles] = [new Uint8Array(buffer), new Uint32Array(buffer), new Float64Array(buffer)];
  const addresses = new Map(used.map((feature, j) => [feature, at.cells + 8 * blockRows * j]));
  const tallies = new Map(tallied.map((feature, j) => [feature, at.sums + 8 * blockRows * width * j]));

  bytes.fill(0, at.goesLeft, at.goesLeft + MOST_LEVELS * splits.length);
  const tests = splits.map((split, i) => {
    const cells = addresses.get(split.feature)!;
    const tally = tallies.get(split.feature) ?? 0;
    if ('atMost' in split) return { cells, tally, goesLeft: 0, atMost: split.atMost, missingLeft: +split.missingLeft };
    const goesLeft = at.goesLeft + MOST_LEVELS * i;
    for (const level of split.levels) bytes[goesLeft + level] = 1;
    return { cells, tally, goesLeft, atMost: NaN, missingLeft: 0 };
  });

  /** A number's cells as doubles, or a category's levels as bytes. */
  function gather(feature: number, block: Int32Array): void {
    const [coding, address] = [codings[feature], addresses.get(feature)!];
    if (coding.type === 'numeric') {
      const values = valuesOf(features[feature]);
      for (let i = 0; i < block.length; i++) doubles[address / 8 + i] = values[block[i]];
    } else {
      const codes = codesOf(features[feature]);
      for (let i = 0; i < block.length; i++) bytes[address + i] = levelFor(coding, codes[block[i]]);
    }
  }

  /** Adds the change in the mean from a node to its child to some rows' tallies. */
  function addStep(own: Float64Array, node: number, child: number, places: number, count: number, tally: number): void {
    if (count === 0) return;
    for (let k = 0; k < width; k++) doubles[(at.values >> 3) + k] = own[child * width + k] - own[node * width + k];
    kernels.addLeaf(places, count, at.values, width, tally);
  }

  function descend({ nodes, next, rows: sizes, values }: EnsembleTree, size: number, own?: Float64Array): void {
    for (let i = 0, first = at.places >> 2; i < size; i++) words[first + i] = i;
    for (const waiting = [0, 0, size]; waiting.length > 0;) {
      let count = waiting.pop()!;
      const from = waiting.pop()!;
      let node = waiting.pop()!;
      const places = at.places + 4 * from;
      while (nodes[node] !== LEAF) {
        const { cells, tally, goesLeft, atMost, missingLeft } = tests[nodes[node]];
        const left = goesLeft
          ? kernels.divide(places, count, cells, goesLeft, at.spare)
          : kernels.divideNumbers(places, count, cells, atMost, missingLeft, at.spare);
        if (own) {
          addStep(own, node, next[node], places, left, tally);
          addStep(own, node, next[node] + 1, places + 4 * left, count - left, tally);
        }
        node = next[node] + +(left === 0);
        if (left > 0 && left < count) waiting.push(node + 1, from + left, count - left);
        count = left || count;
      }
      if (own) continue;
      const leaf = next[node];
      for (let k = 0; k < width; k++)
        doubles[(at.values >> 3) + k] = values[leaf * width + k] / (perRow ? sizes[leaf] : 1);
      kernels.addLeaf(places, count, at.values, width, at.sums);
    }
  }

  const sums = new Float64Array(rows.length * width * (means ? codings.length : 1));
  for (let first = 0; first < rows.length; first += blockRows) {
    const block = rows.subarray(first, first + blockRows);
    doubles.fill(0, at.sums / 8, at.sums / 8 + blockRows * width * tallied.length);
    for (const feature of used) gather(feature, block);
    trees.forEach((tree, t) => {
      checkpoint((first + (block.length * t) / trees.length) / rows.length);
      descend(tree, block.length, means?.[t]);
    });
    for (const [feature, tally] of tallies)
      sums.set(doubles.subarray(tally / 8, tally / 8 + block.length * width), (feature * rows.length + first) * width);
  }
  return sums;
}

/**
 * The sum over the trees of each row's leaf's values: [row * width + output]. With `perRow`, a leaf's values are first
 * divided by its rows.
 */
export function leafSums(ensemble: Ensemble, codings: Coding[], sample: Rows, perRow: boolean, checkpoint: Checkpoint) {
  return treeSums(ensemble, codings, sample, { perRow }, checkpoint);
}

/** What each column's splits change the `nodeMeans` by, along each row's paths: [(column * rows + row) * width + output]. */
export function pathSums(
  ensemble: Ensemble,
  means: Float64Array[],
  codings: Coding[],
  sample: Rows,
  checkpoint: Checkpoint,
) {
  return treeSums(ensemble, codings, sample, { means }, checkpoint);
}
