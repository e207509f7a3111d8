import { sortValues } from '../math/sort-values';
import { bucketed, mean, sum, variance } from '../math/vector';
import type { Checkpoint } from '../task-context';
import type { Truth } from './metrics';
import { countBelow } from './steps';

/**
 * DeLong's components, [class][row of that class]: with two classes, the share of the other class that a row is
 * rightly ranked against. With more, its part in Hand and Till's mean over the pairs that hold its class.
 */
export interface Placements {
  values: Float64Array[];
  /** Each of those rows' group, where rows come in groups. */
  groups?: Int32Array[];
}

/** The ranks for class k of some rows, ascending. */
function sortedRanks(ranks: Float64Array, classes: number, rows: Int32Array, k: number): Float64Array {
  const own = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) own[i] = ranks[rows[i] * classes + k];
  return sortValues(own);
}

export function placementsOf(
  { y, classes: { length: classes }, positive }: Truth,
  ranks: Float64Array,
  rows: Int32Array,
  group: Int32Array | undefined,
  checkpoint: Checkpoint,
): Placements {
  const members = bucketed(rows, y, classes).filter(({ length }) => length > 0);
  const values = members.map(({ length }) => new Float64Array(length));
  const pairs = positive === null ? members.length * (members.length - 1) : 1;
  members.forEach((own, a) => {
    const k = y[own[0]];
    if (positive !== null && k !== positive) return;
    const sorted = members.map((some) => sortedRanks(ranks, classes, some, k));
    const shareBelow = (b: number, row: number) => {
      const score = ranks[row * classes + k];
      return (countBelow(sorted[b], score) + countBelow(sorted[b], score, true)) / 2 / sorted[b].length;
    };
    members.forEach((others, b) => {
      if (b === a) return;
      checkpoint(1);
      own.forEach((row, i) => (values[a][i] += shareBelow(b, row) / pairs));
      others.forEach((row, i) => (values[b][i] += (1 - shareBelow(a, row)) / pairs));
    });
  });
  return { values, groups: group && members.map((own) => own.map((row) => group[row])) };
}

/** DeLong's standard error. Where rows come in groups, each group's deviations are summed first, as Obuchowski does. */
export function delongError({ values, groups }: Placements): number {
  if (!groups) return Math.sqrt(sum(values.map((own) => variance(own) / own.length)));
  const totals = new Map<number, number>();
  values.forEach((own, k) => {
    const centre = mean(own);
    groups[k].forEach((group, i) => totals.set(group, (totals.get(group) ?? 0) + (own[i] - centre) / own.length));
  });
  return Math.sqrt(totals.size * variance([...totals.values()]));
}
