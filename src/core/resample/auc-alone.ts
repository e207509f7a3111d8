// A column's AUC alone: each fold's rows are ranked by the odds of their class, as that column gives them in the other rows.
import { RowSorter } from '../math/sort-rows';
import { range, sum } from '../math/vector';
import { aucScorer } from '../metrics/auc';
import type { Truth } from '../metrics/metrics';
import { classCounts, rowsByFold, type Folds } from '../prepare/row-sets';
import { distinctNumbers } from '../table/census';
import type { Column, NumericColumn } from '../table/column';

/** A larger table gives a sample of about this many rows. */
export const ALONE_ROWS = 10_000;
/** A number with no more values than this, such as a count or a code, is tried as a category. Any other is cut into bands. */
const FEW_VALUES = 12;
const MOST_BANDS = 32;

/** The rows that a fold holds out, those that train it (also as a 1 for each), and the classes' shares among those. */
interface FoldRows {
  test: Int32Array;
  train: Int32Array;
  trains: Uint8Array;
  priors: number[];
}

/** The rows are numbered anew from 0, so that a column costs no more than its sample. */
interface Sample extends Truth {
  /** Each row's place in the table. */
  source: Int32Array;
  splits: FoldRows[];
}

/**
 * Writes each class's log odds against the rest. `logs` are the logarithms of the classes' joint probabilities.
 * `softmax` would also work out probabilities, which for thousands of columns is much work that AUC has no use for.
 */
function placeOdds(logs: Float64Array, ranks: Float64Array, row: number): void {
  const classes = logs.length;
  if (classes === 2) {
    ranks[2 * row] = logs[0] - logs[1];
    ranks[2 * row + 1] = logs[1] - logs[0];
    return;
  }
  let top = 0;
  for (let k = 1; k < classes; k++) if (logs[k] > logs[top]) top = k;
  let others = 0;
  for (let k = 0; k < classes; k++) if (k !== top) others += Math.exp(logs[k] - logs[top]);
  for (let k = 0; k < classes; k++) {
    const own = logs[k] - logs[top];
    ranks[row * classes + k] = own - Math.log(k === top ? others + Number.MIN_VALUE : 1 + others - Math.exp(own));
  }
}

/** Ranks a fold by the class shares of each row's level, with one row of the overall shares added. */
function rankFold(levelOf: Int32Array, counts: Int32Array, y: Int32Array, split: FoldRows, ranks: Float64Array): void {
  const { train, test, priors } = split;
  const classes = priors.length;
  const logs = new Float64Array(classes);
  counts.fill(0);
  for (let i = 0; i < train.length; i++) counts[levelOf[train[i]] * classes + y[train[i]]]++;
  for (let i = 0; i < test.length; i++) {
    for (let k = 0; k < classes; k++) logs[k] = Math.log(counts[levelOf[test[i]] * classes + k] + priors[k]);
    placeOdds(logs, ranks, test[i]);
  }
}

/** A missing cell is a level. */
function rankLevels(codes: Int32Array | Float64Array, sample: Sample, ranks: Float64Array): void {
  const { y, classes, source, splits } = sample;
  const slotOf = new Map<number, number>();
  const slots = source.map((row) => slotOf.get(codes[row]) ?? slotOf.set(codes[row], slotOf.size).size - 1);
  const counts = new Int32Array(slotOf.size * classes.length);
  for (const split of splits) rankFold(slots, counts, y, split, ranks);
}

/** The levels are bands between the quantiles of each fold's training rows. Equal cells share a band. */
function rankBands({ values }: NumericColumn, sample: Sample, sorter: RowSorter, ranks: Float64Array): void {
  const { y, classes, source, splits } = sample;
  const cells = new Float64Array(source.length);
  let filled = 0;
  for (let i = 0; i < cells.length; i++) filled += +!Number.isNaN((cells[i] = values[source[i]]));
  const order = new Int32Array(cells.length);
  sorter.sort(cells, order, 0);
  const bands = Math.max(3, Math.min(MOST_BANDS, Math.round(Math.sqrt(filled) / 2)));
  const bandOf = new Int32Array(cells.length).fill(bands);
  const counts = new Int32Array((bands + 1) * classes.length);
  for (const split of splits) {
    const { train, trains } = split;
    let size = train.length;
    for (let i = filled; i < order.length; i++) size -= trains[order[i]];
    for (let i = 0, below = 0, band = 0, last = NaN; i < filled; i++) {
      const row = order[i];
      if (cells[row] !== last) while (band < bands - 1 && bands * below >= (band + 1) * size) band++;
      last = cells[row];
      bandOf[row] = band;
      below += trains[row];
    }
    rankFold(bandOf, counts, y, split, ranks);
  }
}

/** Each class's count, mean and sum of squares, of the cells that are filled. */
function filledMoments(cells: Float64Array, y: Int32Array, rows: Int32Array, classes: number) {
  const [filled, gaps, means, squares] = range(4).map(() => range(classes).fill(0));
  for (let i = 0; i < rows.length; i++) {
    const [cell, k] = [cells[rows[i]], y[rows[i]]];
    if (cell !== cell) gaps[k]++;
    else {
      const step = cell - means[k];
      means[k] += step / ++filled[k];
      squares[k] += step * (cell - means[k]);
    }
  }
  return { filled, gaps, means, squares };
}

/**
 * A normal density for each class: with one variance (LDA) into `linear`, and with its own (QDA) into `curved`.
 * Rows that lack the cell are ranked as a level is.
 */
function rankNumbers({ values }: NumericColumn, sample: Sample, linear: Float64Array, curved: Float64Array): void {
  const { y, classes, source, splits } = sample;
  const cells = new Float64Array(source.length);
  // Scaled exactly, by a power of two, so that no square overflows or vanishes.
  let largest = Number.MIN_VALUE;
  for (let i = 0; i < cells.length; i++) largest = Math.max(largest, Math.abs(values[source[i]]) || 0);
  const unit = 2 ** Math.min(1023, Math.floor(Math.log2(largest)));
  for (let i = 0; i < cells.length; i++) cells[i] = values[source[i]] / unit;
  const logs = new Float64Array(classes.length);
  for (const { train, test, priors } of splits) {
    const { filled, gaps, means, squares } = filledMoments(cells, y, train, logs.length);
    const pooled = sum(squares) / sum(filled) || 1;
    // One row of the pooled variance keeps a class that has no spread from being a spike.
    const own = squares.map((square, k) => (square + pooled) / (filled[k] + 1));
    const absent = gaps.map((count, k) => Math.log(count + priors[k]));
    for (const ranks of [linear, curved]) {
      const variances = ranks === linear ? own.map(() => pooled) : own;
      const heights = filled.map((count, k) => Math.log(count + priors[k]) - Math.log(variances[k]) / 2);
      for (let i = 0; i < test.length; i++) {
        const cell = cells[test[i]];
        for (let k = 0; k < logs.length; k++)
          logs[k] = cell !== cell ? absent[k] : heights[k] - (cell - means[k]) ** 2 / (2 * variances[k]);
        placeOdds(logs, ranks, test[i]);
      }
    }
  }
}

/** Gives a column's held-out AUC on these rows and folds, or 0.5 where no fold holds two classes. */
export function aucAlone(judged: Truth, { count, of, inSample }: Folds): (column: Column) => number {
  const { rows: source, classes, positive } = judged;
  const truth = { rows: source.map((_, i) => i), y: source.map((row) => judged.y[row]), classes, positive };
  const folds = { count, of: source.map((row) => of[row]) };
  const splits = rowsByFold(folds, truth.rows).map((test, fold) => {
    const train = inSample ? truth.rows : truth.rows.filter((row) => folds.of[row] !== fold);
    const priors = classCounts(truth, train).map((size) => (size + 1) / (train.length + classes.length));
    const trains = new Uint8Array(source.length);
    for (const row of train) trains[row] = 1;
    return { test, train, trains, priors };
  });
  const sample = { ...truth, source, splits };
  const [first, second] = range(2).map(() => new Float64Array(source.length * classes.length));
  const [scorer, sorter] = [aucScorer(truth, folds), new RowSorter(truth.rows)];
  const scored = (ranks: Float64Array) => scorer(ranks) ?? 0.5;
  return (column) => {
    if (column.type === 'categorical') {
      rankLevels(column.codes, sample, first);
      return scored(first);
    }
    // QDA also finds a class that lies at both ends of a number, and bands any shape, however skewed. The best counts.
    rankNumbers(column, sample, first, second);
    const normal = Math.max(scored(first), scored(second));
    if (distinctNumbers(column.values, source, FEW_VALUES + 1).size > FEW_VALUES)
      rankBands(column, sample, sorter, first);
    else rankLevels(column.values, sample, first);
    return Math.max(normal, scored(first));
  };
}
