// How long a model will take, from the table's size and the validation. No clock is read and no core is counted, so
// that every machine gives the same figure.
import { fitterOf } from '../models/fitters';
import type { ModelSpec } from '../models/registry';
import { INNER_FOLDS, type Folds } from '../prepare/row-sets';
import { sizeOf } from './cost';
import { MOST_SHARED_FOLDS } from './fold-moments';
import type { Resampling } from './resampling';

/** What one core gets through. */
const EFFORT_A_SECOND = 4e9;
const CORES = 2;
/** In multiplications: what each fit spends on a training row and on one of its cells, and the metrics on a score. */
const OVERHEAD = { row: 100, cell: 50, score: 1000 };

/** The seconds that validating a model takes on two cores, with `tunesThreshold` if a rule must be applied too. */
export function secondsFor(resampling: Resampling, spec: ModelSpec, tunesThreshold: boolean, cores = CORES): number {
  const { dataset, folds, rankedFolds, later, trained, scored } = resampling;
  const { rows, features, terms, classes } = sizeOf(dataset);
  const fitter = fitterOf(spec);
  const effortOn = (count: number) => fitter.effort({ rows: count, features, terms, classes }, spec.options);
  const gathering = fitter.usesMoments ? (Math.min(terms, rows) / 2 + 30) * features : 0;
  /** One fit on `count` rows, and scoring `tested` rows with it. With `shared` moments, it need not read the cells. */
  const split = (count: number, tested: number, { settled = false, shared = false } = {}) => {
    const { fit, refit = fit, score } = effortOn(count);
    const preparing = count * (OVERHEAD.row + (shared ? 0 : OVERHEAD.cell * features + gathering));
    return (settled ? refit : fit) + preparing + (score * tested) / count;
  };
  const crossValidation = ({ count }: Folds) => {
    const shared = fitter.usesMoments && !dataset.design && count <= MOST_SHARED_FOLDS;
    const each = split(rows - rows / count, rows / count, { shared });
    return split(rows, 0) + (count * each) / cores;
  };

  const { score } = effortOn(trained.length);
  let effort = folds.count > 1 ? crossValidation(folds) : split(trained.length, scored.length);
  effort += (folds.inSample ? 0 : score / cores) + OVERHEAD.score * rows * classes;
  if (rankedFolds !== folds) effort += crossValidation(rankedFolds);
  if (later) effort += split(rows - later.rows, later.rows);
  if (tunesThreshold) {
    const tested = trained.length / INNER_FOLDS;
    const each = INNER_FOLDS * split(trained.length - tested, tested, { settled: true });
    effort += folds.count > 1 ? ((folds.count + 1) * each) / cores : each;
  }
  return effort / EFFORT_A_SECOND;
}
