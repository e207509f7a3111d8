// What logistic regression, LDA and QDA share.
import { classMoments } from '../prepare/moments';
import { axisTable, axisTerms, rowSpace, type RowSpace } from '../prepare/row-space';
import { collinearTerms, isWide, selectionOf, type Aliased, type Selection } from '../prepare/selection';
import type { Note } from '../problem';
import type { Checkpoint } from '../task-context';
import { counted, listed, quote } from '../text/wording';
import type { Size, Training } from './model';

/** The row space of a wide selection. It is a copy of the rows, so a fit does not hold it. */
export function spaceOf(selection: Selection, training: Training, checkpoint: Checkpoint): RowSpace | undefined {
  return isWide(selection) ? training.cache.of(rowSpace, () => rowSpace(selection, training, checkpoint)) : undefined;
}

/** The same training rows on the axes of their row space. */
export function inRowSpace(training: Training, space: RowSpace): Training {
  const { axes, coordinates } = space;
  const sample = {
    ...training,
    ...axisTable(coordinates.length, axes.length, (row, a) => coordinates[row][axes[a]]),
    y: training.rows.map((row) => training.y[row]),
  };
  const terms = axisTerms(space);
  return {
    ...sample,
    codings: () => terms.codings,
    moments: (subCheckpoint) => selectionOf(terms, classMoments(terms, sample, subCheckpoint)),
    innerFolds() {
      const folds = training.innerFolds();
      return { ...folds, of: training.rows.map((row) => folds.of[row]) };
    },
  };
}

/**
 * What a wide fit costs before and after its work on the axes: the effort to find the row space and to lift one
 * function for each class, and the memory of that and of a block of terms. Both are 0 where the rows are more.
 */
export function rowSpaceCost({ rows, terms, classes }: Omit<Size, 'features'>): { effort: number; memory: number } {
  if (terms < rows) return { effort: 0, memory: 0 };
  return {
    effort: terms * (rows ** 2 / 2 + rows * (100 + classes) + 5000) + rows ** 3 / 4,
    memory: 32 * rows ** 2 + terms * (3000 + 200 * classes),
  };
}

/** The sets of columns with the same gaps that get a sentence each. */
const MOST_SHARED_GAPS = 3;

export function aliasedRemarks(aliased: Aliased[]): Note[] {
  if (aliased.length === 0) return [];
  const kept = new Map(aliased.flatMap(({ sameGaps }) => (sameGaps ? [[sameGaps.term, sameGaps.feature]] : [])));
  const told = [...kept].slice(0, MOST_SHARED_GAPS);
  const sentences = told.map(([term, feature]) => {
    const alike = aliased.filter(({ sameGaps }) => sameGaps?.term === term).map((one) => one.feature);
    const [verb, all] = alike.length === 1 ? ['is', 'both'] : ['are', 'them all'];
    return `${listed(alike)} ${verb} missing in the same rows as ${feature}, so the term ${term} stands for ${all}`;
  });
  const others = aliased
    .filter(({ sameGaps }) => !told.some(([term]) => term === sameGaps?.term))
    .map(({ term }) => term);
  const them = others.length === 1 ? 'it' : 'them';
  if (others.length > 0)
    sentences.push(`${listed(others)} left the fit, since the terms before ${them} determine ${them}`);
  return [{ code: 'aliased', severity: 'info', message: sentences.join('. ') }];
}

export function collinearityNotes(selection: Selection, checkpoint: Checkpoint): Note[] {
  const names = collinearTerms(selection, checkpoint);
  if (names.length === 0) return [];
  const message =
    `Other features explain over 99% of the variance of ${listed(names)}. ` +
    'Predictions are not harmed, but single coefficients are unstable.';
  return [{ code: 'collinear', severity: 'info', message }];
}

/** Warns when the smallest class has fewer than `perTerm` rows for each term. */
export function fewRowsNotes(title: string, training: Training, selection: Selection, perTerm: number): Note[] {
  const counts = selection.byClass.map(({ count }) => count);
  const fewest = Math.min(...counts);
  const terms = selection.terms.list.length;
  if (fewest >= perTerm * terms) return [];
  const message =
    `${title} fits ${counted(terms, 'term')} with only ${counted(fewest, 'row')} of ` +
    `${quote(training.classes[counts.indexOf(fewest)])}, so its estimates are noisy.${terms > 1 ? ' Fewer features may do better.' : ''}`;
  return [{ code: 'few-rows', severity: 'warning', message }];
}
