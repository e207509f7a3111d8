import { filledCells } from '../math/quantiles';
import { sum } from '../math/vector';
import type { Column } from '../table/column';

/** Kolmogorov and Smirnov's distance between two ascending samples. */
function numberDistance(a: Float64Array, b: Float64Array): number {
  let largest = 0;
  for (let i = 0, j = 0; i < a.length && j < b.length;) {
    const value = Math.min(a[i], b[j]);
    while (a[i] === value) i++;
    while (b[j] === value) j++;
    largest = Math.max(largest, Math.abs(i / a.length - j / b.length));
  }
  return largest;
}

function sharesOf(codes: Int32Array, rows: Int32Array): Map<number, number> {
  const shares = new Map<number, number>();
  for (const row of rows) shares.set(codes[row], (shares.get(codes[row]) ?? 0) + 1 / rows.length);
  return shares;
}

/** The total variation distance between two sets of shares. */
function shareDistance(a: Map<number, number>, b: Map<number, number>): number {
  return sum([...a].map(([code, share]) => Math.max(0, share - (b.get(code) ?? 0))));
}

/** How unlike each two sets of rows are, summed over the columns, as Apley and Zhu (2020) measure it. */
export function levelDistances(sets: Int32Array[], columns: Column[]): number[][] {
  const between = <T>(samples: T[], distance: (a: T, b: T) => number) =>
    samples.map((a) => samples.map((b) => distance(a, b)));
  const byColumn = columns.map((column) =>
    column.type === 'numeric'
      ? between(
          sets.map((rows) => filledCells(column.values, rows).sort()),
          numberDistance,
        )
      : between(
          sets.map((rows) => sharesOf(column.codes, rows)),
          shareDistance,
        ),
  );
  return sets.map((_, a) => sets.map((_, b) => sum(byColumn.map((distances) => distances[a][b]))));
}
