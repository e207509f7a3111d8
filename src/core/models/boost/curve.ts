/** Mean log loss after each number of trees, in the inner folds of the final fit's training rows. */
export interface LossCurve {
  kind: 'loss';
  trees: number[];
  heldOutLoss: number[];
  trainingLoss: number[];
  heldOutRows: number;
  /** The rate that these trees were added at. */
  learningRate: number;
  /** The number of trees with the least held-out loss. It is one of `trees`. */
  best: number;
  /** What the model itself uses. */
  model: { trees: number; learningRate: number };
}
