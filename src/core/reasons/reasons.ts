// A row's strongest reasons.
import { argMax, range } from '../math/vector';
import { variableCodings } from '../predict/fitted-model';
import type { GroupMember } from '../predict/reason-basis';
import { isUnseen, keyedTo } from '../prepare/coding';
import { cellValue, type Column } from '../table/column';
import type { Checkpoint } from '../task-context';
import { explainer, type Breakdown, type ExplainedModel } from './explainer';
import { leanOf } from './leaning';
import type { Reason } from './reason';

/** A contribution this small is rounding, and no reason. */
const NEGLIGIBLE = 1e-12;

/** Every reason's columns: the model's groups, and then each other source column by itself. */
function reasonGroups({ reasons }: Pick<ExplainedModel, 'reasons'>, columns: number): GroupMember[][] {
  const groups = reasons?.groups ?? [];
  const grouped = new Set(groups.flat().map(({ feature }) => feature));
  return [...groups, ...range(columns).flatMap((feature) => (grouped.has(feature) ? [] : [[{ feature }]]))];
}

/**
 * The member that names a group's reason: the one whose value by itself points most the way of the total, preferring
 * those that add to it. How much each adds is left out of it, since a model can move that among them. Where several make
 * the total and none points its way, any one's value would mislead, and the reason is `joint`.
 */
function leadOf(group: GroupMember[], total: number, breakdown: Breakdown, features: Column[], row: number) {
  if (group.length === 1) return { lead: group[0].feature, joint: false };
  const members = group.flatMap(({ feature, leaning }) => {
    if (!leaning) return [];
    const lean = Math.sign(total) * leanOf(leaning, cellValue(features[feature], row), breakdown.towards);
    return { feature, lean, part: Math.sign(total) * breakdown.contributions[feature] };
  });
  const agreeing = members.filter(({ lean }) => lean > 0);
  const adding = agreeing.filter(({ part }) => part > 0);
  const used = members.filter(({ part }) => part !== 0);
  const candidates = [adding, agreeing, used, members].find(({ length }) => length > 0)!;
  const lead = candidates[argMax(candidates.map(({ lean }) => lean))].feature;
  return { lead, joint: agreeing.length === 0 && candidates.length > 1 };
}

/** Finds a row's `count` strongest reasons in its breakdown, the strongest first. */
export function reasonFinder(
  model: ExplainedModel,
  features: Column[],
): (breakdown: Breakdown, row: number, count: number) => Reason[] {
  const groups = reasonGroups(model, features.length);
  const known = new Map(variableCodings(model).map((coding) => [coding.name, coding]));
  const unseenTests = features.map((column) => {
    const coding = known.get(column.name);
    if (column.type !== 'categorical' || coding?.type !== 'categorical') return undefined;
    const keyed = keyedTo(coding, column.levels);
    return (row: number) => column.codes[row] >= 0 && isUnseen(keyed, column.codes[row]);
  });
  const totals = new Float64Array(groups.length);

  return (breakdown, row, count) => {
    const strongest: number[] = [];
    groups.forEach((group, g) => {
      totals[g] = 0;
      for (const { feature } of group) totals[g] += breakdown.contributions[feature];
      const size = Math.abs(totals[g]);
      let place = strongest.length;
      while (place > 0 && size > Math.abs(totals[strongest[place - 1]])) place--;
      if (place < count && size > NEGLIGIBLE) strongest.splice(place, 0, g);
      if (strongest.length > count) strongest.pop();
    });
    return strongest.map((g) => {
      const { lead, joint } = leadOf(groups[g], totals[g], breakdown, features, row);
      return {
        column: features[lead].name,
        value: cellValue(features[lead], row),
        unseen: unseenTests[lead]?.(row) ?? false,
        related: groups[g].filter(({ feature }) => feature !== lead).map(({ feature }) => features[feature].name),
        joint,
        contribution: totals[g],
      };
    });
  };
}

/** Enough rows to share the cost of walking a forest, and few enough contributions to take little memory. */
const BLOCK = { rows: 16_384, cells: 2_000_000 };

/**
 * Each row's `count` strongest reasons, or as many as it has. Rows are worked out a block at a time,
 * so ask for them in the order of `rows`, by their place there. Throws a Fault at once if the model gives no reasons.
 */
export function strongestReasons(
  model: ExplainedModel,
  { features, rows }: { features: Column[]; rows: Int32Array },
  count: number,
  checkpoint: Checkpoint,
  towards?: number,
): (place: number) => Reason[] {
  const explain = explainer(model, features);
  const find = reasonFinder(model, features);
  const size = Math.min(BLOCK.rows, Math.ceil(BLOCK.cells / (model.codings.length * model.present.length)));
  let block = { first: -1, breakdowns: [] as Breakdown[] };
  return (place) => {
    const first = place - (place % size);
    if (first !== block.first) {
      block = {
        first,
        breakdowns: explain(rows.subarray(first, first + size), () => checkpoint(first / rows.length), towards),
      };
    }
    return find(block.breakdowns[place - first], rows[place], count);
  };
}
