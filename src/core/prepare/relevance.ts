import { range, sum } from '../math/vector';
import type { CategoricalColumn, Column, NumericColumn } from '../table/column';
import type { ClassColumn } from './row-sets';

/** The share of the column's variance that lies between the classes. */
function ofNumber({ y, classes }: ClassColumn, rows: Int32Array, { values }: NumericColumn): number {
  const [counts, totals] = [classes.map(() => 0), classes.map(() => 0)];
  let [origin, squares] = [NaN, 0];
  for (let i = 0; i < rows.length; i++) {
    const cell = values[rows[i]];
    if (Number.isNaN(cell)) continue;
    if (Number.isNaN(origin)) origin = cell;
    counts[y[rows[i]]]++;
    totals[y[rows[i]]] += cell - origin;
    squares += (cell - origin) ** 2;
  }
  const overall = sum(totals) ** 2 / sum(counts);
  return (sum(totals.map((total, k) => total ** 2 / counts[k] || 0)) - overall) / (squares - overall) || 0;
}

/** Goodman and Kruskal's τ, the share of the classes' variance that the levels explain, less what luck gives so many. */
function ofCategory({ y, classes }: ClassColumn, rows: Int32Array, { codes }: CategoricalColumn): number {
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
export function byRelevance(dataset: ClassColumn & { features: Column[] }, rows: Int32Array): number[] {
  const scores = dataset.features.map((column) =>
    column.type === 'numeric' ? ofNumber(dataset, rows, column) : ofCategory(dataset, rows, column),
  );
  return range(scores.length).sort((a, b) => scores[b] - scores[a]);
}
