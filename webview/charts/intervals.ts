import { MODEL_TITLES } from '../../src/core/plan/plan';
import { fixed, fixedRange } from '../../src/core/report/format';
import { METRIC_TITLES } from '../../src/core/report/glossary';
import type { Report } from '../../src/core/report/report';
import { fittedModels, scoredRows } from '../../src/core/report/verdict';
import { numberAxis, padded, PLOT_HEIGHT } from './axes';
import type { Chart } from './chart';
import { curveRows, positiveNote } from './captions';
import { modelSeries } from './theme';
import { drawWhiskers } from './whiskers';

const CANDIDATES = ['roc_auc', 'accuracy', 'sensitivity', 'specificity'] as const;
export type IntervalMetric = (typeof CANDIDATES)[number];

/** Accuracy always has an interval, so the list is never empty once a model has fitted. */
export function intervalMetrics(report: Report): IntervalMetric[] {
  return CANDIDATES.filter((metric) => fittedModels(report).some(({ intervals }) => intervals[metric]));
}

export function intervalChart(report: Report, metric: IntervalMetric): Chart {
  const models = fittedModels(report).filter(({ metrics }) => metrics[metric] !== null);
  const estimates = models.map(({ name, metrics, intervals }, k) => {
    const interval = intervals[metric];
    const label = MODEL_TITLES[name];
    const tip = `${label}: ${fixed(metrics[metric])}${interval ? ` (${fixedRange(interval)})` : ''}`;
    return { label, value: metrics[metric]!, interval, k, tip };
  });
  // The other baselines are 0, 0.5 or 1 on any table, and would only squeeze the intervals.
  const reference = metric === 'accuracy' ? report.baseline.metrics.accuracy! : undefined;
  const values = estimates.flatMap(({ value, interval }) => interval ?? value);
  const [low, high] = padded(reference === undefined ? values : [reference, ...values], 0.08);
  const reading = reference === undefined ? positiveNote(report) : ' The dashed line is the baseline.';
  return {
    name: 'intervals',
    title: 'Intervals',
    caption: `${(metric === 'roc_auc' ? curveRows : scoredRows)(report)}.${reading} These 95% intervals can overlap where a paired test still tells two models apart.`,
    spec: (look) =>
      drawWhiskers(look, {
        estimates,
        reference,
        height: PLOT_HEIGHT,
        series: modelSeries(
          models.map(({ name }) => name),
          look.theme,
        ),
        x: numberAxis(METRIC_TITLES[metric], Math.max(0, low), Math.min(1, high)),
      }),
  };
}
