import type { Interval, MetricName, Metrics } from '../metrics/metrics';
import type { Hits } from '../metrics/top-rows';
import type { ModelName } from '../models/registry';
import type { Shift } from '../predict/shifts';
import type { FormulasInUse } from './formulas-in-use';

/** How a model did on a scored file's rows of known class. */
export interface Performance {
  rows: number;
  confusion: number[][];
  metrics: Partial<Metrics>;
}

/** One class's share of the new rows' predictions, and of the training rows. */
export interface ClassShare {
  class: string;
  predicted: number;
  training: number;
}

/** The rows likeliest to be one class, which are all that the written file holds. */
export interface TopList {
  class: string;
  rows: number;
  probabilities: [last: number, first: number];
  /** Where the cut falls among rows of one score: how many they are, and how many of them are kept. */
  tie?: { rows: number; kept: number };
  /** Of the list's rows whose class is known. `positives` counts the whole file's rows of the class. */
  hits?: Hits & { positives: number };
}

/** What came of scoring another file. */
export interface Scoring {
  model: ModelName;
  rows: number;
  /** The written rows that have a note, such as of a level that the training rows lack. */
  flagged: number;
  response: string;
  classes: string[];
  /** Null with more than two classes, like `threshold`. */
  positive: string | null;
  threshold: number | null;
  /** The share of the rows that a `topShare` rule tuned the threshold for. */
  topShare?: number;
  top?: TopList;
  /** In the order of the classes. */
  shares: ClassShare[];
  /** The few that have shifted most, the largest first. */
  shifts: Shift[];
  /** Sentences to show: that the file is the training table, doubts about how the file was read, and any change of encoding. */
  remark?: string;
  /** Absent unless the file holds the response. */
  performance?: Performance;
}

/** `units` are the signs and the unit that the cells bear. `loneLevels` counts the levels that have one row. */
export type SavedFeature =
  | { name: string; type: 'numeric'; units: string[]; range: [low: number, high: number] }
  | { name: string; type: 'categorical'; levels: string[]; loneLevels: number }
  | { name: string; type: 'date'; hasDays: boolean };

/** What a saved model is, and how it did. */
export interface SavedModelSummary {
  model: ModelName;
  /** The name that the config gave it, if it is a variant. */
  variantName?: string;
  /** Such as "ridge, λ = 3.2" or "k = 15". */
  variant?: string;
  /** False for KNN, and for a file of format 1 or 2. */
  givesReasons: boolean;
  response: string;
  classes: string[];
  /** Null with more than two classes, like `threshold`. */
  positive: string | null;
  threshold: number | null;
  features: SavedFeature[];
  /** Absent when it has none. */
  formulas?: FormulasInUse;
  /** When it was saved, in ISO 8601. */
  date: string;
  /** The table's name without its folder, its SHA-256, and the rows that the model is fitted on. */
  table: { file: string; hash: string; rows: number };
  /** `label` is such as "10-fold CV". The figures are of `rows` rows, which are `heldOut` unless it is training error. */
  validation: { label: string; rows: number; heldOut: boolean };
  /** [truth][predicted], in the order of the classes. */
  confusion: number[][];
  metrics: Partial<Metrics>;
  intervals: Partial<Record<MetricName, Interval>>;
}
