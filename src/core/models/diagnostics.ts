// The charts that only some models have, and what each needs from a model's summary.
import type { LossCurve } from './boost/curve';
import type { NeighbourCurve } from './knn/curve';

export type TuningCurve = NeighbourCurve | LossCurve;

export interface Coefficient {
  /** In a multinomial fit, the class that is set against the first. */
  class?: string;
  term: string;
  estimate: number;
  /** Null, like `z`, `p` and `oddsInterval`, in a penalised fit and for an unbounded term. */
  stdError: number | null;
  z: number | null;
  p: number | null;
  /** Null where it is too large for a number. */
  oddsRatio: number | null;
  /** The 95% Wald interval of the odds ratio. */
  oddsInterval: [number, number] | null;
  /** The term's standard deviation on the training rows; absent for the intercept and for indicators. */
  spread?: number;
  unbounded?: true;
  /** What glm prints for an unbounded term, when the config asks for the plain fit. It says nothing of the term's worth. */
  asGlm?: Pick<Coefficient, 'stdError' | 'z' | 'p'>;
}

export interface OddsRatios {
  /** The class that the log odds are against: the negative one, or the first that the training rows hold. */
  against: string;
  /** "(Intercept)" first, class by class. */
  coefficients: Coefficient[];
  /** Each category's level that has no term, and that the others are measured against. */
  references: { feature: string; level: string }[];
  penalty: number;
}

export interface ProjectionAxes {
  priors: number[];
  /** [class][term] */
  means: number[][];
  /** [term][discriminant] */
  scaling: number[][];
  /** Each discriminant's share of the between-class variance: R's "proportion of trace". */
  trace: number[];
}

/** A normal distribution of two features. */
export interface PlaneNormal {
  mean: [x: number, y: number];
  covariance: [xx: number, xy: number, yy: number];
}

/** A node of a tree. One that has a `rule` is drawn as a leaf, and stands for a branch if it has several `leaves`. */
export interface DrawnNode {
  /** As in rpart: the root is 1, and n has the children 2n and 2n + 1. */
  id: number;
  /** What its parent's split asks of its rows, such as "Age < 6.5". */
  condition: string;
  /** The training rows of each class. */
  counts: number[];
  probabilities: number[];
  leaves: number;
  /** All the conditions on the way to it, one for each column. */
  rule?: string;
  /** Those columns. */
  features?: string[];
  /** Its training rows that lack a cell which the rule asks for, and the first such column of each. */
  lacking?: { rows: number; features: string[] };
}

export interface DrawnTree {
  classes: string[];
  /** Each before its children. */
  nodes: DrawnNode[];
  /** The rows that each node's probabilities count in its parent's mix. At 0 they are the class shares. */
  smoothing: number;
}

export interface Diagnostics {
  tree?: DrawnTree;
  oddsRatios?: OddsRatios;
  /** The held-out rows along the directions that best separate the classes. */
  projection?: ProjectionAxes;
  /** Error against the number of neighbours, or loss against the number of trees. */
  tuningCurve?: TuningCurve['kind'];
}
