/** How to choose the threshold from the training rows. */
export type ThresholdRule =
  | { maximize: 'j_index' | 'f_meas' | 'mcc' }
  | { minSensitivity: number }
  | { minPrecision: number }
  | { costs: { falsePositive: number; falseNegative: number } };
