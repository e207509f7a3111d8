import type { PlaneNormal } from '../models/diagnostics';
import type { Histogram, Points } from './held-out';

/** A grid of `steps` evenly spaced nodes from `min` to `max`, ends included. */
interface NumberAxis {
  feature: string;
  type: 'numeric';
  min: number;
  max: number;
  steps: number;
  /** Set where places on the axis are not the column's own values: it is logarithmic, or gives one value a band. */
  ticks?: { at: number; label: string }[];
  log?: boolean;
}

/** A category's axis has one node a level, and level i stands at i. */
export type Axis = NumberAxis | { feature: string; type: 'categorical'; levels: string[] };

/** What the user has chosen of the regions. With no `x`, the axes are those that explain most of the probabilities. */
export interface RegionsChoice {
  x?: string;
  y?: string;
  /** Asks for the model's own cut through the axes, in place of what it says of the rows nearby. */
  slice?: boolean;
}

export interface Regions {
  /**
   * `exact`: the model itself, which has no feature but the axes. `slice`: the model with the other features held.
   * `nearby`: the mean held-out probability of the rows near each node.
   */
  method: 'exact' | 'slice' | 'nearby';
  x: Axis;
  /** Absent when one feature is drawn alone. */
  y?: Axis;
  /** Where a slice holds the other features. */
  held: { feature: string; value: number | string }[];
  /** The log odds of each class against the rest, within ±`CERTAIN`: [class][yNode * xNodes + xNode]. */
  logOdds: number[][];
  /** Under `nearby`: how many rows lie near each node. A row at the node counts 1, and one further off less. */
  support?: number[];
  points: Points;
  /** When a number feature is drawn alone. */
  histogram?: Histogram;
  /** Over two number features, each class's normal distribution of those two, where the model fits one. */
  densities?: PlaneNormal[];
}

const CERTAIN = 40;

export function logOddsOf(probability: number, rest = 1 - probability): number {
  return Math.max(-CERTAIN, Math.min(CERTAIN, Math.log(probability / rest)));
}

export const probabilityOf = (logOdds: number) => 1 / (1 + Math.exp(-logOdds));

export function nodeCount(axis: Axis): number {
  return axis.type === 'numeric' ? axis.steps : axis.levels.length;
}

/** The place on the axis of a node, or of a point between nodes. */
export function valueAt(axis: Axis, node: number): number {
  return axis.type === 'numeric' ? axis.min + ((axis.max - axis.min) * node) / (axis.steps - 1) : node;
}

/** The inverse of `valueAt`. */
export function nodeAt(axis: Axis, value: number): number {
  return axis.type === 'numeric' ? ((value - axis.min) * (axis.steps - 1)) / (axis.max - axis.min) : value;
}
