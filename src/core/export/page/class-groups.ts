// A column's rows in the few groups that show best how the classes' shares move with it.
import { roundCuts, shorterCut } from '../../math/cuts';
import { filledCells } from '../../math/quantiles';
import { range, sum } from '../../math/vector';
import type { Plan } from '../../plan/plan';
import type { CategoricalColumn, CellValue, Column, NumericColumn } from '../../table/column';
import { brief } from '../../text/format';
import { counted, countText, shortened } from '../../text/wording';

export interface ClassGroup {
  /** Follows "where x is". */
  label: string;
  /** The `rest` of a category's levels are never named in a sentence. */
  kind: 'range' | 'level' | 'missing' | 'rest';
  classCounts: number[];
  holds(value: CellValue): boolean;
}

type Rows = Pick<Plan, 'rows' | 'y' | 'classes'>;

const FINE_BANDS = 12;
const MOST_BANDS = 4;
/** χ² at p = 0.01, for two classes. */
const CLEAR_STEP = 6.63;
const MOST_LEVELS_SHOWN = 5;

export const groupRows = ({ classCounts }: Pick<ClassGroup, 'classCounts'>) => sum(classCounts);
export const shareOf = (group: Pick<ClassGroup, 'classCounts'>, k: number) => group.classCounts[k] / groupRows(group);

/** A share of fewer rows is too unsteady to show. */
const fewestRows = ({ rows }: Rows) => Math.min(30, Math.max(5, rows.length / 40));
const added = (a: number[], b: number[]) => a.map((rows, k) => rows + b[k]);

/** [slot][class] */
function tally({ rows, y, classes }: Rows, slots: number, slotOf: (row: number) => number): number[][] {
  const counts = range(slots).map(() => classes.map(() => 0));
  for (let i = 0; i < rows.length; i++) counts[slotOf(rows[i])][y[rows[i]]]++;
  return counts;
}

const missingGroup = (classCounts: number[]): ClassGroup => ({
  label: 'missing',
  kind: 'missing',
  classCounts,
  holds: (value) => value === null,
});

/** The cells above `low`, up to and including `high`. */
interface Band {
  low: number;
  high: number;
  classCounts: number[];
}

/** Pearson's χ² of two bands against the classes. */
function chiSquared(a: Band, b: Band): number {
  const both = { classCounts: added(a.classCounts, b.classCounts) };
  const terms = both.classCounts.map((rows, k) => rows && (shareOf(a, k) - shareOf(b, k)) ** 2 / shareOf(both, k));
  return (sum(terms) * groupRows(a) * groupRows(b)) / groupRows(both);
}

/** Kerber's ChiMerge: the most alike neighbours merge until the bands are few, large enough, and clearly unlike. */
function merged(bands: Band[], fewest: number): Band[] {
  const pairs = bands.slice(1).map((b, i) => ({ i, a: bands[i], b, gap: chiSquared(bands[i], b) }));
  const small = pairs.filter(({ a, b }) => Math.min(groupRows(a), groupRows(b)) < fewest);
  const alike = pairs.filter(({ gap }) => bands.length > MOST_BANDS || (bands.length > 2 && gap < CLEAR_STEP));
  const [due] = (small.length > 0 ? small : alike).sort((one, other) => one.gap - other.gap);
  if (!due) return bands;
  const { i, a, b } = due;
  const joined = { low: a.low, high: b.high, classCounts: added(a.classCounts, b.classCounts) };
  return merged(bands.toSpliced(i, 2, joined), fewest);
}

const numberText = (value: number) =>
  Number.isInteger(value) && Math.abs(value) >= 1e4 ? countText(value) : brief(value, 15);

/** `distinct` holds the column's values, ascending. */
function bandLabel({ low, high }: Band, distinct: Float64Array, isWhole: boolean): string {
  const own = distinct.filter((value) => value > low && value <= high);
  if (own.length === 1) return Number.isInteger(own[0]) ? numberText(own[0]) : brief(own[0], 7);
  const [from, to] = [numberText(isWhole ? Math.floor(low) + 1 : low), numberText(isWhole ? Math.floor(high) : high)];
  if (low === -Infinity) return `up to ${to}`;
  if (high === Infinity) return isWhole ? `${from} or more` : `over ${from}`;
  return isWhole ? `${from} to ${to}` : `over ${from}, up to ${to}`;
}

function bandGroups({ values }: NumericColumn, sample: Rows): ClassGroup[] {
  const sorted = filledCells(values, sample.rows).sort();
  const distinct = sorted.filter((value, i) => value !== sorted[i - 1]);
  const cuts =
    distinct.length <= FINE_BANDS
      ? distinct.slice(0, -1).map((cut) => shorterCut(cut, distinct))
      : roundCuts(sorted, FINE_BANDS);
  const edges = [-Infinity, ...cuts, Infinity];
  const slotOf = (row: number) => (Number.isNaN(values[row]) ? 0 : edges.findIndex((edge) => values[row] <= edge));
  const [missing, ...counts] = tally(sample, edges.length, slotOf);
  const fine = counts.map((classCounts, i) => ({ low: edges[i], high: edges[i + 1], classCounts }));
  const isWhole = distinct.every(Number.isInteger);
  const bands = merged(fine.filter(groupRows), fewestRows(sample)).map((band): ClassGroup => ({
    label: bandLabel(band, distinct, isWhole),
    kind: 'range',
    classCounts: band.classCounts,
    holds: (value) => typeof value === 'number' && value > band.low && value <= band.high,
  }));
  return [...bands, missingGroup(missing)].filter((group) => groupRows(group) >= fewestRows(sample));
}

/** Of many levels, those that stand out most from the whole table, and at least one on each side of it. They come in falling order of class `k`. */
function levelGroups({ levels, codes }: CategoricalColumn, sample: Rows, k: number): ClassGroup[] {
  const [missing, ...counts] = tally(sample, levels.length + 1, (row) => codes[row] + 1);
  const all = counts
    .map((classCounts, level): ClassGroup => ({
      label: shortened(levels[level]),
      kind: 'level',
      classCounts,
      holds: (value) => value === levels[level],
    }))
    .concat(missingGroup(missing))
    .filter(groupRows);
  const total = (groups: ClassGroup[]) => groups.map(({ classCounts }) => classCounts).reduce(added);
  const whole = { classCounts: total(all) };
  const excess = (one: ClassGroup) =>
    groupRows(one) * sum(one.classCounts.map((_, c) => (shareOf(one, c) - shareOf(whole, c)) ** 2));
  const large = all.filter((one) => groupRows(one) >= fewestRows(sample)).sort((a, b) => excess(b) - excess(a));
  const shown = large.length > MOST_LEVELS_SHOWN ? large.slice(0, MOST_LEVELS_SHOWN - 1) : large;
  const isAbove = (one: ClassGroup) => shareOf(one, k) > shareOf(whole, k);
  const opposite = large.find((one) => isAbove(one) !== isAbove(large[0]));
  if (opposite && !shown.includes(opposite)) shown[shown.length - 1] = opposite;
  const others = all.filter((one) => !shown.includes(one));
  shown.sort((a, b) => shareOf(b, k) - shareOf(a, k));
  if (shown.length === MOST_LEVELS_SHOWN || sum(others.map(groupRows)) < fewestRows(sample)) return shown;
  return [
    ...shown,
    { label: counted(others.length, 'other'), kind: 'rest', classCounts: total(others), holds: () => false },
  ];
}

/** Groups of too few rows are left out. */
export function classGroups(column: Column, plan: Rows & Pick<Plan, 'positive'>): ClassGroup[] {
  return column.type === 'numeric' ? bandGroups(column, plan) : levelGroups(column, plan, plan.positive ?? 0);
}
