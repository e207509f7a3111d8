// Grows one boosted tree after another, best leaf first. The passes over the rows are in src/kernels.
import { workspace } from '../../math/kernels';
import { Draws } from '../../math/random';
import { sum } from '../../math/vector';
import { LEAF, type EnsembleTree } from '../ensemble/ensemble';
import { markLeftBins, type SplitList } from '../ensemble/split-list';
import { SplitSearch, type BoostCut } from './best-split';
import type { BoostData } from './data';
import { LEAF_PENALTY, ROW_SHARE } from './definition';
import type { BoostSettings } from './settings';

/** The addresses of one run's places, those that train first, and of every place's scores. */
interface Run {
  places: number;
  trainCount: number;
  count: number;
  scores: number;
  usable: Int32Array;
  /** Every row's scores before the first tree. */
  start: number[];
}

/** The addresses of a leaf's places: those drawn for this tree, and the idle ones, which only follow along. */
interface Leaf {
  node: number;
  from: number;
  count: number;
  idleFrom: number;
  idleCount: number;
  histogram: number;
  candidate: BoostCut | undefined;
}

/** Lays out this thread's workspace for a run of trees on each of `parts`. A run learns from `train`, and scores `test` too. */
export function boostGrower(
  data: BoostData,
  settings: BoostSettings,
  parts: { train: Int32Array; test: Int32Array }[],
) {
  const { binned, labels, seed } = data;
  const { width, leaves, learningRate, leastToSplit } = settings;
  const rows = labels.length;
  const usable = parts.map(({ train }) => data.usableOn(train));
  const featuresTried = Math.min(settings.featuresTried, ...usable.map(({ length }) => length));
  const laidOut = [...new Set(usable.flatMap((own) => [...own]))];
  const sizes = Int32Array.from(laidOut, (feature) => 16 * width * binned[feature].bins);
  const histogramBytes = sum(sizes.sort().subarray(-featuresTried));
  const { kernels, at, buffer } = workspace({
    cells: rows * laidOut.length,
    labels: rows,
    runPlaces: 4 * rows * parts.length,
    runScores: 8 * width * rows * parts.length,
    pairs: 16 * width * rows,
    places: 4 * rows + 4,
    spare: 4 * rows + 4,
    features: 8 * (featuresTried + 1),
    goesLeft: 256,
    values: 8 * width,
    histograms: histogramBytes * leaves,
  });
  const [bytes, words, doubles] = [new Uint8Array(buffer), new Uint32Array(buffer), new Float64Array(buffer)];
  const cellsAt = new Uint32Array(binned.length);
  laidOut.forEach((feature, j) => bytes.set(binned[feature].cells, (cellsAt[feature] = at.cells + j * rows)));
  bytes.set(labels, at.labels);

  const draws = new Draws(seed, 0);
  const splitSearch = new SplitSearch(doubles, binned, settings, draws);
  const features = new Int32Array(featuresTried);
  /** Where each drawn feature's bins start in a histogram, in doubles. */
  const starts = new Int32Array(featuresTried + 1);

  function drawFeatures({ usable }: Run): void {
    for (let j = 0; j < featuresTried; j++) {
      const feature = (features[j] = draws.next(usable, j));
      words[at.features / 4 + 2 * j] = cellsAt[feature];
      starts[j + 1] = starts[j] + 2 * width * binned[feature].bins;
    }
    starts.forEach((start, j) => (words[at.features / 4 + 2 * j + 1] = 8 * start));
  }

  const tally = ({ from, count, histogram }: Leaf) =>
    kernels.histogram(from, count, at.pairs, width, at.features, featuresTried, histogram);
  const search = (leaf: Leaf) =>
    (leaf.candidate = leaf.count < leastToSplit ? undefined : splitSearch.find(leaf.histogram / 8, features, starts));

  function rootOf({ places, trainCount, count: all, scores }: Run): Leaf {
    const count = kernels.drawRows(places, trainCount, all, ROW_SHARE, draws.below(2 ** 30), at.places, at.spare);
    kernels.gradients(at.places, count, scores, at.labels, width, at.pairs);
    const [idleFrom, idleCount] = [at.places + 4 * count, all - count];
    const root = {
      node: 0,
      from: at.places,
      count,
      idleFrom,
      idleCount,
      histogram: at.histograms,
      candidate: undefined,
    };
    tally(root);
    search(root);
    return root;
  }

  /** Makes `parent` its own left child, `node`, and gives the right one. Only the smaller is tallied, into `free`. */
  function divide(parent: Leaf, { feature, last, levels, missingLeft }: BoostCut, node: number, free: number): Leaf {
    if (levels) {
      bytes.fill(0, at.goesLeft, at.goesLeft + binned[feature].bins);
      for (let i = 0; i <= last; i++) bytes[at.goesLeft + levels[i]] = 1;
    } else markLeftBins(bytes, at.goesLeft, binned[feature], last, missingLeft);
    const cells = cellsAt[feature];
    const count = kernels.divide(parent.from, parent.count, cells, at.goesLeft, at.spare);
    const idleCount = kernels.divide(parent.idleFrom, parent.idleCount, cells, at.goesLeft, at.spare);
    const right: Leaf = {
      node: node + 1,
      from: parent.from + 4 * count,
      count: parent.count - count,
      idleFrom: parent.idleFrom + 4 * idleCount,
      idleCount: parent.idleCount - idleCount,
      histogram: parent.histogram,
      candidate: undefined,
    };
    parent.node = node;
    parent.count = count;
    parent.idleCount = idleCount;
    const [smaller, larger] = count < right.count ? [parent, right] : [right, parent];
    smaller.histogram = free;
    tally(smaller);
    kernels.subtract(larger.histogram, free, 8 * starts[featuresTried]);
    return right;
  }

  /** Adds Newton's step, −G / (H + λ), to the scores of the leaf's rows, and lists it in `values`. */
  function close(leaf: Leaf, scores: number, values: number[]): void {
    for (let k = 0, sums = leaf.histogram / 8 + starts[1] - 2 * width; k < width; k++, sums += 2) {
      const value = (-learningRate * doubles[sums]) / (doubles[sums + 1] + LEAF_PENALTY);
      values.push((doubles[at.values / 8 + k] = value));
    }
    kernels.addLeaf(leaf.from, leaf.count, at.values, width, scores);
    kernels.addLeaf(leaf.idleFrom, leaf.idleCount, at.values, width, scores);
  }

  return {
    runs: parts.map(({ train, test }, index): Run => {
      const [places, scores] = [at.runPlaces + 4 * rows * index, at.runScores + 8 * width * rows * index];
      const start = data.startOn(train);
      words.set(train, places / 4);
      words.set(test, places / 4 + train.length);
      for (let i = 0; i < rows * width; i++) doubles[scores / 8 + i] = start[i % width];
      return {
        places,
        trainCount: train.length,
        count: train.length + test.length,
        scores,
        usable: usable[index],
        start,
      };
    }),

    /** Grows a tree and adds it to the run's scores. It is returned only if there is a list to keep its splits in. */
    grow(run: Run, list?: SplitList): EnsembleTree | undefined {
      drawFeatures(run);
      const open = [rootOf(run)];
      const [nodes, next, values]: number[][] = [[LEAF], [0], []];
      while (open.length < leaves) {
        const parent = open.reduce((a, b) => ((b.candidate?.gain ?? 0) > (a.candidate?.gain ?? 0) ? b : a));
        if (!parent.candidate) break;
        const { feature, last, levels, missingLeft } = parent.candidate;
        if (list)
          nodes[parent.node] = levels
            ? list.ofLevels(feature, levels, last + 1)
            : list.ofNumber(feature, last, missingLeft);
        next[parent.node] = nodes.length;
        const right = divide(parent, parent.candidate, nodes.length, at.histograms + histogramBytes * open.length);
        nodes.push(LEAF, LEAF);
        next.push(0, 0);
        if (open.push(right) < leaves) [parent, right].forEach(search);
      }
      open.forEach((leaf, place) => {
        close(leaf, run.scores, values);
        next[leaf.node] = place;
      });
      if (!list) return undefined;
      const sizes = Int32Array.from(open, ({ count }) => count);
      return {
        nodes: new Int32Array(nodes),
        next: new Int32Array(next),
        rows: sizes,
        values: new Float64Array(values),
      };
    },

    /** The total log loss of the run's places `from` up to `to`. A gradient is the probability less the truth. */
    loss({ places, scores }: Run, from: number, to: number): number {
      kernels.gradients(places + 4 * from, to - from, scores, at.labels, width, at.pairs);
      let total = 0;
      for (let i = places / 4 + from, end = places / 4 + to; i < end; i++) {
        const place = words[i];
        const miss = Math.abs(doubles[at.pairs / 8 + 2 * (place * width + (width > 1 ? labels[place] : 0))]);
        total -= Math.log(Math.max(1 - miss, 2 ** -24));
      }
      return total;
    },
  };
}
