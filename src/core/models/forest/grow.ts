// One tree of a random forest: a bootstrap sample, split by Gini on a few random features at each node. The passes over
// the rows are in src/kernels.
import { workspace } from '../../math/kernels';
import type { Draws } from '../../math/random';
import type { BinnedFeature } from '../../prepare/bins';
import { LEAF, type EnsembleTree } from '../ensemble/ensemble';
import { markLeftBins, type SplitList } from '../ensemble/split-list';
import type { ForestSettings } from './definition';

interface ForestData {
  binned: BinnedFeature[];
  /** The features that vary. */
  usable: number[];
  /** For a category, its levels in the order that its cells number them. */
  levelOrders: (Uint8Array | undefined)[];
  /** By place among the training rows. */
  labels: Uint8Array;
  classes: number;
}

/** By the low bits of what `tryCuts` gives. */
const MISSING_LEFT = [undefined, true, false];

/** Makes a function that grows one tree at each call, in this thread's workspace. Its leaves' values are counts by class. */
export function treeGrower(data: ForestData, settings: ForestSettings, splits: SplitList) {
  const { binned, usable, levelOrders, labels, classes } = data;
  const { sampleSize, featuresTried, nodeSize } = settings;
  const rows = labels.length;
  const { kernels, at, buffer } = workspace({
    histogram: 4 * 256 * classes,
    scratch: 1024 + 8 * classes,
    counts: 4 * classes,
    goesLeft: 256,
    entries: 2 * rows,
    drawn: 2 * rows,
    places: 4 * rows + 4,
    spare: 4 * rows,
    cells: rows * binned.length,
  });
  const bytes = new Uint8Array(buffer).fill(0, at.histogram, at.counts);
  const counts = new Int32Array(buffer, at.counts, classes);
  const drawn = new Uint16Array(buffer, at.drawn, rows);
  const places = new Int32Array(buffer, at.places, rows + 1);
  binned.forEach(({ cells }, feature) => bytes.set(cells, at.cells + feature * rows));
  kernels.startForest(classes, at.counts, at.entries, at.histogram, at.scratch);
  const [nodes, next] = [new Int32Array(2 * sampleSize), new Int32Array(2 * sampleSize)];
  const features = Int32Array.from(usable);

  /** Draws the sample, lists the places that are in it, and gives their number. */
  function bootstrap(draws: Draws): number {
    drawn.set(labels);
    for (let i = 0; i < sampleSize; i++) drawn[draws.below(rows)] += 256;
    let count = 0;
    for (let place = 0; place < rows; place++) {
      places[count] = place;
      count += (255 - drawn[place]) >>> 31;
    }
    return count;
  }

  /** Splits the open node if any cut helps, and gives how many of its places go left. More features are tried while none does. */
  function split(node: number, from: number, count: number, draws: Draws): number {
    let [feature, cut] = [-1, -1];
    for (let i = 0; i < features.length && (i < featuresTried || cut < 0); i++) {
      const tried = draws.next(features, i);
      const own = kernels.tryCuts(at.cells + tried * rows, binned[tried].bins, +!levelOrders[tried]);
      if (own < 0) continue;
      feature = tried;
      cut = own;
    }
    if (cut < 0) return 0;
    const [last, missingLeft, order] = [cut >> 2, MISSING_LEFT[cut & 3], levelOrders[feature]];
    nodes[node] = order ? splits.ofLevels(feature, order, last + 1) : splits.ofNumber(feature, last, missingLeft);
    markLeftBins(bytes, at.goesLeft, binned[feature], last, order ? true : missingLeft);
    return kernels.divide(at.places + 4 * from, count, at.cells + feature * rows, at.goesLeft, at.spare);
  }

  return (draws: Draws): EnsembleTree => {
    const [sizes, values]: number[][] = [[], []];
    let length = 1;
    for (const waiting = [0, 0, bootstrap(draws)]; waiting.length > 0;) {
      const count = waiting.pop()!;
      const from = waiting.pop()!;
      const node = waiting.pop()!;
      const size = kernels.openNode(at.places + 4 * from, count, at.drawn);
      const left = size > nodeSize && !counts.includes(size) ? split(node, from, count, draws) : 0;
      if (left > 0) {
        next[node] = length;
        waiting.push(length + 1, from + left, count - left, length, from, left);
        length += 2;
      } else {
        nodes[node] = LEAF;
        next[node] = sizes.push(size) - 1;
        for (let k = 0; k < classes; k++) values.push(counts[k]);
      }
    }
    const leaves = { rows: new Int32Array(sizes), values: new Float64Array(values) };
    return { nodes: nodes.slice(0, length), next: next.slice(0, length), ...leaves };
  };
}
