import type { ModelName, Reading, ThresholdRule, Validation } from '../plan/plan';
import type { Fix, Note } from '../problem';
import type { Choice } from './choice';
import type { FitSummary } from './fit-summary';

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
  /** The shown model's error rate on its own training rows. */
  trainingError: number[];
}

/** The same model, fitted on the earlier rows and tested on the latest. */
export interface LaterRows {
  roc_auc: number;
  interval?: Interval;
  /** How many of the latest rows were tested. */
  rows: number;
  /** The date column that orders the rows. Without one, they are in the file's order. */
  column?: string;
  /** True when this AUC is clearly below that of the random validation. */
  worse: boolean;
}

export interface FittedReport {
  name: ModelName;
  status: 'ok';
  /** What sets this fit apart from the plain one, such as "ridge, λ = 3.2" or "k = 15". */
  variant?: string;
  /** Null with more than two classes. */
  threshold: number | null;
  /** [truth][predicted], in the order of the classes. Under a threshold rule, each fold counts at its own threshold. */
  confusion: number[][];
  metrics: Metrics;
  /** Why each null metric is undefined. */
  undefinedMetrics: Partial<Record<MetricName, string>>;
  intervals: Partial<Record<MetricName, Interval>>;
  trainingError: number;
  /** The positive class's, or every class's when there are more than two. */
  curves: Curves[];
  /** Two classes only. */
  sweep?: Sweep;
  /** Offered when the default threshold finds almost none of a rare class. */
  betterThreshold?: { message: string; fix: Fix };
  /** Present under `cv` and `holdout` when the rows seem to be in time order. */
  laterRows?: LaterRows;
  /** `row` counts the data rows of its file from 1. */
  heldOut?: { row: number; probabilities: number[] }[];
  fit: FitSummary;
}

export interface FailedReport {
  name: ModelName;
  status: 'failed';
  error: string;
  fixes?: Fix[];
}

export type ModelReport = FittedReport | FailedReport;

export interface Comparison {
  a: ModelName;
  b: ModelName;
  method: 'delong' | 'corrected-t' | 'mcnemar';
  /** a − b: in AUC, or in accuracy for McNemar's test. */
  difference: number;
  p: number;
  pAdjusted: number;
}

/** Plain data of bounded size, with no NaN or Infinity, shared by the panel, the terminal and the HTML page. */
export interface Report {
  version: 1;
  data: {
    file: string;
    rowsRead: number;
    rowsUsed: number;
    /** Under `file` validation, how many of `rowsUsed` come from the test file. */
    testRows?: number;
    response: string;
    classes: string[];
    classCounts: number[];
    /** Null with more than two classes. */
    positive: string | null;
    features: { name: string; type: 'numeric' | 'categorical' }[];
    reading: Reading;
  };
  validation: {
    method: Validation['method'];
    /** Such as "10-fold CV", "test rows: Year = 2005" or "training error". */
    label: string;
    /** Such as "rows of a patient_id kept together" or "copies kept together". */
    keptTogether?: string;
    folds: number;
    /** The rows behind the confusion matrix. They are held out unless the method is `training`. */
    rowsScored: number;
    /** The rows that the shown model is fitted on. */
    rowsTrained: number;
    /** Where AUC comes from, such as "mean of 10 folds". */
    aucLabel: string;
    /** True when AUC and the curves come from a separate stratified run. */
    separateCurves: boolean;
  };
  thresholdRule?: ThresholdRule;
  /** Always saying the commonest class of the training rows, with their class shares as probabilities. */
  baseline: { class: string; metrics: Metrics };
  notes: Note[];
  models: ModelReport[];
  /** Models still being fitted, in a report sent before the end. */
  pending?: ModelName[];
  comparisons: Comparison[];
  /** Present when two or more models fitted. */
  choice?: Choice;
}
