import { sum } from '../../math/vector';
import { confusionOn, countMetrics, tallyOf } from '../../metrics/confusion';
import { sidesOf } from '../../metrics/steps';
import { errorRate, sweepOf, sweptCounts } from '../../metrics/sweep';
import { hitsInTop, rowsInShare } from '../../metrics/top-rows';
import type { ModelIdentity } from '../../models/identity';
import { groupingOf, type Plan } from '../../plan/plan';
import type { ThresholdedFit } from '../../resample/thresholded-fit';
import { percent } from '../../text/format';
import { quote } from '../../text/wording';
import type { FittedReport } from '../report';

const RARE_SHARE = 0.25;
const FEW_FOUND = 1 / 3;

/** A threshold helps only a model that ranks the rows better than chance. */
function betterThreshold(
  { threshold, positive, classes }: Plan,
  report: FittedReport,
): FittedReport['betterThreshold'] {
  if (positive === null || threshold !== 0.5 || (report.metrics.roc_auc ?? 0) < 0.55) return undefined;
  const { tp, fp, fn, tn } = tallyOf(report.confusion, positive);
  const share = (tp + fn) / (tp + fp + fn + tn);
  if (share > RARE_SHARE || !(tp / (tp + fn) < FEW_FOUND)) return undefined;
  const found = tp ? `only ${percent(tp / (tp + fn))}` : 'none';
  return {
    message: `${quote(classes[positive])} is ${percent(share)} of the rows, and a threshold of 0.5 finds ${found} of it.`,
    fix: { title: 'Balance the two kinds of error', edits: [{ path: ['threshold'], value: { maximize: 'j_index' } }] },
  };
}

/** `ranks` are those of the held-out `rows`, which `confusion` counts. */
function payoffOf(
  { threshold: rule, y, positive }: Plan,
  confusion: number[][],
  ranks: Float64Array,
  rows: Int32Array,
): Pick<FittedReport, 'top' | 'cost'> {
  if (typeof rule === 'number' || positive === null) return {};
  const { tp, fp, fn, tn } = tallyOf(confusion, positive);
  if ('topShare' in rule) {
    const byRank = hitsInTop(sidesOf(ranks, y, rows, positive), rowsInShare(rule.topShare, rows.length));
    return { top: { rows: tp + fp, found: tp, chance: ((tp + fp) * (tp + fn)) / rows.length, byRank } };
  }
  if (!('costs' in rule)) return {};
  // Rounded, so that equal totals of costs such as 0.1 are equal.
  const total = (alarms: number, misses: number) =>
    Number((alarms * rule.costs.falsePositive + misses * rule.costs.falseNegative).toPrecision(14));
  return { cost: { model: total(fp, fn), nothing: total(0, tp + fn), everyone: total(fp + tn, 0) } };
}

export function modelReport(
  plan: Plan,
  identity: ModelIdentity,
  { resampled, heldOut, thresholds }: ThresholdedFit,
): FittedReport {
  const { positive } = plan;
  const { results, trained, description } = resampled;
  const threshold = thresholds?.finalFit ?? 0.5;
  const scored = { probabilities: resampled.heldOut.probabilities, rows: heldOut.rows };
  const sweep = resampled.sweep?.thresholds.includes(threshold)
    ? resampled.sweep
    : sweepOf(plan, scored, trained, [threshold]);
  const swept = sweep && sweptCounts(sweep, threshold, heldOut.counts, positive!);
  // Under a rule, each fold has a threshold of its own.
  const confusion =
    swept && typeof plan.threshold === 'number' ? swept.confusion : confusionOn(plan, heldOut.rows, heldOut.predicted);
  const sizes = groupingOf(plan.validation) && results.auc?.sizes;
  const independentRows = sizes && confusion.map((row, k) => Math.min(sum(row), sizes[k] || 1));
  const counts = countMetrics(confusion, plan.classes, positive, independentRows);
  const report: FittedReport = {
    ...identity,
    status: 'ok',
    variant: description.variant,
    threshold: thresholds?.finalFit ?? null,
    confusion,
    independentRows,
    metrics: { ...counts.metrics, ...results.metrics },
    undefinedMetrics: { ...counts.undefinedMetrics, ...results.undefinedMetrics },
    intervals: { ...counts.intervals, ...results.intervals },
    trainingError: swept?.trainingError ?? errorRate(plan, trained, threshold),
    curves: results.curves,
    laterRows: resampled.laterRows,
    fit: description.summary,
  };
  if (!sweep) return report;
  const payoff = payoffOf(plan, confusion, resampled.heldOut.ranks, heldOut.rows);
  return { ...report, sweep, ...payoff, betterThreshold: betterThreshold(plan, report) };
}

/** Each held-out row's probabilities. Under `file` validation, the rows count from the test file's first. */
export function heldOutProbabilities({ validation }: Plan, { heldOut }: ThresholdedFit): FittedReport['heldOut'] {
  const first = validation.method === 'file' ? validation.firstTestRow : 0;
  return Array.from(heldOut.rows, (row) => ({ row: row - first + 1, probabilities: heldOut.probabilities(row) }));
}
