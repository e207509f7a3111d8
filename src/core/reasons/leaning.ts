import { filledCells } from '../math/quantiles';
import { mean, range } from '../math/vector';
import type { Leaning } from '../predict/reason-basis';
import { MOST_LEVELS } from '../prepare/coding';
import { classCounts, type ClassColumn } from '../prepare/row-sets';
import { codeCounts, type CategoricalColumn, type CellValue, type Column, type NumericColumn } from '../table/column';

/** A level with fewer rows points no way. Its shares would also tell those rows' classes. */
const FEWEST_ROWS = 5;

const rounded = (value: number) => (Number.isFinite(value) ? Number(value.toPrecision(6)) : 0);

/** The least-squares line of each class's indicator on the number. */
function ofNumber({ y, classes }: ClassColumn, { values }: NumericColumn, rows: Int32Array): Leaning {
  const centre = mean(filledCells(values, rows));
  const totals = classes.map(() => 0);
  let squares = 0;
  for (const row of rows) {
    const gap = values[row] - centre || 0;
    totals[y[row]] += gap;
    squares += gap * gap;
  }
  return { mean: Number.isFinite(centre) ? centre : 0, slopes: totals.map((total) => rounded(total / squares)) };
}

function ofCategory(truth: ClassColumn, column: CategoricalColumn, rows: Int32Array): Leaning {
  const { levels, codes } = column;
  const overall = classCounts(truth, rows);
  const sizes = codeCounts(column, rows);
  const counts = new Int32Array(sizes.length * overall.length);
  for (const row of rows) counts[(codes[row] + 1) * overall.length + truth.y[row]]++;
  const common = range(sizes.length)
    .filter((slot) => sizes[slot] >= FEWEST_ROWS)
    .sort((a, b) => sizes[b] - sizes[a])
    .slice(0, MOST_LEVELS);
  return {
    levels: common.map((slot) => levels[slot - 1] ?? null),
    shifts: common.map((slot) =>
      overall.map((all, k) => rounded(counts[slot * overall.length + k] / sizes[slot] - all / rows.length)),
    ),
  };
}

export function learnLeaning(truth: ClassColumn, column: Column, rows: Int32Array): Leaning {
  return column.type === 'numeric' ? ofNumber(truth, column, rows) : ofCategory(truth, column, rows);
}

/** How far this value alone moves the share of class `k`. */
export function leanOf(leaning: Leaning, value: CellValue, k: number): number {
  if ('mean' in leaning) return typeof value === 'number' ? leaning.slopes[k] * (value - leaning.mean) : 0;
  return leaning.shifts[leaning.levels.indexOf(value as string | null)]?.[k] ?? 0;
}
