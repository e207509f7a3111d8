import { aucOf, independentSizes } from '../../metrics/auc';
import { newcombe } from '../../metrics/auc-interval';
import { confusionOn, countMetrics } from '../../metrics/confusion';
import { meanLosses } from '../../metrics/score-metrics';
import type { Plan } from '../../plan/plan';
import { classCounts } from '../../prepare/row-sets';
import type { ResampledFit, Resampling } from '../../resample/resampling';
import type { Column } from '../../table/column';
import type { GroupReport } from '../groups';
import { rowGroups } from './row-groups';

/**
 * What no threshold changes. A group's rows are ranked together whatever their folds, since a fold holds too few of a
 * small group, and by probability, which alone means the same in every fold.
 */
function scoredGroups({ dataset, folds, scored, cache }: Resampling, { heldOut }: ResampledFit, column: Column) {
  const pooled = { count: 1, of: new Int32Array(dataset.y.length), group: folds.group };
  return cache
    .of(column, () => rowGroups(column, scored))
    .map(({ members, ...named }) => {
      const judged = { ...dataset, rows: members };
      const sizes = independentSizes(judged, [members], folds.group);
      const auc = aucOf(judged, pooled, heldOut.probabilities, () => {}, false)?.value;
      return {
        named: { column: column.name, ...named, rows: members.length, classCounts: classCounts(dataset, members) },
        members,
        independentRows: folds.group && sizes,
        metrics: { roc_auc: auc ?? null, ...meanLosses(judged, heldOut.probabilities) },
        interval: auc === undefined ? undefined : newcombe(auc, sizes),
      };
    });
}

/** The held-out metrics of each group of each `by` column. */
export function groupReports(
  plan: Plan,
  resampling: Resampling,
  resampled: ResampledFit,
  predicted: (row: number) => number,
): GroupReport[] {
  return plan.by
    .flatMap((column) => resampled.cache.of(column, () => scoredGroups(resampling, resampled, column)))
    .map(({ named, members, independentRows, metrics, interval }) => {
      const confusion = confusionOn(plan, members, predicted);
      const counts = countMetrics(confusion, plan.classes, plan.positive, independentRows);
      return {
        ...named,
        confusion,
        independentRows,
        metrics: { ...counts.metrics, ...metrics },
        undefinedMetrics: { ...counts.undefinedMetrics, ...(!interval && { roc_auc: 'The group holds one class.' }) },
        intervals: { ...counts.intervals, ...(interval && { roc_auc: interval }) },
      };
    });
}
