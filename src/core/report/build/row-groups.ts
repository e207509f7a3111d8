import { roundCuts } from '../../math/cuts';
import { filledCells } from '../../math/quantiles';
import { bucketed, sum } from '../../math/vector';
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
  const cuts = [-Infinity, ...roundCuts(sorted, RANGES), Infinity];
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
