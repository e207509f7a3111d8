import { argMax } from '../math/vector';
import type { Interval } from '../metrics/metrics';
import { fixed, NO_VALUE, percent, percentRange, rangeDigits } from '../text/format';
import { figureCell, figureColumns, interval, text, type Cell, type PlainTable } from '../text/plain-table';
import { countText, shortened } from '../text/wording';
import { classLabel, className, cutText, negativeClass } from './glossary';
import { FEWEST_RATE_ROWS, type GroupReport } from './groups';
import type { Report } from './report';
import { rowKind } from './verdict';

const UNDEFINED = [text(NO_VALUE), text('')];

/** The share of its `rows` that a metric gets wrong, and its interval. */
function errorCells(group: GroupReport, name: 'sensitivity' | 'specificity' | 'accuracy', rows: number): Cell[] {
  if (rows < FEWEST_RATE_ROWS) return UNDEFINED;
  const [low, high] = group.intervals[name]!;
  const ends: Interval = [1 - high, 1 - low];
  const rate = figureCell(1 - group.metrics[name]!, (share) => percent(share, rangeDigits(ends)));
  return [rate, { text: percentRange(ends), ends }];
}

const hasAuc = ({ classCounts }: GroupReport) => classCounts.filter((rows) => rows >= FEWEST_RATE_ROWS).length > 1;

function rowOf({ data }: Report, group: GroupReport): Cell[] {
  const { rows, classCounts, metrics, intervals } = group;
  const k = data.positive === null ? argMax(classCounts) : data.classes.indexOf(data.positive);
  const baseRate = figureCell(classCounts[k] / rows, percent);
  const auc = (value: number) => fixed(value, 2);
  return [
    text(group.group),
    figureCell(rows, countText),
    ...(data.positive === null
      ? [text(classLabel(data, data.classes[k])), baseRate, ...errorCells(group, 'accuracy', rows)]
      : [
          baseRate,
          ...errorCells(group, 'specificity', classCounts[1 - k]),
          ...errorCells(group, 'sensitivity', classCounts[k]),
        ]),
    ...(hasAuc(group) ? [figureCell(metrics.roc_auc, auc), interval(intervals.roc_auc, auc)] : UNDEFINED),
  ];
}

function noteOf(report: Report, groups: GroupReport[], threshold: number | null): string {
  const { data } = report;
  const lacking = groups.every(hasAuc)
    ? ''
    : ` A dash stands for a figure that would rest on under ${FEWEST_RATE_ROWS} rows of a class.`;
  const rows = `On the ${rowKind(report)} rows`;
  if (data.positive === null || threshold === null)
    return `${rows}, with 95% intervals. The base rate is the share of the group’s commonest class.${lacking}`;
  const yes = className(data, data.positive);
  const no = className(data, negativeClass(data));
  return (
    `${rows} at ${cutText(report, threshold)}, with 95% intervals. The base rate is the share of ${yes}. False alarms are the share of ${no} ` +
    `called ${yes}, and misses the share of ${yes} not found. A higher base rate alone tends to bring more false alarms and fewer misses.${lacking}`
  );
}

/** A table for each `by` column. The last has the note. */
export function groupTables(report: Report, groups: GroupReport[], threshold: number | null): PlainTable[] {
  const columns = [...new Set(groups.map(({ column }) => column))];
  const figures =
    report.data.positive === null
      ? ['Commonest', 'Base rate', 'Errors', '95%']
      : ['Base rate', 'False alarms', '95%', 'Misses', '95%'];
  return columns.map((column) => ({
    title: `By ${shortened(column)}`,
    columns: figureColumns('Group', ['Rows', ...figures, 'AUC', '95%']),
    rows: groups.filter((group) => group.column === column).map((group) => rowOf(report, group)),
    note: column === columns.at(-1) ? noteOf(report, groups, threshold) : undefined,
  }));
}
