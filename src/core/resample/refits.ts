// Fitting again with other features, on the folds behind the report's AUC. Each thread's part is in refit.ts.
import { sharedInts } from '../math/shared-arrays';
import { range, spaced } from '../math/vector';
import type { Auc } from '../metrics/auc';
import { scoredRows } from '../metrics/score-metrics';
import { fitterOf } from '../models/fitters';
import { learnCodings } from '../prepare/coding';
import { classesAmong, splitRows } from '../prepare/row-sets';
import { termsOf } from '../prepare/terms';
import type { Checkpoint } from '../task-context';
import { costOf } from './cost';
import type { Dataset } from './dataset';
import type { Refit } from './refit';
import type { Resampling } from './resampling';
import type { ThresholdedFit } from './thresholded-fit';

/** Splitting, coding and ranking one row, in multiplications. */
const EFFORT_PER_ROW = 1000;

/** A model as it was fitted, keeping what each fold tuned where AUC comes from those same folds. */
export function refitOf({ dataset, folds, rankedFolds }: Resampling, { resampled, tuned }: ThresholdedFit): Refit {
  const { spec, moments } = resampled.setup;
  if (rankedFolds !== folds) return { dataset, folds: rankedFolds, spec };
  return { dataset, folds, spec, moments, tunings: tuned.folds };
}

const TEST_SHARE = 0.3;

/** The same model fitted only once, with the first few folds held out together. Undefined where there is no such split. */
export function onOneSplit({ dataset, folds, spec, tunings }: Refit): Refit | undefined {
  if (folds.count === 1) return undefined;
  const held = Math.round(TEST_SHARE * folds.count);
  const of = sharedInts(folds.of.length).fill(-1);
  for (const row of dataset.rows) if (folds.of[row] < held) of[row] = 0;
  const split = { ...folds, count: 1, of };
  const { train, test } = splitRows(split, dataset.rows, 0);
  const classes = classesAmong(dataset, dataset.rows).length;
  if ([train, test].some((rows) => classesAmong(dataset, rows).length < classes)) return undefined;
  return { dataset, folds: split, spec, tunings };
}

/** The multiplications needed to fit a model on every fold again, and to score all rows. */
export function effortOf({ dataset, folds, spec, tunings, moments }: Refit): { refit: number; score: number } {
  const options = tunings ? fitterOf(spec).settled(spec.options, tunings[0], dataset.rows.length) : spec.options;
  const { fit, score } = costOf(dataset, { ...spec, options });
  // A model's own estimate takes the terms' moments as given.
  const terms =
    dataset.design?.size?.terms ?? termsOf(learnCodings(dataset.features, spaced(dataset.rows, 3000))).list.length;
  const gathering = moments || !fitterOf(spec).usesMoments ? 0 : (dataset.rows.length * terms ** 2) / 2;
  const scoring = (score * scoredRows(dataset, folds).length) / dataset.rows.length;
  return { refit: folds.count * (fit + gathering) + scoring + EFFORT_PER_ROW * dataset.rows.length, score };
}

export function allBut({ features }: Dataset, left?: number): number[] {
  return range(features.length).filter((feature) => feature !== left);
}

/** The model's AUC with each of these subsets of the features. */
export function refitAucs(
  { pool }: Resampling,
  refit: Refit,
  subsets: number[][],
  checkpoint: Checkpoint,
): Promise<(Auc | undefined)[]> {
  const { load } = costOf(refit.dataset, refit.spec);
  return pool.run({ task: 'refitAuc', input: { ...refit, subsets }, count: subsets.length, ...load }, checkpoint);
}
