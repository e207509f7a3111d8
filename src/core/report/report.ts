import type { Curves, Interval, MetricName, Metrics, Sweep } from '../metrics/metrics';
import type { PairedTest } from '../metrics/paired-tests';
import type { ThresholdRule } from '../metrics/threshold-rule';
import type { ModelId, ModelIdentity } from '../models/identity';
import type { FitSummary } from '../models/registry';
import type { Reading, Validation } from '../plan/plan';
import type { Fix, Note } from '../problem';
import type { LaterRows } from '../resample/later-rows';
import type { Choice } from './choice';
import type { GroupReport } from './groups';
import type { CostReport, TopReport } from './payoff';
import type { Trial } from './trial';

export interface FittedReport extends ModelIdentity {
  status: 'ok';
  /** What sets this fit apart from the plain one, such as "ridge, λ = 3.2" or "k = 15". */
  variant?: string;
  /** Null with more than two classes. */
  threshold: number | null;
  /** [truth][predicted], in the order of the classes. Under a threshold rule, each fold counts at its own threshold. */
  confusion: number[][];
  /** Where rows come in groups: how many of each class the intervals count. A group of one class counts as one. */
  independentRows?: number[];
  metrics: Metrics;
  /** Why each null metric is undefined. */
  undefinedMetrics: Partial<Record<MetricName, string>>;
  intervals: Partial<Record<MetricName, Interval>>;
  trainingError: number;
  /** The positive class's, or every class's when there are more than two. */
  curves: Curves[];
  /** Two classes only. */
  sweep?: Sweep;
  /** Under a `topShare` rule. */
  top?: TopReport;
  /** Under a cost rule. */
  cost?: CostReport;
  /** Offered when the default threshold finds almost none of a rare class. */
  betterThreshold?: { message: string; fix: Fix };
  /** Present under `cv` and `holdout` when the rows seem to be in time order. */
  laterRows?: LaterRows;
  /** With `by`: each group of each of its columns. */
  groups?: GroupReport[];
  /** `row` counts the data rows of its file from 1. */
  heldOut?: { row: number; probabilities: number[] }[];
  fit: FitSummary;
}

interface FailedReport extends ModelIdentity {
  status: 'failed';
  error: string;
  fixes?: Fix[];
}

/** A model that a default comparison left out, since it would take too long. */
export interface NotRunReport extends ModelIdentity {
  status: 'not-run';
  /** On two cores, judged from the table's size and the validation. */
  estimatedSeconds: number;
  /** The estimate, and how to run the model. */
  message: string;
  fixes: Fix[];
}

export type ModelReport = FittedReport | FailedReport | NotRunReport;

export type Comparison = PairedTest<ModelId>;

/** Plain data of bounded size, with no NaN or Infinity, shared by the panel, the terminal and the HTML page. */
export interface Report {
  version: 1;
  data: {
    file: string;
    rowsRead: number;
    rowsUsed: number;
    /** The config's filter, and how many of the data file's rows fail it. */
    filter?: { formula: string; rowsLeftOut: number };
    /** Under `file` validation, how many of `rowsUsed` come from the test file. */
    testRows?: number;
    /** Likewise, how many of `rowsRead`. */
    testRowsRead?: number;
    testFile?: string;
    response: string;
    classes: string[];
    classCounts: number[];
    /** Null with more than two classes. */
    positive: string | null;
    /** The columns, the file's or derived, that the terms are made from. */
    features: { name: string; type: 'numeric' | 'categorical' }[];
    /** Where there are many terms: the features' positions, from the one that alone says most about the class. */
    byRelevance?: number[];
    /** As they are written. Absent when each feature is a term as it stands. */
    terms?: string[];
    reading: Reading;
  };
  validation: {
    method: Validation['method'];
    /** Such as "10-fold CV", "tested on Year = 2005" or "training error". */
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
  /** Models still to be fitted, in that order, in a report sent before the end. */
  pending?: ModelId[];
  comparisons: Comparison[];
  /** Present when two or more models fitted, and none is pending. */
  choice?: Choice;
  /** In the panel's finished reports alone. */
  trial?: Trial;
}
