// Breiman's random forest, as a probability forest: a row gets the mean of its leaves' class shares.
import { Draws } from '../../math/random';
import { mean, range } from '../../math/vector';
import { binFeature, varies, type BinnedFeature } from '../../prepare/bins';
import { classCounts } from '../../prepare/row-sets';
import { subProgress, type Checkpoint } from '../../task-context';
import { SplitList } from '../ensemble/split-list';
import type { Fit, Fitter, Training } from '../model';
import { forestContributions } from './contributions';
import type { ForestOptions, ForestSettings } from './definition';
import { treeGrower } from './grow';
import { levelOrder } from './level-order';
import { forestJson, scoreForest, type ForestParameters } from './parameters';

interface ForestFit extends Fit<ForestSettings> {
  parameters: ForestParameters;
}

/** Past this, each tree takes its own part of the table, so that time and size stop growing with the rows. */
const LARGEST_SAMPLE = 100_000;

/** More rows need fewer trees for the same steadiness, and can spare larger leaves. */
function forestSettings(rows: number, features: number, { trees }: ForestOptions): ForestSettings {
  const sampleSize = Math.min(rows, LARGEST_SAMPLE);
  return {
    trees: trees === 'auto' ? 50 * Math.min(10, Math.max(2, Math.round(25_000 / rows))) : trees,
    sampleSize,
    featuresTried: Math.max(1, Math.floor(Math.sqrt(features))),
    nodeSize: Math.max(5, Math.round(Math.sqrt(sampleSize) / 8)),
  };
}

/** Numbers a category's cells by their level's place in `levelOrder`, which it gives. A tree then cuts it as a number. */
function putInOrder(feature: BinnedFeature, labels: Uint8Array, classes: number): Uint8Array {
  const order = levelOrder(feature, labels, classes);
  const places = order.map((_, level) => order.indexOf(level));
  feature.cells.set(feature.cells.map((level) => places[level]));
  return order;
}

const BINNING_SHARE = 0.05;

function fitForest(training: Training, options: ForestOptions, checkpoint: Checkpoint): ForestFit {
  const { features, rows, y, seed } = training;
  const [codings, classes] = [training.codings(), training.classes.length];
  const binned = codings.map((coding, j) => {
    checkpoint((BINNING_SHARE * j) / codings.length);
    return binFeature(coding, features[j], rows);
  });
  const labels = new Uint8Array(rows.map((row) => y[row]));
  const levelOrders = binned.map((feature) => (feature.cuts ? undefined : putInOrder(feature, labels, classes)));
  const usable = range(binned.length).filter((feature) => varies(binned[feature]));
  const settings = forestSettings(rows.length, usable.length, options);
  const list = new SplitList(binned);
  const grow = treeGrower({ binned, usable, levelOrders, labels, classes }, settings, list);
  const growing = subProgress(checkpoint, BINNING_SHARE, 1);
  const trees = range(settings.trees).map((tree) => {
    growing(tree / settings.trees);
    return grow(new Draws(seed, tree));
  });
  const priors = classCounts(training, rows).map((size) => size / rows.length);
  return {
    codings,
    parameters: { splits: list.splits, trees, width: classes, priors },
    tuned: settings,
    remarks: [],
  };
}

export const forest: Fitter<ForestOptions, ForestFit, ForestParameters> = {
  fit: fitForest,
  parameters: (fit) => fit.parameters,
  score: scoreForest,
  contributions: forestContributions,
  json: forestJson,
  describe({ tuned, parameters }) {
    const meanLeaves = Math.round(mean(parameters.trees.map(({ rows }) => rows.length)));
    return { summary: { kind: 'forest', ...tuned, meanLeaves }, notes: [] };
  },
  settled: (_options, { trees }) => ({ trees }),
  usesMoments: false,
  memory({ rows, features, classes }, options) {
    const { trees, sampleSize, nodeSize } = forestSettings(rows, features, options);
    return rows * (features + 16) + ((trees * sampleSize) / nodeSize) * (20 + 8 * classes);
  },
  effort({ rows, features, classes }, options) {
    const { trees, sampleSize, featuresTried } = forestSettings(rows, features, options);
    const depth = Math.log2(sampleSize + 1);
    return {
      fit: 150 * rows * features + trees * (4 * rows + sampleSize * depth * (20 + featuresTried * (6 + classes / 2))),
      score: rows * trees * (12 * depth + 4 * classes),
    };
  },
};
