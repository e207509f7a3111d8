import type { Auc } from '../evaluate/auc';
import { costOf } from '../evaluate/cross-validate';
import { classesAmong, splitRows } from '../evaluate/folds';
import type { Refit } from '../evaluate/refit';
import { scoredRows } from '../evaluate/score-metrics';
import type { Study } from '../evaluate/study';
import { sampled } from '../math/random';
import { bucketed, range, sharedInts, spaced } from '../math/vector';
import { modelOf, type Recipe } from '../models/registry';
import { learnCodings } from '../terms/coding';
import { termsOf } from '../terms/terms';
import { stretch, type Pulse } from '../watch';
import type { Run } from './run';
import type { Trial } from './trial';

// Fitting again with other features, on the folds behind the report's AUC.

/** Splitting, coding and ranking one row, in multiplications. */
const EFFORT_PER_ROW = 1000;

/** About `most` of the rows, as many from each class as it can give. AUC does not depend on the classes' shares. */
export function balancedSample({ y, classes, seed }: Study, rows: Int32Array, most: number): Int32Array {
  if (rows.length <= most) return rows;
  const each = Math.ceil(most / classes.length);
  // Thinning first saves shuffling a million rows to draw a few thousand.
  const drawn = bucketed(rows, y, classes.length).flatMap((own) => [...sampled(spaced(own, 10 * each), each, seed)]);
  return Int32Array.from(drawn).sort();
}

/** The trial's study, on about `most` of the rows that are held out and as many of any that only train. */
export function sampledStudy({ study, rankedFolds }: Trial, most: number): Study {
  if (study.rows.length <= most) return study;
  const { train, test } = splitRows(rankedFolds, study.rows, -1);
  const sides = rankedFolds.inSample ? [study.rows] : [train, test];
  return { ...study, rows: Int32Array.from(sides.flatMap((rows) => [...balancedSample(study, rows, most)])).sort() };
}

/** A model as it was fitted, keeping each fold's penalty or k where AUC comes from those same folds. */
export function refitOf({ study, folds, rankedFolds }: Trial, { outcome, settled }: Run): Refit {
  const { recipe, moments } = outcome.setup;
  if (rankedFolds !== folds) return { study, folds: rankedFolds, recipe };
  return { study, folds, recipe, moments, settings: settled.folds };
}

const TEST_SHARE = 0.3;

/** The same model fitted only once, with the first few folds held out together. Undefined where there is no such split. */
export function onOneSplit({ study, folds, recipe, settings }: Refit): Refit | undefined {
  if (folds.count === 1) return undefined;
  const held = Math.round(TEST_SHARE * folds.count);
  const of = sharedInts(folds.of.length).fill(-1);
  for (const row of study.rows) if (folds.of[row] < held) of[row] = 0;
  const split = { ...folds, count: 1, of };
  const { train, test } = splitRows(split, study.rows, 0);
  const classes = classesAmong(study, study.rows).length;
  if ([train, test].some((rows) => classesAmong(study, rows).length < classes)) return undefined;
  return { study, folds: split, recipe, settings };
}

/** The multiplications needed to fit a model on every fold again, and to score all rows. */
export function effortOf({ study, folds, recipe, settings, moments }: Refit): { refit: number; score: number } {
  const options = settings ? modelOf(recipe).settled(recipe.options, settings[0], study.rows.length) : recipe.options;
  const { fit, score } = costOf(study, { ...recipe, options });
  // A model's own estimate takes the terms' moments as given.
  const terms = termsOf(learnCodings(study.features, spaced(study.rows, 3000))).list.length;
  const gathering = moments || recipe.name === 'knn' ? 0 : (study.rows.length * terms ** 2) / 2;
  const scoring = (score * scoredRows(study, folds).length) / study.rows.length;
  return { refit: folds.count * (fit + gathering) + scoring + EFFORT_PER_ROW * study.rows.length, score };
}

export function allBut({ features }: Study, left?: number): number[] {
  return range(features.length).filter((feature) => feature !== left);
}

/** The model's AUC with each of these subsets of the features. */
export function refitAucs(
  { crew }: Trial,
  refit: Refit,
  subsets: number[][],
  pulse: Pulse,
): Promise<(Auc | undefined)[]> {
  const { load } = costOf(refit.study, refit.recipe);
  return crew.run({ task: 'refitAuc', input: { ...refit, subsets }, count: subsets.length, ...load }, pulse);
}

/**
 * The held-out AUC of each of these features alone, whatever the model. LDA orders the rows by a number's value or by
 * the class shares of a category's levels. QDA also finds a class that lies at both ends of a number; the better counts.
 */
export async function aucsAlone(trial: Trial, study: Study, positions: number[], pulse: Pulse): Promise<number[]> {
  const aucsBy = async (name: 'lda' | 'qda', some: number[], beat: Pulse) => {
    const recipe: Recipe = { name, options: { method: 'moment', regularization: 'auto' } };
    const input = { study, folds: trial.rankedFolds, recipe, subsets: some.map((position) => [position]) };
    const batch = { input, count: some.length, heavy: false, atOnce: trial.crew.threads };
    const aucs = some.length ? await trial.crew.run({ task: 'refitAuc', ...batch }, beat) : [];
    return new Map(some.map((position, i) => [position, aucs[i]?.value ?? 0.5]));
  };
  const numbers = positions.filter((position) => study.features[position].type === 'numeric');
  const linear = await aucsBy('lda', positions, stretch(pulse, 0, 0.5));
  const curved = await aucsBy('qda', numbers, stretch(pulse, 0.5, 1));
  return positions.map((position) => Math.max(linear.get(position)!, curved.get(position) ?? 0));
}
