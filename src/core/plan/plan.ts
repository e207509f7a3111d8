import type { Note } from '../problem';
import type { Column } from '../table/column';
import type { Dialect } from '../table/outline';

export const MODEL_NAMES = ['logistic', 'lda', 'qda', 'knn'] as const;
export type ModelName = (typeof MODEL_NAMES)[number];

export const MODEL_TITLES: Record<ModelName, string> = { logistic: 'Logistic', lda: 'LDA', qda: 'QDA', knn: 'KNN' };

export type ThresholdRule =
  | { maximize: 'j_index' | 'f_meas' | 'mcc' }
  | { minSensitivity: number }
  | { minPrecision: number }
  | { costs: { falsePositive: number; falseNegative: number } };

export interface DiscriminantOptions {
  method: 'moment' | 'mle';
  /** In the order of the classes, summing to 1. Absent for the class shares of the training rows. */
  priors?: number[];
  regularization: number | 'auto';
}

export interface ModelOptions {
  logistic: { penalty: number | 'auto' };
  lda: DiscriminantOptions;
  qda: DiscriminantOptions;
  knn: { k: number | 'auto'; scale: boolean };
}

/** Arrays here are indexed by table row. */
export type Validation =
  | { method: 'cv'; folds: number }
  | { method: 'holdout'; testFraction: number }
  | { method: 'split'; column: string; values: string[]; isTest: Uint8Array }
  /** `group` numbers the groups from 0 in their sorted order, with no gaps; rows that lack one form the last. */
  | { method: 'groups'; column: string; folds: number; group: Int32Array; groups: number }
  /** The test file's rows follow the data file's in every array of the plan, from `firstTestRow` on. */
  | { method: 'file'; file: string; firstTestRow: number }
  | { method: 'loo' }
  | { method: 'training' };

/** How the file was read, and what became of each of its columns. */
export interface Reading extends Dialect {
  columns: {
    name: string;
    type: Column['type'];
    missing: number;
    role: 'response' | 'feature' | 'validation' | 'unused';
    /** Why an unused column is not a feature. */
    reason?: string;
  }[];
}

/** The config resolved against the table: every name is checked, and every default filled in. */
export interface Plan {
  /** The CSV's name without its folder. */
  file: string;
  reading: Reading;
  rowsRead: number;
  /** The table rows that train or test, ascending. In shared memory, like `y`. */
  rows: Int32Array;
  /** Each table row's line in its file. */
  lines: Int32Array;
  response: string;
  /** Two or more, sorted. */
  classes: string[];
  /** Each table row's class, or -1 where the row is dropped. */
  y: Int32Array;
  /** The positive class's index; null with more than two classes. */
  positive: number | null;
  /** One or more. */
  features: Column[];
  missing: 'impute' | 'drop';
  validation: Validation;
  /** 0.5 with more than two classes. */
  threshold: number | ThresholdRule;
  options: ModelOptions;
  seed: number;
  notes: Note[];
}
