import type { Study } from '../evaluate/study';
import { argMax, sum } from '../math/vector';
import { isContinuous, learnCodings } from '../terms/coding';
import { classMoments } from '../terms/moments';
import { isWide, selectionOf, withoutAliased } from '../terms/selection';
import { termsOf } from '../terms/terms';
import { byRelevance } from './relevance';

const CANDIDATES = 30;
/** Two features that share more of their variance than this draw as a line. */
const REDUNDANT = 0.85;

const idle = () => {};

function selectionAmong(study: Study, rows: Int32Array, chosen: number[]) {
  const features = chosen.map((j) => study.features[j]);
  const terms = termsOf(learnCodings(features, rows));
  return selectionOf(terms, classMoments(terms, { ...study, features, rows }, idle));
}

/** Pillai's trace, tr(T⁻¹B), of two number features. It rewards a second feature that parts other classes. */
function separation(study: Study, rows: Int32Array, pair: number[]): number {
  const selection = selectionAmong(study, rows, pair);
  const total = selection.total.scatter;
  const within = total.map((_, at) => sum(selection.byClass.map(({ scatter }) => scatter[at])));
  const unexplained = total[3] * within[0] + total[0] * within[3] - 2 * total[2] * within[2];
  const shared = total[2] ** 2 / (total[0] * total[3]);
  return shared > REDUNDANT ? -shared : 2 - unexplained / (total[0] * total[3] - total[2] ** 2) || 0;
}

/** Leaves out the features that a plain fit drops as aliased, since its regions do not change along them. */
function unaliased(study: Study, rows: Int32Array, ranked: number[]): number[] {
  const inOrder = ranked.toSorted((a, b) => a - b);
  const selection = selectionAmong(study, rows, inOrder);
  if (isWide(selection)) return ranked;
  const kept = new Set(withoutAliased(selection, idle).terms.list.map(({ feature }) => inOrder[feature]));
  return kept.size ? ranked.filter((j) => kept.has(j)) : ranked;
}

/**
 * The features to draw first, by position: the number that best separates the classes and the one that adds most to
 * it; or the only number; or the two most telling categories. They depend on no model, so all models share axes.
 */
export function bestAxes(study: Study, rows: Int32Array): number[] {
  const { features } = study;
  const ranked = unaliased(study, rows, byRelevance(study, rows).slice(0, CANDIDATES));
  const numbers = ranked.filter((j) => features[j].type === 'numeric');
  if (numbers.length === 0) return ranked.slice(0, 2);
  // A number with few values draws as stripes.
  const continuous = numbers.filter((j) => isContinuous(features[j], rows));
  const [first, ...rest] = continuous.length >= 2 ? continuous : numbers;
  return rest.length ? [first, rest[argMax(rest.map((j) => separation(study, rows, [first, j])))]] : [first];
}
