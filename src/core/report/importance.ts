export interface Importance {
  /** The rise in held-out Brier score when a column is shuffled, with its 95% interval; largest first. */
  columns: { feature: string; rise: number; low: number; high: number }[];
  rows: number;
  /** More than `rows` when a sample was used. */
  total: number;
  /** The columns that were not shuffled, in a table so wide that only those that say most alone are. */
  untried: number;
}
