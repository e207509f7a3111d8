import { range, sum } from '../math/vector';
import type { CategoricalColumn, NumericColumn } from '../table/column';
import type { Dataset } from './dataset';

/** The share of the column's variance that lies between the classes. */
function ofNumber({ y, classes }: Dataset, rows: Int32Array, { values }: NumericColumn): number {
  const [counts, totals] = range(2).map(() => new Float64Array(classes.length));
  const origin = values[rows.find((row) => !Number.isNaN(values[row])) ?? 0];
  let squares = 0;
  for (const row of rows) {
    const value = values[row] - origin;
    if (Number.isNaN(value)) continue;
    counts[y[row]]++;
    totals[y[row]] += value;
    squares += value * value;
  }
  const overall = sum(totals) ** 2 / sum(counts);
  return (sum(totals.map((total, k) => total ** 2 / counts[k] || 0)) - overall) / (squares - overall) || 0;
}

/** Goodman and Kruskal's τ, the share of the classes' variance that the levels explain, less what luck gives so many. */
function ofCategory({ y, classes }: Dataset, rows: Int32Array, { codes }: CategoricalColumn): number {
  const all = new Int32Array(classes.length);
  const byLevel = new Map<number, Int32Array>();
  for (const row of rows) {
    if (!byLevel.has(codes[row])) byLevel.set(codes[row], new Int32Array(classes.length));
    byLevel.get(codes[row])![y[row]]++;
    all[y[row]]++;
  }
  const alike = (counts: Int32Array) => counts.reduce((total, count) => total + count ** 2, 0) / sum(counts);
  return (sum([...byLevel.values()].map(alike)) - alike(all)) / (rows.length - alike(all)) - byLevel.size / rows.length;
}

/** The features' positions, from the one that alone says most about the class on these rows to the one that says least. */
export function byRelevance(dataset: Dataset, rows: Int32Array): number[] {
  const scores = dataset.features.map((column) =>
    column.type === 'numeric' ? ofNumber(dataset, rows, column) : ofCategory(dataset, rows, column),
  );
  return range(scores.length).sort((a, b) => scores[b] - scores[a]);
}
