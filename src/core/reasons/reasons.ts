// A row's strongest reasons, and their words.
import { argMax, range } from '../math/vector';
import type { GroupMember } from '../predict/reason-basis';
import { isUnseen, keyedTo } from '../prepare/coding';
import { cellValue, type CellValue, type Column } from '../table/column';
import type { Checkpoint } from '../task-context';
import { counted, shortened } from '../text/wording';
import { explainer, type Breakdown, type ExplainedModel } from './explainer';
import { leanOf } from './leaning';

export interface Reason {
  /** The column that names it, and that column's value in the row. */
  column: string;
  value: CellValue;
  /** True for a level that no training row had. */
  unseen: boolean;
  /** The other columns that it counts. */
  related: string[];
  contribution: number;
}

/** A contribution this small is rounding, and no reason. */
const NEGLIGIBLE = 1e-12;

/** Every reason's columns: the model's groups, and then each other source column by itself. */
export function reasonGroups({ reasons }: Pick<ExplainedModel, 'reasons'>, columns: number): GroupMember[][] {
  const groups = reasons?.groups ?? [];
  const grouped = new Set(groups.flat().map(({ feature }) => feature));
  return [...groups, ...range(columns).flatMap((feature) => (grouped.has(feature) ? [] : [[{ feature }]]))];
}

/**
 * The member that names a group's reason: one whose value by itself points the way of the total, if any does. Of
 * those it is the one that adds most to the total or, if none adds to it, the one that points most that way.
 */
function leadOf(group: GroupMember[], total: number, breakdown: Breakdown, features: Column[], row: number): number {
  if (group.length === 1) return group[0].feature;
  const members = group.flatMap(({ feature, leaning }) => {
    if (!leaning) return [];
    const lean = Math.sign(total) * leanOf(leaning, cellValue(features[feature], row), breakdown.towards);
    return { feature, lean, part: Math.sign(total) * breakdown.contributions[feature] };
  });
  const agreeing = members.filter(({ lean }) => lean > 0);
  const adding = agreeing.filter(({ part }) => part > 0);
  if (adding.length > 0) return adding[argMax(adding.map(({ part }) => part))].feature;
  const used = members.filter(({ part }) => part !== 0);
  const candidates = [agreeing, used, members].find(({ length }) => length > 0)!;
  return candidates[argMax(candidates.map(({ lean }) => lean))].feature;
}

/** Finds a row's `count` strongest reasons in its breakdown, the strongest first. */
export function reasonFinder(
  model: ExplainedModel,
  features: Column[],
): (breakdown: Breakdown, row: number, count: number) => Reason[] {
  const groups = reasonGroups(model, features.length);
  const known = new Map(
    (model.expansion?.variables.map(({ coding }) => coding) ?? model.codings).map((c) => [c.name, c]),
  );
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
      const lead = leadOf(groups[g], totals[g], breakdown, features, row);
      return {
        column: features[lead].name,
        value: cellValue(features[lead], row),
        unseen: unseenTests[lead]?.(row) ?? false,
        related: groups[g].filter(({ feature }) => feature !== lead).map(({ feature }) => features[feature].name),
        contribution: totals[g],
      };
    });
  };
}

/** "tenure = 2" */
export function reasonCell({ column, value, unseen }: Reason): string {
  const text = typeof value === 'number' ? numberText(value) : shortened(value ?? '(missing)');
  return `${shortened(column)} = ${text}${unseen ? ' (unseen)' : ''}`;
}

/** As the file has it, unless a formula has left it with many digits. */
function numberText(value: number): string {
  const text = String(value);
  return text.length > 12 && !Number.isInteger(value) ? String(Number(value.toPrecision(6))) : text;
}

/** "tenure = 2, with TotalCharges (+)" */
export function reasonText(reason: Reason): string {
  const { related, contribution } = reason;
  const others = related.length > 1 ? counted(related.length, 'related column') : shortened(related[0] ?? '');
  return `${reasonCell(reason)}${related.length > 0 ? `, with ${others}` : ''} (${contribution > 0 ? '+' : '-'})`;
}

/** Enough rows to share the cost of walking a forest, and few enough contributions to take little memory. */
const BLOCK = { rows: 16_384, cells: 2_000_000 };

/**
 * The texts of each row's `count` strongest reasons, or of as many as it has. Rows are worked out a block at a time,
 * so ask for them in the order of `rows`, by their place there. Throws a Fault at once if the model gives no reasons.
 */
export function reasonTexts(
  model: ExplainedModel,
  { features, rows }: { features: Column[]; rows: Int32Array },
  count: number,
  checkpoint: Checkpoint,
  towards?: number,
): (place: number) => string[] {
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
    return find(block.breakdowns[place - first], rows[place], count).map(reasonText);
  };
}
