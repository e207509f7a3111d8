import { sum } from '../../src/core/math/vector';
import { countMetrics } from '../../src/core/metrics/confusion';
import { COUNT_METRICS } from '../../src/core/metrics/metrics';
import { sweptCounts } from '../../src/core/metrics/sweep';
import type { Answer } from '../../src/core/report/questions';
import type { FittedReport, Report } from '../../src/core/report/report';

type Counts = Answer<'counts'>;

function totals({ classes, positive }: Report['data'], { confusion }: FittedReport) {
  const k = classes.indexOf(positive!);
  return { positives: sum(confusion[k]), negatives: sum(confusion[1 - k]) };
}

/** The exact counts at a threshold, if the report holds them. */
export function reportedCounts(
  { data }: Report,
  { sweep, confusion }: FittedReport,
  threshold: number,
): Counts | undefined {
  return sweep && sweptCounts(sweep, threshold, confusion.map(sum), data.classes.indexOf(data.positive!));
}

/** The model as the engine would report it at this threshold. */
export function atThreshold({ data }: Report, model: FittedReport, threshold: number, counts: Counts): FittedReport {
  const moved = countMetrics(
    counts.confusion,
    data.classes,
    data.classes.indexOf(data.positive!),
    model.independentRows,
  );
  const unmoved = <T extends object>(byMetric: T) =>
    Object.fromEntries(Object.entries(byMetric).filter(([name]) => !COUNT_METRICS.some((one) => one === name)));
  return {
    ...model,
    ...counts,
    threshold,
    metrics: { ...model.metrics, ...moved.metrics },
    intervals: { ...unmoved(model.intervals), ...moved.intervals },
    undefinedMetrics: { ...unmoved(model.undefinedMetrics), ...moved.undefinedMetrics },
  };
}

/** The threshold whose point on the ROC curve is nearest; of several with the same point, the shortest to write. */
export function nearestThreshold({ data }: Report, model: FittedReport, x: number, y: number): number | undefined {
  const { sweep } = model;
  if (!sweep) return undefined;
  const { positives, negatives } = totals(data, model);
  const candidates = sweep.thresholds.map((threshold, i) => ({
    threshold,
    distance: Math.hypot(sweep.falsePositives[i] / (negatives || 1) - x, sweep.truePositives[i] / (positives || 1) - y),
  }));
  candidates.sort((a, b) => a.distance - b.distance || String(a.threshold).length - String(b.threshold).length);
  return candidates[0].threshold;
}
