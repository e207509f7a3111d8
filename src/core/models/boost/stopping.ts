// Early stopping: boosting within the training rows, for as long as the rows held out of it gain.
import { sum } from '../../math/vector';
import { classCounts, trainsFold } from '../../prepare/row-sets';
import type { Checkpoint } from '../../task-context';
import type { Training } from '../model';
import type { BoostData } from './data';
import { boostGrower } from './grower';
import type { BoostSettings } from './settings';

export const LONGEST_SEARCH = 1000;
/** Inner folds are added until they hold out this many rows, and this many outside the commonest class. */
export const ENOUGH_HELD_OUT = { rows: 800, rarer: 100 };

/** Places among the training rows. The last folds come first, since in time order they are the latest. */
function innerSplits(training: Training) {
  const { rows } = training;
  const folds = training.innerFolds();
  const places = rows.map((_, place) => place);
  const splits: { train: Int32Array; test: Int32Array }[] = [];
  let [held, rarer] = [0, 0];
  for (
    let fold = folds.count - 1;
    fold >= 0 && (held < ENOUGH_HELD_OUT.rows || rarer < ENOUGH_HELD_OUT.rarer);
    fold--
  ) {
    const test = places.filter((place) => folds.of[rows[place]] === fold);
    splits.push({ train: places.filter((place) => trainsFold(folds, folds.of[rows[place]], fold)), test });
    const heldOut = test.map((place) => rows[place]);
    held += test.length;
    rarer += test.length - Math.max(...classCounts(training, heldOut));
  }
  return splits;
}

/**
 * The mean log loss before the first tree and after each one, and the number of trees at which the held-out rows' is
 * least. It grows `trees`, or else stops once that has not fallen for a while.
 */
export function searchTrees(
  training: Training,
  data: BoostData,
  settings: BoostSettings,
  wanted: { trees?: number; trainingLoss?: boolean },
  checkpoint: Checkpoint,
) {
  const splits = innerSplits(training);
  const { runs, ...grower } = boostGrower(data, settings, splits);
  const heldOutRows = sum(splits.map(({ test }) => test.length));
  const trainingRows = sum(splits.map(({ train }) => train.length));
  const [heldOutLoss, trainingLoss]: number[][] = [[], []];
  // Smaller steps take longer to show a gain.
  const patience = Math.max(30, 3 / settings.learningRate);
  let best = 1;
  for (let trees = 0; trees <= (wanted.trees ?? Math.min(LONGEST_SEARCH, 1.1 * best + patience)); trees++) {
    checkpoint(trees / (wanted.trees ?? trees + 200));
    if (trees > 0) for (const run of runs) grower.grow(run);
    heldOutLoss.push(sum(runs.map((run) => grower.loss(run, run.trainCount, run.count))) / Math.max(1, heldOutRows));
    if (wanted.trainingLoss)
      trainingLoss.push(sum(runs.map((run) => grower.loss(run, 0, run.trainCount))) / trainingRows);
    if (trees > 1 && heldOutLoss[trees] < 0.9999 * heldOutLoss[best]) best = trees;
  }
  return { heldOutLoss, trainingLoss, heldOutRows, best };
}
