import type { Metrics } from '../metrics/metrics';

/** How a model did on a scored file's rows of known class. */
export interface Performance {
  rows: number;
  confusion: number[][];
  metrics: Partial<Metrics>;
}

/** What came of scoring another file. */
export interface Scoring {
  rows: number;
  /** The rows that have a note, such as of a level that the training rows lack. */
  flagged: number;
  classes: string[];
  /** Null with more than two classes. */
  threshold: number | null;
  /** Sentences to show: doubts about how the file was read, and any change of encoding. */
  remark?: string;
  /** Absent unless the file holds the response. */
  performance?: Performance;
}
