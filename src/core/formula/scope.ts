import type { Formula } from './formula';

interface ScopeColumn {
  /** As the table spells it. */
  name: string;
  type: 'number' | 'category';
  /** A category's labels. Without them, any label is taken as it is written. */
  levels?(): string[];
}

/** What a formula's names stand for. */
export interface Scope {
  find(name: string): ScopeColumn | undefined;
  names(): string[];
  /** Whether a column holds dates, or times of day alone. Undefined when it holds neither. */
  timesIn(name: string): 'dates' | 'times of day' | undefined;
  /** A number formula's value in every row, where a summary such as the median may be taken. */
  everyRow?(formula: Formula): Float64Array;
}
