import type { CellValue } from '../table/column';

/** One value of a column, and what it does to the probabilities. */
export interface EffectPoint {
  value: CellValue;
  /** The training rows that have this value or, on a curve, are nearest to it. */
  rows: number;
  /** By class: the change in its probability, from that of the average row. */
  effects: number[];
  /** On a curve: points of one stretch are joined, and no rows lie between two stretches. */
  stretch?: number;
}

/** A column's accumulated local effects. */
export interface Effect {
  feature: string;
  /** The probability that the column moves between classes, on average over the rows. */
  strength: number;
  /** Numbers ascend, levels keep their order, and a missing cell comes last. */
  points: EffectPoint[];
  /** For a curve: the rows in equal bins from its first point to its last. Without it, the points stand apart. */
  density?: number[];
  /** The probability jumps somewhere between two points of the curve, and is level elsewhere. */
  stepped?: boolean;
  /** Rows that no point stands for: far-out numbers and rare levels. */
  omitted: number;
}

export interface Effects {
  /** The strongest first. */
  columns: Effect[];
  /** How many rows each column was moved in, when they are only some of the training rows. */
  sampled?: number;
  /** The columns that were passed over, in a table so wide that only those that say most alone are tried. */
  untried: number;
  /** The derived features that move with other features, and so have no effect of their own. */
  dependent: string[];
}
