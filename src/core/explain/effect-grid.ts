// Where a column's effect is measured: some of its values, and steps between those that are neighbours.
import { argMax, bucketed, range, spaced, sum } from '../math/vector';
import type { Effect, EffectPoint } from '../report/effects';
import { isMissing, type Column, type NumericColumn } from '../table/column';
import { levelDistances } from './level-distances';
import { extent } from './number-scale';

export interface EffectGrid extends Pick<Effect, 'density' | 'omitted'> {
  /** `cell` is the number, or the category's code. */
  points: (Omit<EffectPoint, 'effects'> & { cell: number })[];
  /** Between points, by position, with the rows near them. Each step but the first starts where an earlier one has been. */
  steps: { from: number; to: number; rows: Int32Array }[];
}

const INTERVALS = 20;
const DENSITY_BINS = 40;
/** A number with no more values than this has a point for each, as a category has for its commonest levels. */
const MOST_POINTS = 12;
/** An empty stretch is this share of the range, or more among so few rows that chance leaves such gaps. */
const GAP = 0.15;
/** A step of few rows is noisy, and its noise is carried into every later point. */
const STEP_ROWS = { usual: 60, fewest: 25 };

/** A value or a stretch with fewer rows is not drawn. */
const fewestRows = (rows: number) => Math.min(5, Math.ceil(rows / 30));

/** Runs of the ascending rows with no wide gap in them, less those that are only a stray cell or two. */
function stretchesOf(values: Float64Array, sorted: Int32Array): Int32Array[] {
  const width = (values[sorted.at(-1)!] - values[sorted[0]]) * Math.max(GAP, Math.min(0.5, 6 / sorted.length));
  const starts = range(sorted.length).filter((i) => i === 0 || values[sorted[i]] - values[sorted[i - 1]] > width);
  const all = starts.map((start, i) => sorted.subarray(start, starts[i + 1]));
  const kept = all.filter(({ length }) => length >= Math.max(2, fewestRows(sorted.length)));
  if (kept.length === all.length || kept.length === 0) return all;
  return stretchesOf(values, Int32Array.from(kept.flatMap((rows) => [...rows])));
}

/** Values of a stretch, about `share` rows apart and closer in a thin tail. A crowded value takes only one turn. */
function knotsOf(cells: number[], share: number, widest: number): number[] {
  const knots = [cells[0]];
  for (let i = 1, passed = 0; i < cells.length; i++) {
    if (cells[i] === knots.at(-1)) continue;
    const isDue = ++passed >= share && cells.length - i > share / 2;
    if (!isDue && cells[i] - knots.at(-1)! < widest) continue;
    knots.push(cells[i]);
    passed = 0;
  }
  return knots.at(-1) === cells.at(-1) ? knots : [...knots, cells.at(-1)!];
}

function curveGrid({ values }: NumericColumn, filled: Int32Array): EffectGrid {
  const { min, max } = extent(Float64Array.from(filled, (row) => values[row]));
  const near = filled.filter((row) => values[row] >= min && values[row] <= max).sort((a, b) => values[a] - values[b]);
  const stretches = stretchesOf(values, near).map((rows) => [...rows]);
  const sorted = Int32Array.from(stretches.flat());
  const cells = Array.from(sorted, (row) => values[row]);
  const [low, width] = [cells[0], cells.at(-1)! - cells[0]];
  const share = Math.max(sorted.length / INTERVALS, Math.min(STEP_ROWS.usual, sorted.length / 8));
  const points = stretches.flatMap((rows, stretch) => {
    const own = rows.map((row) => values[row]);
    return knotsOf(own, share, (2 * width) / INTERVALS).map((cell) => ({ cell, value: cell, rows: 0, stretch }));
  });

  const density = new Array<number>(DENSITY_BINS).fill(0);
  let nearest = 0;
  for (const cell of cells) {
    while (nearest + 1 < points.length && points[nearest + 1].cell - cell < cell - points[nearest].cell) nearest++;
    points[nearest].rows++;
    density[Math.min(DENSITY_BINS - 1, Math.floor((DENSITY_BINS * (cell - low)) / (width || 1)))]++;
  }
  const steps = points.slice(1).map(({ cell, stretch }, from) => {
    const [first, end] = [cells.indexOf(points[from].cell), cells.lastIndexOf(cell) + 1];
    // No row lies within a gap, so the rows on both sides of it cross it.
    const fewest = stretch === points[from].stretch ? STEP_ROWS.fewest : 2 * share;
    const reach = Math.max(0, Math.ceil((Math.min(fewest, sorted.length / 5) - (end - first)) / 2));
    return { from, to: from + 1, rows: sorted.subarray(Math.max(0, first - reach), end + reach) };
  });
  return { points, steps, density, omitted: filled.length - sorted.length };
}

/** The pairs of a minimum spanning tree, by Prim's method. */
function nearestPairs(distances: number[][]): number[][] {
  const [reached, pairs] = [[0], [] as number[][]];
  while (reached.length < distances.length) {
    const left = range(distances.length).filter((to) => !reached.includes(to));
    const candidates = reached.flatMap((from) => left.map((to) => [from, to]));
    pairs.push(candidates[argMax(candidates.map(([from, to]) => -distances[from][to]))]);
    reached.push(pairs.at(-1)![1]);
  }
  return pairs;
}

interface Level extends Pick<EffectGrid['points'][number], 'cell' | 'value'> {
  members: Int32Array;
}

/** A step between two levels moves the rows of both. `pairsOf` says which levels are neighbours. */
function levelGrid(all: Level[], pairsOf: (members: Int32Array[]) => number[][]): EffectGrid {
  const total = sum(all.map(({ members }) => members.length));
  const commonest = all
    .filter(({ members }) => members.length > 0)
    .sort((a, b) => b.members.length - a.members.length)
    .filter(
      ({ members: { length } }, rank, [first]) =>
        rank < 2 || length >= Math.min(fewestRows(total), first.members.length / 10),
    )
    .slice(0, MOST_POINTS);
  const levels = all.filter((level) => commonest.includes(level) || (level.value === null && level.members.length > 0));
  const points = levels.map(({ cell, value, members }) => ({ cell, value, rows: members.length }));
  const steps = pairsOf(levels.map(({ members }) => members)).map(([from, to]) => ({
    from,
    to,
    rows: Int32Array.from([...levels[from].members, ...levels[to].members]),
  }));
  return { points, steps, omitted: total - sum(points.map(({ rows }) => rows)) };
}

function numberGrid(column: NumericColumn, rows: Int32Array): EffectGrid {
  const { values } = column;
  const filled = rows.filter((row) => !isMissing(column, row));
  const distinct = [...new Set(Array.from(filled, (row) => values[row]))];
  const levelOf = (cell: number) => ({ cell, value: cell, members: filled.filter((row) => values[row] === cell) });
  const grid =
    distinct.length > MOST_POINTS
      ? curveGrid(column, filled)
      : levelGrid(distinct.sort((a, b) => a - b).map(levelOf), (levels) => levels.slice(1).map((_, i) => [i, i + 1]));
  const lacking = rows.filter((row) => isMissing(column, row));
  if (lacking.length === 0) return grid;

  // A missing cell is next to no number. Its rows come from the median, which is what most models fill it with.
  let below = 0;
  const from = grid.points.findIndex((point) => (below += point.rows) >= (filled.length - grid.omitted) / 2);
  if (from >= 0) grid.steps.push({ from, to: grid.points.length, rows: lacking });
  grid.points.push({ cell: NaN, value: null, rows: lacking.length });
  return grid;
}

/** `others` tell which levels of a category have alike rows. */
export function effectGrid(column: Column, rows: Int32Array, others: Column[]): EffectGrid {
  if (column.type === 'numeric') return numberGrid(column, rows);
  const byCode = bucketed(rows, column.codes, column.levels.length);
  const levels = [
    ...byCode.map((members, cell) => ({ cell, value: column.levels[cell], members })),
    { cell: -1, value: null, members: rows.filter((row) => isMissing(column, row)) },
  ];
  const distances = (members: Int32Array[]) =>
    levelDistances(
      members.map((own) => spaced(own, 300)),
      others,
    );
  return levelGrid(levels, (members) => (members.length === 2 ? [[0, 1]] : nearestPairs(distances(members))));
}
