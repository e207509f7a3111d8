import type { Metrics } from '../metrics/metrics';
import type { Hits } from '../metrics/top-rows';
import type { ModelName } from '../models/registry';
import type { Shift } from '../predict/shifts';

/** How a model did on a scored file's rows of known class. */
export interface Performance {
  rows: number;
  confusion: number[][];
  metrics: Partial<Metrics>;
}

/** One class's share of the new rows' predictions, and of the training rows. */
interface ClassShare {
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
