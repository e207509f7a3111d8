import { classCounts, splitRows } from '../../prepare/row-sets';
import { Fault } from '../../problem';
import { subProgress, type Checkpoint } from '../../task-context';
import { counted } from '../../text/wording';
import type { Fit, Fitter, Training } from '../model';
import { optionFix } from '../option-fix';
import { addLosses, candidates, LARGEST_USUAL_K, noLosses, tunedK, type Losses } from './choose-k';
import type { NeighbourCurve } from './curve';
import type { KnnOptions } from './definition';
import { knnJson, scoreByVotes, type KnnParameters } from './parameters';
import { queryCount, thinned, thinningOf } from './queries';
import { dimensionsOf, learnSpace, placed, type Space } from './space';
import { collapsed, kdTreeOf, type KdTree, type WeightedPoints } from './kd-tree';

interface KnnFit extends Fit<{ k: number }> {
  space: Space;
}

function pointsIn(space: Space, training: Training, rows: Int32Array, checkpoint: Checkpoint): WeightedPoints {
  const { features, y } = training;
  const classes = new Int32Array(rows.length);
  for (let i = 0; i < rows.length; i++) classes[i] = y[rows[i]];
  const shape = { count: rows.length, numbers: space.numbers.length, dimensions: dimensionsOf(space) };
  return collapsed(
    { ...shape, coordinates: placed(space, training.codings(), { features, rows }), classes },
    checkpoint,
  );
}

/** A fit holds no copy of the rows, so the tree is made where it is needed. A set of training rows has one space. */
function treeIn(space: Space, training: Training, checkpoint: Checkpoint): KdTree {
  return training.cache.of(treeIn, () => kdTreeOf(pointsIn(space, training, training.rows, checkpoint), checkpoint));
}

/**
 * The losses at each k when each row is left out. Where rows come in groups, a row's nearest neighbours are its own
 * group, so whole groups are left out instead; and rows in time order are scored by earlier rows alone.
 * With `plain`, also adds the training losses to that.
 */
function heldOutLosses(space: Space, training: Training, ks: number[], checkpoint: Checkpoint, plain?: Losses) {
  const classes = training.classes.length;
  const folds = training.innerFolds();
  const losses = noLosses(ks);
  const steps = thinningOf(classCounts(training, training.rows));
  const byFolds = folds.group || folds.forward;
  if (plain || !byFolds) {
    const tree = treeIn(space, training, checkpoint);
    addLosses(tree, thinned(tree, steps), classes, ks, { plain, leftOut: byFolds ? undefined : losses }, checkpoint);
  }
  for (let fold = 0; byFolds && fold < folds.count; fold++) {
    const subCheckpoint = subProgress(checkpoint, fold / folds.count, (fold + 1) / folds.count);
    const { train, test } = splitRows(folds, training.rows, fold);
    if (test.length === 0) continue;
    const tree = kdTreeOf(pointsIn(space, training, train, subCheckpoint), subCheckpoint);
    const queries = thinned(pointsIn(space, training, test, subCheckpoint), steps);
    addLosses(tree, queries, classes, ks, { plain: losses }, subCheckpoint);
  }
  return { losses, grouped: folds.group !== undefined, sampled: steps.some((step) => step > 1) };
}

function tuningCurve({ space, tuned }: KnnFit, training: Training, checkpoint: Checkpoint): NeighbourCurve {
  const k = [...new Set([...candidates(training.rows.length), tuned.k])].sort((a, b) => a - b);
  const plain = noLosses(k);
  const { losses, grouped, sampled } = heldOutLosses(space, training, k, checkpoint, plain);
  const errorRates = ({ errors, rows }: Losses) => Array.from(errors, (count) => count / (rows || 1));
  return {
    kind: 'neighbours',
    k,
    heldOutError: errorRates(losses),
    trainingError: errorRates(plain),
    grouped,
    sampled,
    chosen: tuned.k,
  };
}

export const knn: Fitter<KnnOptions, KnnFit, KnnParameters> = {
  fit(training, { k, scale, minSensitivity }, checkpoint) {
    const rows = training.rows.length;
    if (k !== 'auto' && k > rows) {
      throw new Fault(
        `knn.k is ${k}, but there are only ${counted(rows, 'training row')}. Lower it, or set it to "auto".`,
        { fixes: [optionFix('knn', 'k', 'auto')] },
      );
    }
    const codings = training.codings();
    const space = learnSpace(training, codings, scale, checkpoint);
    const lossesAt = (ks: number[]) => heldOutLosses(space, training, ks, checkpoint).losses;
    return {
      space,
      codings,
      tuned: { k: k === 'auto' ? tunedK(training, lossesAt, minSensitivity) : k },
      remarks: [],
    };
  },

  parameters: ({ space, tuned: { k } }, training, checkpoint) => ({
    k,
    space,
    tree: treeIn(space, training, checkpoint),
  }),
  score: scoreByVotes,
  json: knnJson,
  describe: ({ tuned: { k } }, _training, options) => ({
    summary: { kind: 'knn', k, tuned: options.k === 'auto', scale: options.scale },
    variant: `k = ${k}`,
    notes: [],
  }),
  settled: (options, { k }, rows) => ({ ...options, k: Math.min(k, rows) }),
  tuningCurve,
  usesMoments: false,
  memory: ({ rows, features }) => rows * (28 * features + 200),
  effort({ rows, features }, { k }) {
    // The tree visits about 150 × 2^features points for each query, until that is all of them.
    const query = (neighbours: number) => Math.min(rows, 150 * 2 ** features) * features * 0.5 + 600 * neighbours;
    const refit = rows * features * 100;
    const tuning = k === 'auto' ? queryCount(rows) * query(LARGEST_USUAL_K) : 0;
    return {
      fit: refit + tuning,
      refit,
      score: rows * query(k === 'auto' ? Math.min(LARGEST_USUAL_K, Math.sqrt(rows) / 2) : k),
    };
  },
};
