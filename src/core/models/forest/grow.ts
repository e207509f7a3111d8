// One tree of a random forest: a bootstrap sample, split by Gini on a few random features at each node.
import type { Draws } from '../../math/random';
import type { BinnedFeature } from '../../prepare/bins';
import { LEAF, type EnsembleTree } from '../ensemble/ensemble';
import type { SplitList } from '../ensemble/split-list';
import { CutSearch } from './cut-search';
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

/** Counts in `weights` how often each place is drawn, lists those that are in `places`, and gives their number. */
function bootstrap(draws: Draws, size: number, weights: Uint8Array, places: Int32Array): number {
  weights.fill(0);
  for (let i = 0; i < size; i++) weights[draws.below(weights.length)]++;
  let drawn = 0;
  for (let place = 0; place < weights.length; place++) {
    places[drawn] = place;
    drawn += +(weights[place] > 0);
  }
  return drawn;
}

/** Moves the places whose cell is from `low` to `high` to the front of `places[from..to)`, and gives where the others start. */
function partition(places: Int32Array, from: number, to: number, cells: Uint8Array, low: number, high: number) {
  let middle = from;
  for (let i = from; i < to; i++) {
    const place = places[i];
    const cell = cells[place];
    places[i] = places[middle];
    places[middle] = place;
    middle += ~((cell - low) | (high - cell)) >>> 31;
  }
  return middle;
}

/** Makes a function that grows one tree at each call. Its leaves' values are counts by class. */
export function treeGrower(data: ForestData, settings: ForestSettings, splits: SplitList) {
  const { binned, usable, levelOrders, labels, classes } = data;
  const { sampleSize, featuresTried, nodeSize } = settings;
  const weights = new Uint8Array(labels.length);
  const places = new Int32Array(labels.length);
  const [nodes, next] = [new Int32Array(2 * sampleSize), new Int32Array(2 * sampleSize)];
  const search = new CutSearch(classes, labels, weights, places);
  const features = Int32Array.from(usable);

  return (draws: Draws): EnsembleTree => {
    const drawn = bootstrap(draws, sampleSize, weights, places);
    const [rows, values]: number[][] = [[], []];
    let count = 1;
    for (const waiting = [0, 0, drawn]; waiting.length > 0;) {
      const to = waiting.pop()!;
      const from = waiting.pop()!;
      const node = waiting.pop()!;
      search.open(from, to);
      if (search.size > nodeSize && search.isMixed) {
        // More features are tried while none has given a cut.
        for (let i = 0; i < features.length && (i < featuresTried || search.feature < 0); i++) {
          const feature = draws.next(features, i);
          search.tryFeature(feature, binned[feature]);
        }
      }
      const { feature, last, missingLeft } = search;
      if (feature < 0) {
        nodes[node] = LEAF;
        next[node] = rows.push(search.size) - 1;
        for (let k = 0; k < classes; k++) values.push(search.counts[k]);
        continue;
      }
      const order = levelOrders[feature];
      nodes[node] = order ? splits.ofLevels(feature, order, last + 1) : splits.ofNumber(feature, last, missingLeft);
      next[node] = count;
      const middle = partition(places, from, to, binned[feature].cells, +(missingLeft === false), last);
      waiting.push(count + 1, middle, to, count, from, middle);
      count += 2;
    }
    return {
      nodes: nodes.slice(0, count),
      next: next.slice(0, count),
      rows: new Int32Array(rows),
      values: new Float64Array(values),
    };
  };
}
