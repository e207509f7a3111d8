import { mean, range } from '../math/vector';
import { splitRows, type Folds } from '../prepare/row-sets';
import type { Checkpoint } from '../task-context';
import { shortened } from '../text/wording';
import type { Auc } from './auc';
import { aucInterval } from './auc-interval';
import { calibrationOf, curveOf } from './curves';
import type { Curves, MetricDetails, Metrics, SCORE_METRICS, Truth } from './metrics';
import { brierLoss, logLoss, type Scores } from './scores';
import { sidesOf } from './steps';

/** Scores by table row, with the folds that held the rows out. */
export interface HeldOut {
  scores: Scores;
  folds: Folds;
}

/** What follows from the held-out scores, whatever the threshold. */
export interface ScoreResults extends MetricDetails {
  metrics: Pick<Metrics, (typeof SCORE_METRICS)[number]>;
  curves: Curves[];
  auc?: Auc;
}

export function scoredRows({ rows }: Truth, folds: Folds): Int32Array {
  return folds.count > 1 ? rows : splitRows(folds, rows, 0).test;
}

export function meanLosses({ y, classes, rows }: Truth, probabilities: Float64Array) {
  let totalLoss = 0;
  let totalBrier = 0;
  for (let i = 0; i < rows.length; i++) {
    totalLoss += logLoss(probabilities[rows[i] * classes.length + y[rows[i]]]);
    totalBrier += brierLoss(probabilities, rows[i], classes.length, y[rows[i]]);
  }
  return { mn_log_loss: totalLoss / rows.length, brier_class: totalBrier / rows.length };
}

/** All but AUC. The curves come from `ranked` where there is a separate run for ranking. */
export function pooledResults(judged: Truth, heldOut: HeldOut, ranked: HeldOut | undefined, checkpoint: Checkpoint) {
  const { y, classes, positive } = judged;
  const rows = scoredRows(judged, heldOut.folds);
  const { probabilities, ranks } = heldOut.scores;

  const perClass = (positive === null ? range(classes.length) : [positive]).map((k) => {
    checkpoint(1);
    const own = curveOf(sidesOf(ranks, y, rows, k));
    const { counts } = ranked ? curveOf(sidesOf(ranked.scores.ranks, y, scoredRows(judged, ranked.folds), k)) : own;
    const calibration = calibrationOf(probabilities, y, rows, k);
    return { k, areas: own.areas, curves: { class: classes[k], ...counts, calibration } };
  });
  return { perClass, losses: meanLosses({ ...judged, rows }, probabilities) };
}

export function scoreResults(
  { perClass, losses }: ReturnType<typeof pooledResults>,
  auc: Auc | undefined,
): ScoreResults {
  const lacking = perClass.find(({ areas }) => !areas)?.curves.class;
  const macro = (name: 'pr_auc' | 'average_precision') =>
    lacking === undefined ? mean(perClass.map(({ areas }) => areas![name])) : null;
  const interval = auc && aucInterval(auc);
  const absent = `No scored row is ${shortened(lacking ?? '')}.`;
  return {
    metrics: {
      roc_auc: auc?.value ?? null,
      pr_auc: macro('pr_auc'),
      average_precision: macro('average_precision'),
      ...losses,
    },
    undefinedMetrics: {
      ...(!auc && { roc_auc: 'No fold holds two classes.' }),
      ...(lacking !== undefined && { pr_auc: absent, average_precision: absent }),
    },
    intervals: interval ? { roc_auc: interval } : {},
    curves: perClass.map(({ k, curves }) => ({ ...curves, auc: auc?.byClass[k] ?? null })),
    auc,
  };
}
