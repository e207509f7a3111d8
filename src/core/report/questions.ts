import type { ModelName } from '../plan/plan';
import type { Importance } from './importance';
import type { Report } from './report';

/** The grid runs from `min` to `max` in `steps` evenly spaced nodes, ends included; or has one node a level. */
export type Axis =
  | { feature: string; type: 'numeric'; min: number; max: number; steps: number }
  | { feature: string; type: 'categorical'; levels: string[] };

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
  total: number;
}

/** Held-out rows by class in equal bins from `min` to `max`: counts[class][bin]. */
export interface Histogram {
  min: number;
  max: number;
  counts: number[][];
}

export interface Regions {
  x: Axis;
  /** Absent when one feature is drawn alone. */
  y?: Axis;
  /** Where the other features are held. */
  held: { feature: string; value: number | string }[];
  /** How many other number features are not held, but follow the axes along their least-squares trends. */
  following: number;
  /** Over number axes: the share of some held-out rows whose likeliest class on the slice is the model's own. */
  agreement?: number;
  /** The shown model's log odds of each class against the rest, within ±40: [class][yNode * xNodes + xNode]. */
  logOdds: number[][];
  points: Points;
  /** When a number feature is drawn alone. */
  histogram?: Histogram;
  /** LDA and QDA over two number features: each class's fitted normal distribution of those two. */
  densities?: { mean: [number, number]; covariance: [xx: number, xy: number, yy: number] }[];
}

/** LDA's discriminant scores: LD1 against LD2, or LD1's histograms when there is only one. */
export type Projection = { points: Points } | { histogram: Histogram };

/** Error rates on the shown model's training rows: each left out, and each among its own neighbours. */
export interface NeighbourCurve {
  k: number[];
  heldOutError: number[];
  trainingError: number[];
  heldOutBrier: number[];
  /** True when whole groups were left out, and not single rows. */
  grouped: boolean;
  chosen: number;
}

export interface CellRows {
  features: string[];
  /** The most confident first. `values` follow `features`, and are null where the cell is missing. */
  rows: (ScoredRow & { values: (number | string | null)[] })[];
  total: number;
}

/** What the user has chosen of the regions. With no `x`, the axes are those that matter most, the same for every model. */
export interface RegionsChoice {
  x?: string;
  y?: string;
}

/** What needs the rows or the live models. A `threshold` that is left out is the report's. */
export interface Questions {
  regions: { ask: RegionsChoice; answer: Regions };
  counts: { ask: { threshold: number }; answer: { confusion: number[][]; trainingError: number } };
  cellRows: { ask: { truth: number; predicted: number; threshold?: number; limit: number }; answer: CellRows };
  importance: { ask: object; answer: Importance };
  projection: { ask: object; answer: Projection };
  neighbourCurve: { ask: object; answer: NeighbourCurve };
}

export type Topic = keyof Questions;
export type Question<T extends Topic = Topic> = { [K in T]: { topic: K; model: ModelName } & Questions[K]['ask'] }[T];
export type Answer<T extends Topic = Topic> = Questions[T]['answer'];

/** Everything an HTML report shows. Without `withRows`, no answer holds a row of the table. */
export interface Snapshot {
  report: Report;
  configText: string;
  /** The SHA-256 of the data file, in hex. */
  dataHash: string;
  withRows: boolean;
  /** One entry for each model that fitted. */
  views: {
    model: ModelName;
    regions: Regions;
    importance: Importance;
    projection?: Projection;
    neighbourCurve?: NeighbourCurve;
    /** With `withRows`: the most confident errors of each cell off the diagonal. */
    errors?: { truth: number; predicted: number; rows: CellRows }[];
  }[];
}
