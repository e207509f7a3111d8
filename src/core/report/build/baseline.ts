import { argMax, mean, sum } from '../../math/vector';
import { countMetrics } from '../../metrics/confusion';
import { brierLoss, logLoss } from '../../metrics/scores';
import type { Plan } from '../../plan/plan';
import { classCounts } from '../../prepare/row-sets';
import type { Resampling } from '../../resample/resampling';
import type { Report } from '../report';

/** The commonest class of the training rows, with their class shares as probabilities. */
export function baselineOf(plan: Plan, { trained, scored, scoredCounts: actual }: Resampling): Report['baseline'] {
  const { classes, positive } = plan;
  const shares = Float64Array.from(classCounts(plan, trained), (count) => count / trained.length);
  const commonest = argMax(shares);
  const confusion = actual.map((count) => classes.map((_, k) => (k === commonest ? count : 0)));
  const average = (loss: (k: number) => number) => sum(actual.map((count, k) => count * loss(k))) / scored.length;
  const sought = positive === null ? actual : [actual[positive]];
  const prevalence = sought.includes(0) ? null : mean(sought) / scored.length;
  return {
    class: classes[commonest],
    metrics: {
      ...countMetrics(confusion, classes, positive).metrics,
      roc_auc: 0.5,
      // As for a model whose scores all tie: one trapezoid, down from a precision of 1.
      pr_auc: prevalence === null ? null : (1 + prevalence) / 2,
      average_precision: prevalence,
      mn_log_loss: average((k) => logLoss(shares[k])),
      brier_class: average((k) => brierLoss(shares, 0, classes.length, k)),
    },
  };
}
