import type { NumericColumn } from '../table/column';
import type { Pause } from '../task-context';
import { MOST_CORRELATED, type Correlation, type Correlations } from './exploration';

/** The search takes at most about this many products of two cells, unless that leaves fewer columns than are drawn. */
const EFFORT = 3e8;
const MOST = { searched: 300, drawn: MOST_CORRELATED, strongest: 20 };

export const searchableColumns = (rows: number) =>
  Math.max(MOST.drawn, Math.min(MOST.searched, Math.floor(Math.sqrt((2 * EFFORT) / rows))));

/** Pearson's r on the rows that have both cells: R's `cor(use = "pairwise.complete.obs")`. Undefined where either is constant. */
function correlation(a: NumericColumn, b: NumericColumn, rows: Int32Array): Correlation | undefined {
  const [xs, ys] = [a.values, b.values];
  const first = rows.find((row) => !Number.isNaN(xs[row] - ys[row]));
  if (first === undefined) return undefined;
  // Measured from one of the rows, a large offset costs no digits, and a constant is exactly zero.
  const [x0, y0] = [xs[first], ys[first]];
  let n = 0;
  let sx = 0;
  let sy = 0;
  let sxx = 0;
  let syy = 0;
  let sxy = 0;
  for (let i = 0; i < rows.length; i++) {
    const x = xs[rows[i]] - x0;
    const y = ys[rows[i]] - y0;
    if (x !== x || y !== y) continue;
    n++;
    sx += x;
    sy += y;
    sxx += x * x;
    syy += y * y;
    sxy += x * y;
  }
  const r = (sxy - (sx * sy) / n) / Math.sqrt(sxx - (sx * sx) / n) / Math.sqrt(syy - (sy * sy) / n);
  return Number.isFinite(r) ? { x: a.name, y: b.name, r: Math.max(-1, Math.min(1, r)), rows: n } : undefined;
}

/** Two or three rows correlate by chance, so a pair is ranked by the near end of its 95% interval, on Fisher's scale. */
const strength = ({ r, rows }: Correlation) =>
  rows < 4 ? -100 : Math.atanh(Math.min(Math.abs(r), 1 - 1e-9)) - 1.96 / Math.sqrt(rows - 3);

/** `columns` are those to search, of so many `numbers`. Where they are too many to draw, the strongest pairs' are drawn. */
export async function correlationsOf(
  columns: NumericColumn[],
  numbers: number,
  rows: Int32Array,
  pause: Pause,
): Promise<Correlations> {
  const all: Correlation[] = [];
  for (const [j, later] of columns.entries()) {
    for (const earlier of columns.slice(0, j)) {
      const pair = correlation(earlier, later, rows);
      if (pair) all.push(pair);
      await pause((j / columns.length) ** 2);
    }
  }
  const ranked = all.toSorted((a, b) => strength(b) - strength(a));
  const drawn = new Set([...new Set(ranked.flatMap(({ x, y }) => [x, y]))].slice(0, MOST.drawn));
  return {
    numbers,
    searched: columns.length,
    columns: columns.map(({ name }) => name).filter((name) => drawn.has(name)),
    pairs: all.filter(({ x, y }) => drawn.has(x) && drawn.has(y)),
    strongest: ranked.slice(0, MOST.strongest).sort((a, b) => Math.abs(b.r) - Math.abs(a.r)),
  };
}
