// A model with its folds, and the fits that are made of it.
import { fitterOf } from '../models/fitters';
import type { Fit, FitRecord, Tuning } from '../models/model';
import type { ModelSpec } from '../models/registry';
import type { ProbabilityModel } from '../predict/fitted-model';
import { splitRows, type Folds } from '../prepare/row-sets';
import type { Checkpoint } from '../task-context';
import { modelFrom, trainingOn, type Dataset } from './dataset';
import { momentsOutside, type FoldMoments } from './fold-moments';

/** A model, and the folds that it is fitted on. */
export interface Setup {
  dataset: Dataset;
  folds: Folds;
  spec: ModelSpec;
  moments?: FoldMoments;
}

export interface FittedSetup extends Setup {
  /** The fit that is described, and that scores new rows. */
  finalFit: Fit;
}

/** For a task that fits nothing anew: the moments can be megabytes, which each of its threads would be sent. */
export const withoutMoments = <T extends Setup>(setup: T): T => ({ ...setup, moments: undefined });

/** With one split, the final fit is that split's. Otherwise it uses all rows. */
export function finalRows({ dataset, folds }: Pick<Setup, 'dataset' | 'folds'>): Int32Array {
  return folds.count === 1 ? splitRows(folds, dataset.rows, 0).train : dataset.rows;
}

export function trainingFor({ dataset, folds, moments }: Setup, rows: Int32Array, fold: number | null) {
  return trainingOn(dataset, rows, moments && momentsOutside(dataset, folds, moments, fold));
}

export function finalModelOf(setup: FittedSetup, checkpoint: Checkpoint): ProbabilityModel {
  const { dataset, spec, finalFit } = setup;
  return modelFrom(dataset, spec, finalFit, trainingOn(dataset, finalRows(setup)), checkpoint);
}

/** Every fold on this thread splits its rows into this array, since allocating one is slower than the split. */
let room = new Int32Array(0);

/** With `tuned`, repeats an earlier fit without a new search. Its rows last until this thread's next fold. */
export function fitFold(
  setup: Setup & { finalFit?: Fit; sums?: Float64Array[][] },
  fold: number,
  checkpoint: Checkpoint,
  tuned?: Tuning,
) {
  const { dataset, folds, spec, finalFit } = setup;
  if (room.length < 2 * dataset.rows.length) room = new Int32Array(2 * dataset.rows.length);
  const { train, test } = splitRows(folds, dataset.rows, fold, room);
  const training = trainingFor(setup, train, fold);
  const fitter = fitterOf(spec);
  const options = tuned ? fitter.settled(spec.options, tuned, train.length) : spec.options;
  const start = finalFit && { fit: finalFit, others: test, sums: setup.sums?.[fold] };
  // Under a design the final fit has other columns than a fold's, so it is no start.
  const fit =
    start && folds.count === 1
      ? start.fit
      : fitter.fit(training, options, checkpoint, dataset.design ? undefined : start);
  const record: FitRecord = { tuned: fit.tuned, remarks: fit.remarks };
  return { record, train, test, model: modelFrom(dataset, spec, fit, training, checkpoint) };
}
