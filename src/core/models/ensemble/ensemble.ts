// The many trees of a forest or of boosting.

/** Which rows go left. An `atMost` of −∞ sends only the missing cells there. */
export type EnsembleSplit =
  { feature: number; atMost: number; missingLeft: boolean } | { feature: number; levels: number[] };

/** Node 0 is the root. */
export interface EnsembleTree {
  /** By node: an index into the ensemble's splits, or `LEAF`. */
  nodes: Int32Array;
  /** By node: its left child, which the right one follows. For a leaf, its place among the leaves. */
  next: Int32Array;
  /** By leaf: how many rows it was grown from. */
  rows: Int32Array;
  /** [leaf * width + output] */
  values: Float64Array;
}

export const LEAF = -1;

export interface Ensemble {
  /** The trees ask the same few questions many times over, so each is listed once. */
  splits: EnsembleSplit[];
  trees: EnsembleTree[];
  /** How many values a leaf has. */
  width: number;
}
