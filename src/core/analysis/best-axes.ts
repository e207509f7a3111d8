import type { Study } from '../evaluate/study';
import { filledCells } from '../math/quantiles';
import { argMax, range, sum } from '../math/vector';
import type { CategoricalColumn } from '../table/column';
import { learnCodings, valuesOf } from '../terms/coding';
import { classMoments, merged } from '../terms/moments';
import { termsOf } from '../terms/terms';

/** Fewer distinct values than this draw as stripes. */
const CONTINUOUS = 10;
/** Two features that share more of their variance than this draw as a line. */
const REDUNDANT = 0.85;

/** Pillai's trace, tr(T⁻¹B), of one or two number features. It rewards a feature that parts other classes. */
function separation(study: Study, rows: Int32Array, chosen: number[]): number {
  const features = chosen.map((j) => study.features[j]);
  const byClass = classMoments(termsOf(learnCodings(features, rows)), { ...study, features, rows }, () => {});
  const total = merged(byClass).scatter;
  const within = total.map((_, at) => sum(byClass.map(({ scatter }) => scatter[at])));
  if (chosen.length === 1) return 1 - within[0] / total[0] || 0;
  const unexplained = total[3] * within[0] + total[0] * within[3] - 2 * total[2] * within[2];
  const shared = total[2] ** 2 / (total[0] * total[3]);
  return shared > REDUNDANT ? -shared : 2 - unexplained / (total[0] * total[3] - total[2] ** 2) || 0;
}

/** The chance that two rows of one level share a class, less what many levels would give by luck. */
function purity({ y, classes }: Study, rows: Int32Array, { codes, levels }: CategoricalColumn): number {
  const counts = new Map<number, number[]>();
  for (const row of rows) {
    if (!counts.has(codes[row]))
      counts.set(
        codes[row],
        classes.map(() => 0),
      );
    counts.get(codes[row])![y[row]]++;
  }
  return sum([...counts.values()].map((level) => sum(level.map((count) => count ** 2)) / sum(level))) - levels.length;
}

/**
 * The features to draw first, by position: the number that best separates the classes and the one that adds most to
 * it; or the only number; or the two most telling categories. They depend on no model, so all models share axes.
 */
export function bestAxes(study: Study, rows: Int32Array): number[] {
  const { features } = study;
  const numbers = range(features.length).filter((j) => features[j].type === 'numeric');
  const continuous = numbers.filter((j) => new Set(filledCells(valuesOf(features[j]), rows)).size >= CONTINUOUS);
  const pool = continuous.length >= 2 ? continuous : numbers;
  if (pool.length === 0) {
    const scores = features.map((column) => purity(study, rows, column as CategoricalColumn));
    return range(features.length)
      .sort((a, b) => scores[b] - scores[a])
      .slice(0, 2);
  }
  const first = pool[argMax(pool.map((j) => separation(study, rows, [j])))];
  const rest = pool.filter((j) => j !== first);
  return rest.length ? [first, rest[argMax(rest.map((j) => separation(study, rows, [first, j])))]] : [first];
}
