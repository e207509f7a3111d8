import { shownScorer } from '../evaluate/tasks';
import type { Tuned } from '../evaluate/threshold-rule';
import { median } from '../math/quantiles';
import { range } from '../math/vector';
import { decide, type Scores } from '../models/scores';
import type { Column } from '../table/column';
import { categoryCoding, codesOf, isUnseen, valuesOf } from '../terms/coding';
import type { Pulse } from '../watch';
import type { Outcome, Trial } from './trial';

export interface Predictions {
  probabilities(row: number): number[];
  predicted(row: number): number;
}

/** One model at its thresholds. */
export interface Run {
  outcome: Outcome;
  /** The penalty, regularization or k of each fold's fit and of the shown one. */
  settled: { folds: number[]; shown: number };
  /** Null with more than two classes. `unmet` counts the fits whose rule no threshold could meet. */
  thresholds: { folds: number[]; shown: number; unmet: number } | null;
  /** By table row. */
  heldOut: Predictions & { rows: Int32Array };
  /** Scores new rows with the shown model. The results go by place in `rows`. */
  predict(
    features: Column[],
    rows: Int32Array,
    pulse: Pulse,
  ): Predictions & { scores: Scores; unseen(i: number): number[] };
}

export function runOf({ study, folds, scored, trained }: Trial, outcome: Outcome, threshold: number | Tuned[]): Run {
  const { positive } = study;
  const classes = study.classes.length;
  const tuned = typeof threshold === 'number' ? range(folds.count).map(() => ({ threshold, met: true })) : threshold;
  const thresholds = {
    folds: tuned.slice(0, folds.count).map((one) => one.threshold),
    shown: tuned.at(-1)!.threshold,
    unmet: tuned.filter(({ met }) => !met).length,
  };
  const predictions = (probabilities: Float64Array, cut: (row: number) => number): Predictions => ({
    probabilities: (row) => Array.from(probabilities.subarray(row * classes, (row + 1) * classes)),
    predicted: (row) => decide(probabilities, row, classes, positive, cut(row)),
  });

  return {
    outcome,
    settled: { folds: outcome.fits.map(({ setting }) => setting), shown: outcome.setup.shown.setting },
    thresholds: positive === null ? null : thresholds,
    heldOut: { rows: scored, ...predictions(outcome.heldOut.probabilities, (row) => thresholds.folds[folds.of[row]]) },
    predict(features, rows, pulse) {
      // A coding holds the median only where the training table has missing cells, so new ones are filled here.
      const filled = features.map((column, j) => {
        if (column.type === 'categorical' || !column.values.some(Number.isNaN)) return column;
        const fill = median(valuesOf(study.features[j]), trained);
        return { ...column, values: column.values.map((value) => (Number.isNaN(value) ? fill : value)) };
      });
      const categories = study.features.flatMap((column, j) =>
        column.type === 'categorical'
          ? [{ j, coding: categoryCoding(column, trained), codes: codesOf(features[j]) }]
          : [],
      );
      const scores = shownScorer(outcome.setup)({ features: filled, rows }, pulse);
      return {
        scores,
        ...predictions(scores.probabilities, () => thresholds.shown),
        unseen: (i) => categories.filter(({ coding, codes }) => isUnseen(coding, codes[rows[i]])).map(({ j }) => j),
      };
    },
  };
}
