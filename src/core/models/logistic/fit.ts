import { range } from '../../math/vector';
import type { Selection } from '../../prepare/selection';
import type { Fit, Training } from '../model';
import type { Likelihood } from './likelihood';
import type { Maximum } from './maximum';

export interface LogisticFit extends Fit<{ penalty: number }> {
  selection: Selection;
  /** The classes that have coefficients: the positive one, or all but the first. */
  outcomes: number[];
  beta: Float64Array;
  iterations: number;
  /** Of a wide fit, where it is taken on the axes. */
  deviance?: number;
  /** Of a plain fit from a cold start. */
  maximum?: Maximum;
}

export function likelihoodOf(training: Training, { terms }: Selection): Likelihood {
  const outcomes = training.positive === null ? range(training.classes.length).slice(1) : [training.positive];
  return { features: training.features, rows: training.rows, y: training.y, terms, outcomes };
}

export const fitOn = (selection: Selection, penalty: number) => ({
  selection,
  codings: selection.terms.codings,
  tuned: { penalty },
});
