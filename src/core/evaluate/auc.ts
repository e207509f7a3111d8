import { t95 } from '../math/distributions';
import { bucketed, mean, range, sum, variance } from '../math/vector';
import type { Interval } from '../report/report';
import type { Pulse } from '../watch';
import { holdsTwoClasses, rowsByFold, type Folds } from './folds';
import { clipped, Z_95 } from './intervals';
import { countBelow, sidesOf } from './steps';
import type { Study } from './study';

/** DeLong's components: for each positive row the share of negatives that it outranks, and the reverse. */
export interface Placements {
  positives: Float64Array;
  negatives: Float64Array;
}

/** Only rows that were held out together are compared, since each fold's model has a scale of its own. */
export interface Auc {
  /** With more than two classes, Hand and Till's. */
  value: number;
  /** One value for each fold that holds two classes; their mean is `value`. */
  folds: number[];
  /** Each class against the rest. */
  byClass: (number | null)[];
  /** When there are two classes and one such fold. */
  placements?: Placements;
}

/** The pairs in which `high` has the greater value, a tie counting half. Both ascend. */
function wins(high: Float64Array, low: Float64Array): number {
  let total = 0;
  for (let i = 0, below = 0, notAbove = 0; i < high.length; i++) {
    while (below < low.length && low[below] < high[i]) below++;
    notAbove = Math.max(notAbove, below);
    while (notAbove < low.length && low[notAbove] === high[i]) notAbove++;
    total += (below + notAbove) / 2;
  }
  return total;
}

function placementsOf({ y }: Study, ranks: Float64Array, rows: Int32Array, positive: number): Placements {
  const sides = sidesOf(ranks, y, rows, positive);
  const byClass = bucketed(rows, y, 2);
  const among = (others: Float64Array, row: number) => {
    const score = ranks[2 * row + positive];
    return (countBelow(others, score) + countBelow(others, score, true)) / 2 / others.length;
  };
  return {
    positives: Float64Array.from(byClass[positive], (row) => among(sides.negatives, row)),
    negatives: Float64Array.from(byClass[1 - positive], (row) => 1 - among(sides.positives, row)),
  };
}

export function aucOf(study: Study, folds: Folds, ranks: Float64Array, pulse: Pulse): Auc | undefined {
  const { y, positive } = study;
  const classes = study.classes.length;
  const usable = rowsByFold(folds, study.rows).filter((rows) => holdsTwoClasses(study, rows));
  if (usable.length === 0) return undefined;

  const byPair = range(classes * classes).map((): number[] => []);
  const againstRest = range(classes).map((): number[] => []);
  const byFold = usable.map((rows) => {
    const groups = bucketed(rows, y, classes);
    const held = range(classes).filter((k) => groups[k].length > 0);
    return (positive === null ? held : [positive]).flatMap((a) => {
      pulse(1);
      const sorted = groups.map((own) => {
        const scores = new Float64Array(own.length);
        for (let i = 0; i < own.length; i++) scores[i] = ranks[own[i] * classes + a];
        return scores.sort();
      });
      const pairs = held
        .filter((b) => b !== a)
        .map((b) => ({
          pair: a * classes + b,
          rows: sorted[b].length,
          auc: wins(sorted[a], sorted[b]) / (sorted[a].length * sorted[b].length),
        }));
      for (const { pair, auc } of pairs) byPair[pair].push(auc);
      againstRest[a].push(sum(pairs.map((other) => other.auc * other.rows)) / (rows.length - groups[a].length));
      return pairs;
    });
  });

  const pairMeans = byPair.map(mean);
  const value = mean(pairMeans.filter((_, pair) => byPair[pair].length > 0));
  // A fold that lacks a class is judged by how its pairs differ from those pairs' means.
  const values = byFold.map((pairs) => value + mean(pairs.map(({ pair, auc }) => auc - pairMeans[pair])));
  const centre = mean(values);
  return {
    value,
    folds: values.map((fold) => fold + (value - centre)),
    byClass: againstRest.map((aucs) => (aucs.length ? mean(aucs) : null)),
    placements: positive !== null && usable.length === 1 ? placementsOf(study, ranks, usable[0], positive) : undefined,
  };
}

/** Nadeau and Bengio's standard error of a mean over k folds, which allows for their shared training rows. */
export function correctedError(values: number[]): number {
  const error = Math.sqrt((1 / values.length + 1 / (values.length - 1)) * variance(values));
  // Two folds agree exactly by chance too often for that to mean certainty.
  return error === 0 && values.length === 2 ? NaN : error;
}

export function delongError({ positives, negatives }: Placements): number {
  return Math.sqrt(variance(positives) / positives.length + variance(negatives) / negatives.length);
}

export function aucInterval({ value, folds, placements }: Auc): Interval | undefined {
  const margin = placements ? Z_95 * delongError(placements) : t95(folds.length - 1) * correctedError(folds);
  return Number.isFinite(margin) ? clipped(value, margin) : undefined;
}
