import { sum } from '../math/vector';
import { fisherTest } from '../metrics/fisher';
import type { MetricDetails, Metrics } from '../metrics/metrics';
import { percent } from '../text/format';
import { shortened } from '../text/wording';
import { TEST_LEVEL } from './choice';

/** The scored rows that share a value of a `by` column, and the model's figures on them. */
export interface GroupReport extends MetricDetails {
  column: string;
  /** A value, a range such as "over 9, up to 29", "(other)" or "(missing)". */
  group: string;
  kind: 'value' | 'range' | 'other' | 'missing';
  rows: number;
  classCounts: number[];
  /** [truth][predicted] */
  confusion: number[][];
  /** Where rows belong together: how many of each class the intervals count. */
  independentRows?: number[];
  metrics: Omit<Metrics, 'pr_auc' | 'average_precision'>;
}

type Classes = { classes: string[]; positive: string | null };
type ErrorKind = { name: 'errors' | 'false alarms' | 'misses'; truths: number[] };

/** A rate of fewer rows than this is neither shown nor compared. */
export const FEWEST_RATE_ROWS = 5;
/** A gap of less than this share of the larger rate is not worth a sentence, however many rows make it sure. */
const LEAST_GAP = 0.1;

/** The share of these true classes' rows that get another class, and how many independent rows that rests on. */
function errorsAmong(groups: GroupReport[], truths: number[]) {
  const total = (count: (group: GroupReport, k: number) => number) =>
    sum(groups.flatMap((group) => truths.map((k) => count(group, k))));
  const rate = total((one, k) => one.classCounts[k] - one.confusion[k][k]) / total((one, k) => one.classCounts[k]);
  const size = total((one, k) => (one.independentRows ?? one.classCounts)[k]);
  return { rate, size, errors: Math.round(rate * size) };
}

export function groupName({ column, group, kind }: GroupReport): string {
  const name = shortened(column);
  if (kind === 'value') return `${name} = ${shortened(group)}`;
  if (kind === 'range') return `${name} ${group.replace(', ', ' and ')}`;
  return kind === 'missing' ? `rows with no ${name}` : `the rarer values of ${name}`;
}

/** Each group against the other rows, for each kind of error. Of two groups, the smaller stands for both. */
function contrasts(groups: GroupReport[], kinds: ErrorKind[]) {
  return groups.flatMap((group) => {
    const own = groups.filter(({ column }) => column === group.column);
    if (own.length === 2 && group !== own[Number(own[1].rows <= own[0].rows)]) return [];
    const others = own.filter((one) => one !== group);
    return kinds.flatMap(({ name, truths }) => {
      const [a, b] = [errorsAmong([group], truths), errorsAmong(others, truths)];
      if (Math.min(a.size, b.size) < FEWEST_RATE_ROWS) return [];
      return { group, name, rate: a.rate, rest: b.rate, p: fisherTest(a.errors, a.size, b.errors, b.size) };
    });
  });
}

function errorKinds({ classes, positive }: Classes): ErrorKind[] {
  if (positive === null) return [{ name: 'errors', truths: classes.map((_, truth) => truth) }];
  const k = classes.indexOf(positive);
  return [
    { name: 'false alarms', truths: [1 - k] },
    { name: 'misses', truths: [k] },
  ];
}

/** The gaps that chance does not explain, of the group whose errors differ most from the others'. */
export function largestGaps(classes: Classes, groups: GroupReport[]) {
  const all = contrasts(groups, errorKinds(classes));
  // Bonferroni's bound, over every group of every column.
  const clear = all.filter(
    ({ p, rate, rest }) => p * all.length < TEST_LEVEL && Math.abs(rate - rest) >= LEAST_GAP * Math.max(rate, rest),
  );
  const [widest] = clear.toSorted((a, b) => Math.abs(b.rate - b.rest) - Math.abs(a.rate - a.rest));
  return clear.filter(({ group }) => group === widest.group);
}

/** One sentence on those gaps. */
export function gapText(classes: Classes, groups: GroupReport[]) {
  const kinds = errorKinds(classes);
  if (contrasts(groups, kinds).length === 0) return 'There are no two groups whose errors can be compared.';
  const gaps = largestGaps(classes, groups);
  if (gaps.length === 0)
    return `No group clearly stands out in ${kinds.map(({ name }) => name).join(' or ')}. A small group can hide a gap.`;

  const phrases = gaps.map(({ group, name, rate, rest }, i) => {
    const digits = [0, 1].find((tried) => percent(rate, tried) !== percent(rest, tried)) ?? 2;
    const [own, other] = [percent(rate, digits), percent(rest, digits)];
    return i > 0
      ? `${own} ${name} against ${other}`
      : `${own} ${name} for ${groupName(group)} against ${other} for the others`;
  });
  return `The largest clear gap: ${phrases.join(', and ')}.`;
}
