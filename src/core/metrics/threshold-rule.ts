/** How to choose the threshold from the training rows. */
export type ThresholdRule =
  | { maximize: 'j_index' | 'f_meas' | 'mcc' }
  | { minSensitivity: number }
  | { minPrecision: number }
  | { topShare: number }
  | { costs: { falsePositive: number; falseNegative: number } };

/** The share of the rows that a threshold aims to pick, if it is such a rule. */
export function topShareOf(threshold: number | ThresholdRule | undefined): number | undefined {
  return typeof threshold === 'object' && 'topShare' in threshold ? threshold.topShare : undefined;
}
