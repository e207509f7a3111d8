import { learnCodings, valuesOf } from '../prepare/coding';
import { classMoments, mergedByClass, narrowed, type Moments } from '../prepare/moments';
import { splitRows, type Folds } from '../prepare/row-sets';
import { termsOf, type Terms } from '../prepare/terms';
import type { Checkpoint } from '../task-context';
import type { Dataset, MomentSource } from './dataset';

/**
 * Each fold's moments by class, from which any training set's are merged with no new pass over the rows. A row with a
 * missing number is left out of them, since each training set fills it with its own median.
 */
export interface FoldMoments {
  terms: Terms;
  /** [fold][class] */
  parts: Moments[][];
  incomplete: Int32Array;
}

export const MOST_SHARED_FOLDS = 50;
const MOST_NUMBERS = 8e6;

/** What the folds' moments are taken on, or undefined where they cannot be shared or would be too large. */
export function momentPlan({ features, design, rows, classes }: Dataset, folds: Folds) {
  // Each fold makes its own columns of a design.
  if (design || folds.count < 2 || folds.count > MOST_SHARED_FOLDS) return undefined;
  const terms = termsOf(learnCodings(features, rows));
  // Which levels are lumped differs from fold to fold.
  const lumped = terms.codings.some((coding) => coding.type === 'categorical' && coding.lumped > 0);
  const isWide = terms.list.length >= rows.length;
  if (lumped || isWide || folds.count * classes.length * terms.list.length ** 2 > MOST_NUMBERS) return undefined;

  const gapped = features.filter(({ type, missing }) => type === 'numeric' && missing > 0).map(valuesOf);
  if (gapped.length === 0) return { terms, complete: rows, incomplete: new Int32Array(0) };
  const lacks = new Uint8Array(folds.of.length);
  for (const values of gapped)
    for (let row = 0; row < lacks.length; row++) lacks[row] |= +(values[row] !== values[row]);
  return { terms, complete: rows.filter((row) => !lacks[row]), incomplete: rows.filter((row) => lacks[row]) };
}

/** Where each of a training set's terms lies among the whole table's. Its levels are some of the table's. */
function placesIn(whole: Terms, { codings, list }: Terms): number[] {
  let place = 0;
  return list.map(({ feature, level }) => {
    const [own, theirs] = [codings[feature], whole.codings[feature]];
    const same =
      own.type === 'categorical' && theirs.type === 'categorical' ? theirs.levelOf[own.levelOf.indexOf(level)] : -1;
    while (whole.list[place].feature !== feature || whole.list[place].level !== same) place++;
    return place;
  });
}

/** The moments of the rows outside `fold`; of all rows when it is null. */
export function momentsOutside(dataset: Dataset, folds: Folds, shared: FoldMoments, fold: number | null): MomentSource {
  return (terms: Terms, checkpoint: Checkpoint) => {
    const places = placesIn(shared.terms, terms);
    const complete = mergedByClass(shared.parts.filter((_, other) => other !== fold));
    const rows = fold === null ? shared.incomplete : splitRows(folds, shared.incomplete, fold).train;
    return mergedByClass([
      complete.map((moments) => narrowed(moments, places)),
      classMoments(terms, { ...dataset, rows }, checkpoint),
    ]);
  };
}
