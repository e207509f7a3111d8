/** Error rates on the final fit's training rows: each left out, and each among its own neighbours. */
export interface NeighbourCurve {
  kind: 'neighbours';
  k: number[];
  heldOutError: number[];
  trainingError: number[];
  /** True when whole groups were left out, and not single rows. */
  grouped: boolean;
  /** True when the rates are those of a sample of the rows, with their neighbours among all rows. */
  sampled: boolean;
  chosen: number;
}
