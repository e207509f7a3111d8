import { cholesky, diagonal, inverse } from '../math/cholesky';
import { range } from '../math/vector';
import type { Checkpoint } from '../task-context';
import { merged, narrowed, variances, type Moments } from './moments';
import { termNames, type Terms } from './terms';

/** Some terms, with their moments on the training rows. Those of a wide selection are of each term alone. */
export interface Selection {
  terms: Terms;
  byClass: Moments[];
  total: Moments;
}

export function selectionOf(terms: Terms, byClass: Moments[]): Selection {
  return { terms, byClass, total: merged(byClass) };
}

function without({ terms, byClass, total }: Selection, leaving: number[]): Selection {
  const left = new Set(leaving);
  const kept = range(terms.list.length).filter((j) => !left.has(j));
  return {
    terms: { codings: terms.codings, list: kept.map((j) => terms.list[j]) },
    byClass: byClass.map((moments) => narrowed(moments, kept)),
    total: narrowed(total, kept),
  };
}

export function withoutConstant(selection: Selection): Selection {
  const spread = variances(selection.total);
  return without(
    selection,
    range(spread.length).filter((j) => spread[j] <= 0),
  );
}

/** With no fewer terms than rows, the leftmost would determine the rest whatever they held. */
export function isWide({ terms, total }: Selection): boolean {
  return terms.list.length >= total.count;
}

/** A term that those to its left determine. */
export interface Aliased {
  term: string;
  feature: string;
  /** Where it marks missing cells: an earlier term that marks the same rows, as for two parts of one date. */
  sameGaps?: Omit<Aliased, 'sameGaps'>;
}

/** Leaves out each term that those to its left determine. */
export function withoutAliased(selection: Selection, checkpoint: Checkpoint): Selection & { aliased: Aliased[] } {
  const { codings, list } = selection.terms;
  const { scatter, squares } = selection.total;
  const { dependent } = cholesky(scatter, list.length, checkpoint);
  const names = termNames(selection.terms);
  const named = (j: number) => ({ term: names[j], feature: codings[list[j].feature].name });
  const gaps = range(list.length).filter((j) => {
    const coding = codings[list[j].feature];
    return coding.type === 'categorical' && coding.levelOf[0] === list[j].level;
  });
  // The scatter of two indicators' difference: 0 if no row tells them apart, and otherwise ½ or more.
  const areEqual = (j: number, i: number) => squares[j] + squares[i] - 2 * scatter[j * list.length + i] < 0.25;
  const aliased = dependent.map((j) => {
    const same = gaps.includes(j) ? gaps.find((i) => i < j && areEqual(j, i)) : undefined;
    return { ...named(j), sameGaps: same === undefined ? undefined : named(same) };
  });
  return { ...without(selection, dependent), aliased };
}

/** A variance inflation factor of 100: the other terms explain 99% of this one's variance. */
const STRONG_INFLATION = 100;

/** The number terms that the others all but determine, the worst first. None may be aliased. */
export function collinearTerms({ terms, total }: Selection, checkpoint: Checkpoint): string[] {
  const size = terms.list.length;
  const precision = diagonal(inverse(cholesky(total.scatter, size, checkpoint), checkpoint), size);
  const inflation = total.squares.map((scatter, j) => scatter * precision[j]);
  const names = termNames(terms);
  return range(size)
    .filter((j) => terms.list[j].level < 0 && inflation[j] > STRONG_INFLATION)
    .sort((a, b) => inflation[b] - inflation[a])
    .map((j) => names[j]);
}
