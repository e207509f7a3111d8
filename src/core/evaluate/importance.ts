import { range, sum } from '../math/vector';
import { brierLoss, type Scores } from '../models/scores';
import type { Importance } from '../report/importance';
import type { Column } from '../table/column';
import type { Rows } from '../terms/terms';
import { stretch, type Pulse } from '../watch';
import { Z_95 } from './intervals';
import type { Study } from './study';

/** Held-out rows, each with the row whose cell it takes when a column is shuffled. */
export interface Shuffle {
  rows: Int32Array;
  donors: Int32Array;
  /** The features to shuffle, by position. */
  columns: number[];
}

/** For each shuffled column, the sum and the sum of squares of the rows' rises in Brier loss. */
export type Losses = { total: number; squares: number }[];

/** Several shuffles are scored as one table of about this many cells. */
const CELLS = 2e6;

function picked(column: Column, rows: Int32Array): Column {
  if (column.type === 'categorical') return { ...column, codes: rows.map((row) => column.codes[row]) };
  const values = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) values[i] = column.values[rows[i]];
  return { ...column, values };
}

export function shuffleLosses(
  { features, y, classes }: Study,
  score: (sample: Rows, pulse: Pulse) => Scores,
  { rows, donors, columns }: Shuffle,
  pulse: Pulse,
): Losses {
  const n = rows.length;
  const loss = ({ probabilities }: Scores, at: number) => brierLoss(probabilities, at, classes.length, y[rows[at % n]]);
  const intact = score({ features, rows }, () => pulse(0));
  const together = Math.ceil(CELLS / (n * features.length));
  const losses: Losses = [];
  for (let first = 0; first < columns.length; first += together) {
    const count = Math.min(together, columns.length - first);
    const stacked = features.map((column, feature) => {
      const sources = new Int32Array(count * n);
      for (let copy = 0; copy < count; copy++) sources.set(feature === columns[first + copy] ? donors : rows, copy * n);
      return picked(column, sources);
    });
    const beat = stretch(pulse, first / columns.length, (first + count) / columns.length);
    const scores = score({ features: stacked, rows: Int32Array.from(range(count * n)) }, beat);
    for (let copy = 0; copy < count; copy++) {
      const rises = range(n).map((i) => loss(scores, copy * n + i) - loss(intact, i));
      losses.push({ total: sum(rises), squares: sum(rises.map((rise) => rise * rise)) });
    }
  }
  return losses;
}

export function importanceOf(names: string[], folds: Losses[], rows: number): Importance['columns'] {
  return names
    .map((name, j) => {
      const rise = sum(folds.map((losses) => losses[j].total)) / rows;
      const spread = Math.max(0, sum(folds.map((losses) => losses[j].squares)) / rows - rise * rise);
      const margin = Z_95 * Math.sqrt(spread / Math.max(1, rows - 1));
      return { feature: name, rise, low: rise - margin, high: rise + margin };
    })
    .sort((a, b) => b.rise - a.rise);
}
