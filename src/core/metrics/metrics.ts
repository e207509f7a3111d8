import type { ClassColumn } from '../prepare/row-sets';

/** The metrics that follow from a confusion matrix, and so move with the threshold. */
export const COUNT_METRICS = [
  'accuracy',
  'bal_accuracy',
  'sensitivity',
  'specificity',
  'precision',
  'recall',
  'f_meas',
  'ppv',
  'npv',
  'kap',
  'mcc',
  'j_index',
  'error_rate',
] as const;
export const SCORE_METRICS = ['roc_auc', 'pr_auc', 'average_precision', 'mn_log_loss', 'brier_class'] as const;

export type CountMetric = (typeof COUNT_METRICS)[number];
export type MetricName = CountMetric | (typeof SCORE_METRICS)[number];
export type Metrics = Record<MetricName, number | null>;
export type Interval = [low: number, high: number];

/** One class against the rest, on the pooled held-out rows. */
export interface Curves {
  class: string;
  /** The mean over folds, like `roc_auc`. */
  auc: number | null;
  positives: number;
  negatives: number;
  /**
   * Counts of the rows at or above each distinct score, from (0, 0) to (positives, negatives) and thinned to a few
   * hundred points. The ROC, precision-recall and gains curves all follow from them.
   */
  truePositives: number[];
  falsePositives: number[];
  /** Up to ten bins of about equal size: the mean probability, the share observed, and its Wilson interval. */
  calibration: { predicted: number; observed: number; rows: number; interval: Interval }[];
}

/**
 * Exact held-out counts of the rows whose probability is above each threshold. The thresholds ascend, and are every
 * hundredth from 0 to 1, the model's own, and short decimals spread along the ROC curve.
 */
export interface Sweep {
  thresholds: number[];
  truePositives: number[];
  falsePositives: number[];
  /** The final fit's error rate on its own training rows. */
  trainingError: number[];
}

/** Why each null metric is undefined, and the 95% intervals of those that have one. */
export interface MetricDetails {
  undefinedMetrics: Partial<Record<MetricName, string>>;
  intervals: Partial<Record<MetricName, Interval>>;
}

/** The rows that are judged, and their true classes. */
export interface Truth extends ClassColumn {
  rows: Int32Array;
  /** The positive class's index; null with more than two classes. */
  positive: number | null;
}
