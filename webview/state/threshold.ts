import { sum } from '../../src/core/math/vector';
import { confusionOf, countMetrics } from '../../src/core/metrics/confusion';
import { COUNT_METRICS } from '../../src/core/metrics/metrics';
import type { Answer } from '../../src/core/report/questions';
import type { FittedReport, Report } from '../../src/core/report/report';

type Counts = Answer<'counts'>;

function totals({ classes, positive }: Report['data'], { confusion }: FittedReport) {
  const k = classes.indexOf(positive!);
  return { k, positives: sum(confusion[k]), negatives: sum(confusion[1 - k]) };
}

/** The exact counts at a threshold, if the report holds them. */
export function sweptCounts({ data }: Report, model: FittedReport, threshold: number): Counts | undefined {
  const { sweep } = model;
  const i = sweep?.thresholds.indexOf(threshold) ?? -1;
  if (!sweep || i < 0) return undefined;
  const { k, positives, negatives } = totals(data, model);
  const [tp, fp] = [sweep.truePositives[i], sweep.falsePositives[i]];
  return {
    confusion: confusionOf({ tp, fp, fn: positives - tp, tn: negatives - fp }, k),
    trainingError: sweep.trainingError[i],
  };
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
