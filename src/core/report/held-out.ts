/** A held-out row. Classes are indexes into the report's. */
export interface ScoredRow {
  /** Its line in the data file, or in the test file under `file` validation. */
  line: number;
  truth: number;
  /** At the report's threshold. */
  predicted: number;
  /** Of the positive class; with more than two classes, of the predicted one. */
  probability: number;
}

/** Held-out rows, placed by value or by level index. Of the `sampled`, those missing or far out have no place. */
export interface Points {
  rows: (ScoredRow & { x: number; y: number })[];
  sampled: number;
  /** True when the sample holds more than its share of a rare class. */
  favoursRare: boolean;
  total: number;
}

/** Held-out rows by class in equal bins from `min` to `max`: counts[class][bin]. */
export interface Histogram {
  min: number;
  max: number;
  counts: number[][];
}
