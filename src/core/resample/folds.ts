import { shuffled } from '../math/random';
import { sharedInts } from '../math/shared-arrays';
import { range } from '../math/vector';
import { groupingOf, type Plan } from '../plan/plan';
import {
  classCounts,
  holdsTwoClasses,
  INNER_FOLDS,
  rowsByFold,
  soleFolds,
  splitRows,
  type Folds,
} from '../prepare/row-sets';
import { foldsOfGroups, heldOutGroups, type SeededClasses } from './group-folds';

type RowsToSplit = SeededClasses & Pick<Plan, 'validation' | 'rows'>;

function assign(y: Int32Array, rows: Int32Array, count: number, fold: (row: number, i: number) => number): Folds {
  const of = sharedInts(y.length).fill(-1);
  for (let i = 0; i < rows.length; i++) of[rows[i]] = fold(rows[i], i);
  return { count, of };
}

/** Shuffles the rows, sorts them stably by class, and deals them round the folds. */
function stratifiedFolds(labels: SeededClasses, rows: Int32Array, folds: number): Folds {
  const count = Math.min(folds, rows.length);
  let before = 0;
  const next = Int32Array.from(classCounts(labels, rows), (size) => (before += size) - size);
  const { y } = labels;
  const order = shuffled(rows, labels.seed);
  const of = sharedInts(y.length).fill(-1);
  for (let i = 0; i < order.length; i++) of[order[i]] = next[y[order[i]]]++ % count;
  return { count, of };
}

/** Holds out each class's first rows after a shuffle: its share, rounded half up, but at least one and never all. */
function holdout(plan: RowsToSplit, share: number): Folds {
  const left = classCounts(plan, plan.rows).map((size) => Math.min(size - 1, Math.max(1, Math.round(size * share))));
  const grouping = groupingOf(plan.validation);
  if (!grouping) return assign(plan.y, shuffled(plan.rows, plan.seed), 1, (row) => (left[plan.y[row]]-- > 0 ? 0 : -1));
  const isHeld = heldOutGroups(plan, plan.rows, grouping, left);
  return { ...assign(plan.y, plan.rows, 1, (row) => isHeld[grouping.group[row]] - 1), group: grouping.group };
}

/** Stratified folds, which keep the validation's groups whole if it has any. */
export function randomFolds(plan: SeededClasses & Pick<Plan, 'validation'>, rows: Int32Array, folds: number): Folds {
  const grouping = groupingOf(plan.validation);
  if (!grouping) return stratifiedFolds(plan, rows, folds);
  const { count, foldOf } = foldsOfGroups(plan, rows, grouping, folds);
  return { ...assign(plan.y, rows, count, (row) => foldOf[grouping.group[row]]), group: grouping.group };
}

export function foldsOf(plan: RowsToSplit): Folds {
  const { validation, rows, y } = plan;
  switch (validation.method) {
    case 'cv':
    case 'groups':
      return randomFolds(plan, rows, validation.folds);
    case 'holdout':
      return holdout(plan, validation.testFraction);
    case 'split':
    case 'time':
      return assign(y, rows, 1, (row) => (validation.isTest[row] ? 0 : -1));
    case 'file':
      return assign(y, rows, 1, (row) => (row >= validation.firstTestRow ? 0 : -1));
    case 'loo':
      return assign(y, rows, rows.length, (_, i) => i);
    case 'training':
      return { ...assign(y, rows, 1, () => 0), inSample: true };
  }
}

const SEPARATE_FOLDS = 10;

/**
 * The folds behind AUC and the curves: `folds`, unless none of them holds two classes. Then ten others, or as many as
 * can each hold two. Groups stay whole, or a model would be ranked on subjects that it has met.
 */
export function rankingFolds(plan: RowsToSplit, folds: Folds): Folds {
  const { rows } = plan;
  const mixed = (candidate: Folds) => rowsByFold(candidate, rows).map((own) => holdsTwoClasses(plan, own));
  if (mixed(folds).includes(true)) return folds;
  for (let count = SEPARATE_FOLDS; ; count--) {
    const others = randomFolds(plan, rows, count);
    if (count === 2 || !mixed(others).includes(false)) return others;
  }
}

/**
 * The later half of the rows, cut into periods. The first starts only once every class has been met.
 * Undefined where that leaves fewer than two classes to tune on.
 */
function forwardFolds(labels: SeededClasses, rows: Int32Array, times: Float64Array): Folds | undefined {
  const { y } = labels;
  const firstMet = new Float64Array(labels.classes.length).fill(Infinity);
  for (const row of rows) firstMet[y[row]] = Math.min(firstMet[y[row]], times[row]);
  const allMet = Math.max(...firstMet.filter((time) => time < Infinity));
  const sorted = Float64Array.from(rows, (row) => times[row]).sort();
  const later = sorted.subarray(Math.max(rows.length >> 1, sorted.lastIndexOf(allMet) + 1));
  const cuts = range(INNER_FOLDS).map((fold) => later[Math.floor((fold * later.length) / INNER_FOLDS)]);
  const starts = [...new Set(later.length > 0 ? cuts : [])];
  const folds = assign(y, rows, starts.length, (row) => starts.findLastIndex((start) => start <= times[row]));
  return holdsTwoClasses(labels, splitRows(folds, rows, -1).train) ? { ...folds, forward: true } : undefined;
}

/**
 * Folds within a training set, for tuning. They go forward in time under `time`, and keep groups whole, where the rows
 * allow it. A class that falls in a single fold is never held out, so that every inner fit sees every class.
 */
export function innerFolds(plan: SeededClasses & Pick<Plan, 'validation'>, rows: Int32Array): Folds {
  const forward = plan.validation.method === 'time' && forwardFolds(plan, rows, plan.validation.times);
  if (forward) return forward;
  const drawn = randomFolds(plan, rows, INNER_FOLDS);
  const folds = drawn.count > 2 ? drawn : stratifiedFolds(plan, rows, INNER_FOLDS);
  const only = soleFolds(folds, rows, plan.y, plan.classes.length);
  for (const row of rows) if (only[plan.y[row] + 1] >= 0) folds.of[row] = -1;
  return folds;
}
