// Gradient boosting of log loss, by Newton steps on histograms, with random cuts as in extremely randomised trees.
import { range, spaced } from '../../math/vector';
import { INNER_FOLDS } from '../../prepare/row-sets';
import type { Note } from '../../problem';
import { subProgress, type Checkpoint } from '../../task-context';
import { countText } from '../../text/wording';
import { SplitList } from '../ensemble/split-list';
import type { Fit, Fitter, Size, Training } from '../model';
import { optionFix } from '../option-fix';
import { boostContributions } from './contributions';
import type { LossCurve } from './curve';
import { boostData } from './data';
import type { BoostOptions, BoostTuning } from './definition';
import { boostGrower } from './grower';
import { boostJson, scoreBoost, type BoostParameters } from './parameters';
import { boostSettings } from './settings';
import { ENOUGH_HELD_OUT, LONGEST_SEARCH, searchTrees } from './stopping';

interface BoostFit extends Fit<BoostTuning> {
  parameters: BoostParameters;
  options: BoostOptions;
  featuresTried: number;
}

/** The fit has a quarter more rows than its search had, and can bear a few more trees. */
const MORE_TREES = 1.1;
/** Fewer trees than this leave their randomness in the fit, so the same distance is covered in smaller steps. */
const FEWEST_TREES = 400;
const CURVE_POINTS = 200;

function prepared(training: Training, options: BoostOptions, checkpoint: Checkpoint) {
  const settings = boostSettings(training.rows.length, training.features.length, training.classes.length, options);
  return { data: boostData(training, settings, checkpoint), settings };
}

function tuningFrom(best: number, learningRate: number, options: BoostOptions): BoostTuning {
  const trees = Math.round(MORE_TREES * best);
  if (trees >= FEWEST_TREES || options.learningRate !== 'auto') return { trees, learningRate };
  return { trees: FEWEST_TREES, learningRate: Number(((learningRate * trees) / FEWEST_TREES).toPrecision(2)) };
}

function unfinishedRemarks(best: number, options: BoostOptions): Note[] {
  if (options.learningRate === 'auto' || best < 0.99 * LONGEST_SEARCH) return [];
  const message = `Boosting was still gaining after ${countText(LONGEST_SEARCH)} trees, where its search ends, so a higher learning rate may do better`;
  const fixes = [optionFix('boost', 'learningRate', 'auto')];
  return [{ code: 'still-gaining', severity: 'info', message, fixes }];
}

function fitBoost(training: Training, options: BoostOptions, checkpoint: Checkpoint): BoostFit {
  const { data, settings } = prepared(training, options, subProgress(checkpoint, 0, 0.05));
  const { width, featuresTried } = settings;
  const isSearched = options.trees === 'auto';
  const best =
    options.trees === 'auto'
      ? searchTrees(training, data, settings, {}, subProgress(checkpoint, 0.05, 0.5)).best
      : options.trees;
  const { learningRate } = settings;
  const tuned = isSearched ? tuningFrom(best, learningRate, options) : { trees: best, learningRate };

  const all = { train: training.rows.map((_, place) => place), test: new Int32Array(0) };
  const grower = boostGrower(data, { ...settings, learningRate: tuned.learningRate }, [all]);
  const [run] = grower.runs;
  const list = new SplitList(data.binned);
  const growing = subProgress(checkpoint, isSearched ? 0.5 : 0.05, 1);
  const trees = range(tuned.trees).map((tree) => {
    growing(tree / tuned.trees);
    return grower.grow(run, list)!;
  });
  return {
    codings: training.codings(),
    parameters: { splits: list.splits, trees, width, start: run.start },
    options,
    featuresTried,
    tuned,
    remarks: isSearched ? unfinishedRemarks(best, options) : [],
  };
}

/**
 * The fit's own search again, or one as long as the config's number of trees. The fit does not keep its search, since
 * the training loss takes one more pass over the rows for each tree, and only this chart needs it.
 */
function tuningCurve({ options, tuned }: BoostFit, training: Training, checkpoint: Checkpoint): LossCurve {
  const { data, settings } = prepared(training, options, subProgress(checkpoint, 0, 0.1));
  const wanted = { trees: options.trees === 'auto' ? undefined : options.trees, trainingLoss: true };
  const search = searchTrees(training, data, settings, wanted, subProgress(checkpoint, 0.1, 1));
  const { heldOutLoss, trainingLoss, heldOutRows, best } = search;
  const all = Int32Array.from(heldOutLoss.keys());
  const trees = [...new Set([0, best, all.length - 1, ...spaced(all, CURVE_POINTS)])].sort((a, b) => a - b);
  return {
    kind: 'loss',
    trees,
    heldOutLoss: trees.map((tree) => heldOutLoss[tree]),
    trainingLoss: trees.map((tree) => trainingLoss[tree]),
    heldOutRows,
    learningRate: settings.learningRate,
    best,
    model: tuned,
  };
}

/** What one tree costs: its passes over the rows, and its nodes' histograms. */
function treeEffort({ rows, features, classes }: Size, options: BoostOptions): number {
  const { width, leaves, bins, featuresTried } = boostSettings(rows, features, classes, options);
  const depth = Math.log2(leaves);
  const ofRow = 20 + 5 * depth + 15 * width + featuresTried * depth * (1 + 0.6 * width);
  return rows * ofRow + leaves * (3000 + featuresTried * (300 + 2 * width * bins));
}

export const boost: Fitter<BoostOptions, BoostFit, BoostParameters> = {
  fit: fitBoost,
  parameters: (fit) => fit.parameters,
  score: scoreBoost,
  contributions: boostContributions,
  json: boostJson,
  describe: ({ tuned, featuresTried }, _training, { trees, leaves }) => ({
    summary: { kind: 'boost', ...tuned, tuned: trees === 'auto', leaves, featuresTried },
    notes: [],
  }),
  settled: ({ leaves }, tuned) => ({ ...tuned, leaves }),
  tuningCurve,
  usesMoments: false,
  memory({ rows, features, classes }, options) {
    const { width, leaves, bins, featuresTried } = boostSettings(rows, features, classes, options);
    const trees = options.trees === 'auto' ? LONGEST_SEARCH : options.trees;
    return (
      rows * (2 * features + 60 + 32 * width) + width * leaves * (16 * featuresTried * Math.max(bins, 50) + 8 * trees)
    );
  },
  effort(size, options) {
    const { rows, features, classes } = size;
    const trees = options.trees === 'auto' ? FEWEST_TREES * (rows > 100_000 ? 2 : 1) : options.trees;
    const refit = (150 * rows + 5000) * features + trees * treeEffort(size, options);
    const searches =
      options.trees === 'auto' ? Math.min(INNER_FOLDS, Math.ceil((INNER_FOLDS * ENOUGH_HELD_OUT.rows) / rows)) : 0;
    const score = rows * trees * (6 * Math.log2(options.leaves) + 3 * classes);
    return { fit: refit + 0.6 * searches * trees * treeEffort(size, options), refit, score };
  },
};
