import type { Interval } from '../metrics/metrics';

/** What a model loses without each column. */
export interface Importance {
  /** Whether the model was refitted without each column or, where that would be slow, the columns were shuffled. */
  method: 'refit' | 'shuffle';
  /** From the largest fall. Empty when there is no AUC. */
  columns: {
    /** One column, or several correlated ones that were shuffled together. */
    features: string[];
    /** The fall in held-out AUC. */
    fall: number;
    /** 95%. Absent where the rows are too few to give one. */
    interval?: Interval;
    /** The held-out AUC of the first of `features` by itself. */
    alone: number;
  }[];
  /** How many rows were scored, when they are only some of the held-out rows. */
  sampled?: number;
  /** The columns that were passed over, in a table so wide that only those that say most alone are tried. */
  untried: number;
}
