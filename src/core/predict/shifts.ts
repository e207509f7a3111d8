// Which columns of the rows to score differ most from the training rows.
import { sum } from '../math/vector';
import type { Column } from '../table/column';
import { inputOf, type ColumnInput, type ModelInputs } from './inputs';

/** A column whose new values differ from the training rows' by more than chance would make them. */
export interface Shift {
  column: string;
  /** What `training` and `scored` are: the mean, the share of the rows that have `level`, or the share that is missing. */
  measure: 'mean' | 'level' | 'missing';
  level?: string;
  training: number;
  scored: number;
  /** Never negative. For means, the difference in training standard deviations; for shares, Cohen's h. */
  size: number;
}

const MOST_SHIFTS = 5;
const FEWEST_ROWS = 10;
/** A shift is shown when it is of this size, and this many standard errors from none. */
const LEAST = { size: 0.25, errors: 4 };

/** `n` and `m` are the rows on each side. */
function largestShift(before: ColumnInput, after: ColumnInput, n: number, m: number): Shift | undefined {
  const column = before.name;
  let largest: Shift | undefined;
  const weigh = (shift: Shift, trained: number, scored: number) => {
    const isClear = shift.size >= Math.max(LEAST.size, LEAST.errors * Math.sqrt(1 / trained + 1 / scored));
    if (isClear && scored >= FEWEST_ROWS && shift.size > (largest?.size ?? 0) + 1e-9) largest = shift;
  };
  const weighShares = (training: number, scored: number, level?: string) => {
    const size = 2 * Math.abs(Math.asin(Math.sqrt(training)) - Math.asin(Math.sqrt(scored)));
    weigh({ column, measure: level === undefined ? 'missing' : 'level', level, training, scored, size }, n, m);
  };
  weighShares(before.missing / n, after.missing / m);
  if (before.type === 'numeric' && after.type === 'numeric' && before.sd > 0) {
    const [training, scored] = [before.mean, after.mean];
    const size = Math.abs(scored - training) / before.sd;
    weigh({ column, measure: 'mean', training, scored, size }, n - before.missing, m - after.missing);
  } else if (before.type === 'categorical' && after.type === 'categorical') {
    after.levels.forEach((level, k) => weighShares((before.counts[k] ?? 0) / n, after.counts[k] / m, level));
  }
  return largest;
}

/** The few columns that have shifted most, the largest first. `features` are matched to the inputs. */
export function shiftsOf(inputs: ModelInputs, features: Column[], rows: Int32Array): Shift[] {
  const trained = sum(inputs.classCounts);
  return inputs.features
    .flatMap((input, j) => largestShift(input, inputOf(features[j], rows), trained, rows.length) ?? [])
    .sort((a, b) => b.size - a.size)
    .slice(0, MOST_SHIFTS);
}
