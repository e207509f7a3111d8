// The columns that matter, each with its direction. The model picks the columns, but a direction is read from the table's
// own rates: among columns that move together, a coefficient or an effect can point against every row of the table.
import { correlatedSets } from '../../explain/correlated';
import { range, spaced, sum } from '../../math/vector';
import { fisherTest } from '../../metrics/fisher';
import type { Plan } from '../../plan/plan';
import { standInPairs } from '../../reasons/stand-ins';
import { once } from '../../remembered';
import type { Effect } from '../../report/effects';
import type { Driver, FrontPage } from '../../report/front-page';
import { quotedClass } from '../../report/glossary';
import type { Snapshot } from '../../report/questions';
import type { Report } from '../../report/report';
import type { Checkpoint } from '../../task-context';
import { percent } from '../../text/format';
import { isHiddenLabel } from '../../text/hidden-label';
import { shortened } from '../../text/wording';
import { classGroups, shareOf, groupRows, type ClassGroup } from './class-groups';

const MOST_DRIVERS = 4;
/** How many columns are looked at, of those that the model would miss and of those that say most alone. */
const MOST_TRIED = 12;
/** The fall in AUC at which the model would miss a column: if its interval is above 0, and if not. */
const LEAST_FALL = { sure: 0.002, likely: 0.005 };
const LEAST_ALONE = 0.6;
/** The model makes no use of a column that moves less probability than this, on average. */
const LEAST_STRENGTH = 0.002;
/** The groups were picked for their gap, so it must pass a stricter test than usual. */
const GAP_LEVEL = 0.005;
/** An effect runs against the table when it undoes this share of the table's gap. */
const LEAST_REVERSAL = 0.05;
/** A group within this share of the gap from the highest is as good as level with it. */
const NEAR_TIE = 0.1;

/** The groups with the highest and the lowest share of one class: the positive one, or that with the widest gap. */
interface Contrast {
  k: number;
  high: ClassGroup;
  low: ClassGroup;
  p: number;
}

const gapOf = ({ k, high, low }: Omit<Contrast, 'p'>) => shareOf(high, k) - shareOf(low, k);

function contrastOf({ classes, positive }: Plan, groups: ClassGroup[]): Contrast | undefined {
  const filled = groups.filter(({ kind }) => kind === 'range' || kind === 'level');
  const named = groups.filter(({ kind }) => kind !== 'rest');
  const widest = (among: ClassGroup[]) =>
    (positive === null ? range(classes.length) : [positive])
      .map((k) => ({ k, sorted: among.toSorted((a, b) => shareOf(b, k) - shareOf(a, k)) }))
      .map(({ k, sorted }) => ({ k, high: sorted[0], low: sorted.at(-1)! }))
      .reduce((a, b) => (gapOf(b) > gapOf(a) ? b : a));
  if (named.length < 2) return undefined;
  // Missing cells are spoken of only where they are most of the story.
  const best = filled.length > 1 && 2 * gapOf(widest(filled)) > gapOf(widest(named)) ? widest(filled) : widest(named);
  const { k, high, low } = best;
  return { ...best, p: fisherTest(high.classCounts[k], groupRows(high), low.classCounts[k], groupRows(low)) };
}

/** Whether the model, with the other columns held still, gives the `high` group the lower probability. */
function isReversed(contrast: Contrast, effect: Effect | undefined): boolean {
  const meanIn = (group: ClassGroup) => {
    const points = effect?.points.filter(({ value }) => group.holds(value)) ?? [];
    return sum(points.map(({ rows, effects }) => rows * effects[contrast.k])) / sum(points.map(({ rows }) => rows));
  };
  return meanIn(contrast.high) - meanIn(contrast.low) < -LEAST_REVERSAL * gapOf(contrast);
}

/** How class `k`'s share goes along a number's bands, if every step bears that out. */
function trendOf(groups: ClassGroup[], k: number): 'higher' | 'lower' | undefined {
  const shares = groups.filter(({ kind }) => kind === 'range').map((group) => shareOf(group, k));
  const steps = shares.slice(1).map((share, i) => share - shares[i]);
  return steps.every((step) => step >= 0) ? 'higher' : steps.every((step) => step <= 0) ? 'lower' : undefined;
}

function directionText(outcome: string, name: string, groups: ClassGroup[], { k, high, low }: Contrast): string {
  const trend = trendOf(groups, k);
  const bands = groups.filter(({ kind }) => kind === 'range');
  if (trend && bands.length > 2 && bands.includes(high) && bands.includes(low))
    return `${outcome} is likelier where ${name} is ${trend}.`;
  const top = groups.filter((group) => gapOf({ k, high, low: group }) <= NEAR_TIE * gapOf({ k, high, low }));
  const isTold = top.length <= 2 && top.every(({ kind }) => kind !== 'rest');
  const labels = (isTold ? top : [high]).map(({ label }) => label).join(' or ');
  // One of the levels that are not shown may be higher still.
  const isHighest = isTold && groups.length > top.length + 1 && groups.every(({ kind }) => kind !== 'rest');
  return `${outcome} is ${isHighest ? 'likeliest' : 'likelier'} where ${name} is ${labels}.`;
}

function driverOf(
  { data }: Report,
  feature: string,
  groups: ClassGroup[],
  contrast: Contrast,
  reversed: boolean,
): Driver {
  const { k, high, low, p } = contrast;
  const name = shortened(feature);
  const outcome = quotedClass(data, data.classes[k]);
  const digits = shareOf(high, k) < 0.1 || gapOf(contrast) < 0.02 ? 1 : 0;
  const rate = (group: ClassGroup) => percent(shareOf(group, k), digits);
  const reversal = reversed ? ' But among rows that are otherwise alike, the model finds the reverse.' : '';
  const byName = {
    direction: directionText(outcome, name, groups, contrast),
    text: `Its rate is ${rate(high)} for “${high.label}”, against ${rate(low)} for “${low.label}”.${reversal}`,
  };
  const unnamed = {
    direction: `${outcome} is likelier for some values of ${name} than for others.`,
    text: `Its rate runs from ${rate(low)} to ${rate(high)}. Values that may be ids or names are hidden.`,
  };
  const unclear = {
    direction: 'It helps along with other columns.',
    text: `Alone, it makes no clear difference to ${outcome}.`,
  };
  const wording = p >= GAP_LEVEL ? unclear : isHiddenLabel(high.label) ? unnamed : byName;
  const shown = groups.map((group) => ({
    label: group.label,
    rows: groupRows(group),
    share: shareOf(group, k),
  }));
  return { feature: name, ...wording, class: k, digits, groups: shown };
}

/**
 * First the columns that the model would miss. Those that stand in for each other are not missed, so next come the ones
 * that both move the model and say much alone. Of strongly correlated columns, only the first is taken.
 */
export function driversOf(
  plan: Plan,
  report: Report,
  { importance, effects }: Snapshot['views'][number],
  checkpoint: Checkpoint,
): Pick<FrontPage, 'drivers' | 'driversText'> {
  const isTested = report.validation.method !== 'training';
  const columns = importance.columns.map(({ features: [name], fall, interval, alone }) => ({
    position: plan.features.findIndex((feature) => feature.name === name),
    effect: effects.columns.find(({ feature }) => feature === name),
    isSure: isTested && fall >= LEAST_FALL.sure && (interval?.[0] ?? 0) > 0,
    isLikely: isTested && fall >= LEAST_FALL.likely,
    alone,
  }));
  const missed = columns.filter(({ isSure, isLikely }) => isSure || isLikely).slice(0, MOST_TRIED);
  const weight = ({ alone, effect }: (typeof columns)[number]) => (alone - 0.5) * (effect?.strength ?? LEAST_STRENGTH);
  const telling = columns
    .filter((one) => !missed.includes(one) && one.alone >= LEAST_ALONE && (one.effect?.strength ?? 1) >= LEAST_STRENGTH)
    .sort((a, b) => weight(b) - weight(a))
    .slice(0, MOST_TRIED);

  const chosen: { position: number; driver: Driver }[] = [];
  const sample = spaced(plan.rows, 2000);
  const repeats = (position: number) =>
    chosen.some((one) => correlatedSets(plan.features, [one.position, position], sample, checkpoint).length === 1);
  // No rows are alike but for such a column, so its own effect says nothing.
  const withStandIns = once(() => standInPairs(plan, checkpoint).flat());
  for (const column of [...missed, ...telling]) {
    const { position, effect, isSure } = column;
    if (chosen.length === MOST_DRIVERS) break;
    if (repeats(position)) continue;
    const groups = classGroups(plan.features[position], plan);
    const contrast = contrastOf(plan, groups);
    const tried = missed.includes(column) ? 1 : plan.features.length;
    if (!contrast || !(isSure || contrast.p * tried < GAP_LEVEL)) continue;
    // A straight line cannot follow a hump, and so runs against one side of it.
    const isHump = contrast.high.kind === 'range' && !trendOf(groups, contrast.k);
    const reversed = !isHump && isReversed(contrast, effect) && !withStandIns().includes(position);
    chosen.push({ position, driver: driverOf(report, plan.features[position].name, groups, contrast, reversed) });
  }
  const outcome = plan.positive === null ? 'the class named' : quotedClass(report.data, plan.classes[plan.positive]);
  const driversText = chosen.length
    ? `The model leans on these columns. A bar is the table’s own rate of ${outcome}.`
    : 'No column stands out on its own.';
  return { drivers: chosen.map(({ driver }) => driver), driversText };
}
