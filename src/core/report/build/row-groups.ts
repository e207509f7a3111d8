import { filledCells } from '../../math/quantiles';
import { bucketed, quantile, sum } from '../../math/vector';
import { addedLevel } from '../../prepare/coding';
import { isMissing, type CategoricalColumn, type Column, type NumericColumn } from '../../table/column';
import { brief } from '../../text/format';
import type { GroupReport } from '../groups';

interface ByGroup extends Pick<GroupReport, 'group' | 'kind'> {
  members: Int32Array;
}

const MOST_GROUPS = 12;
const RANGES = 4;

/** The commonest levels in their own order, and the rest as one. */
function levelGroups({ levels, codes }: CategoricalColumn, rows: Int32Array): ByGroup[] {
  const all = bucketed(rows, codes, levels.length)
    .map((members, level): ByGroup => ({ group: levels[level], kind: 'value', members }))
    .filter(({ members }) => members.length > 0);
  if (all.length <= MOST_GROUPS) return all;
  const common = all.toSorted((a, b) => b.members.length - a.members.length).slice(0, MOST_GROUPS - 1);
  const kept = new Set(common.map(({ members }) => codes[members[0]]));
  const members = rows.filter((row) => codes[row] >= 0 && !kept.has(codes[row]));
  return [...all.filter((one) => common.includes(one)), { group: addedLevel('other', levels), kind: 'other', members }];
}

/** A number of fewer digits that parts the `sorted` values as `cut` does, where `cut` has many, as a logarithm has. */
export function shorterCut(cut: number, sorted: Float64Array): number {
  const next = sorted.find((value) => value > cut);
  if (next === undefined || Number.isInteger(cut) || Number(cut.toPrecision(6)) === cut) return cut;
  const rounded = [2, 3, 4, 6, 9, 12].map((digits) => Number(((cut + next) / 2).toPrecision(digits)));
  return rounded.find((one) => one >= cut && one < next) ?? cut;
}

/** Round numbers that part the values into `ranges` of like size. A value that many rows share is a cut, and the other rows share the rest. */
export function roundCuts(sorted: Float64Array, ranges = RANGES): number[] {
  const cuts: number[] = [];
  for (let rest = sorted; cuts.length < ranges - 1;) {
    const share = 1 / (ranges - cuts.length);
    const exact = rest[Math.ceil(share * rest.length) - 1];
    const [low, high] = [quantile(rest, share - 0.02), quantile(rest, share + 0.02)];
    const rounded = [1, 2, 3, 4, 6, 9, 12].map((digits) => Number(exact.toPrecision(digits)));
    const cut = rounded.find((one) => one >= low && one <= high) ?? exact;
    // Where the greatest value is the crowded one, the cut goes just below it.
    const isTop = cut >= rest.at(-1)!;
    const below = isTop ? rest.findLast((value) => value < rest.at(-1)!) : cut;
    if (below !== undefined) cuts.push(shorterCut(below, sorted));
    if (isTop) break;
    rest = rest.subarray(rest.findIndex((value) => value > cut));
  }
  return cuts;
}

function numberGroups({ values }: NumericColumn, rows: Int32Array): ByGroup[] {
  const sorted = filledCells(values, rows).sort();
  const distinct = sorted.filter((value, i) => value !== sorted[i - 1]);
  const where = (holds: (value: number) => boolean) => rows.filter((row) => holds(values[row]));
  const shown = (value: number) => (Number.isInteger(value) ? String(value) : brief(value, 15));
  if (distinct.length <= MOST_GROUPS)
    return Array.from(distinct, (own) => ({
      group: shown(own),
      kind: 'value',
      members: where((value) => value === own),
    }));
  const cuts = [-Infinity, ...roundCuts(sorted), Infinity];
  return cuts.slice(1).map((high, i) => {
    const low = cuts[i];
    const bounds = [low > -Infinity && `over ${shown(low)}`, high < Infinity && `up to ${shown(high)}`];
    const members = where((value) => value > low && value <= high);
    return { group: bounds.filter(Boolean).join(', '), kind: 'range', members };
  });
}

/** The rows in a few groups by their cells in a column. None is empty, and missing cells make the last. */
export function rowGroups(column: Column, rows: Int32Array): ByGroup[] {
  const groups = column.type === 'numeric' ? numberGroups(column, rows) : levelGroups(column, rows);
  if (sum(groups.map(({ members }) => members.length)) === rows.length) return groups;
  const group = addedLevel('missing', column.type === 'numeric' ? [] : column.levels);
  return [...groups, { group, kind: 'missing', members: rows.filter((row) => isMissing(column, row)) }];
}
