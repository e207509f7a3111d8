// The comments that the R script and the Python script share.
import { titleOf } from '../../models/identity';
import type { Together } from '../../plan/plan';
import { MOST_LEVELS } from '../../prepare/coding';
import { comment, type Lines } from '../source/lines';
import type { ModelSource } from '../source/model-source';
import type { ScriptModel, ScriptPlan } from './script-plan';

export const CHAINED = comment('Rows that are linked, even through other rows, form one group.');
export const PLACEHOLDER = comment('A value that is on most of the rows names no one.');
export const UNSEEN = comment('A level that the training rows lack is scored as their commonest.');
export const LUMPED = comment(
  `Past ${MOST_LEVELS} levels, the ${MOST_LEVELS - 1} commonest stay and the rest become "(other)".`,
);
export const ALIASED = comment('Leaves out each term that the terms to its left determine.');
export const WIDENED = comment('A class that the training rows lack gets probability 0.');
export const UNDEFINED = comment('An undefined value, such as log(0), is missing.');
export const UNDER_TABLE = comment('The rows under the table, such as totals, are left out.');

export const INPUTS = comment('The columns that the formulas read, on every row of the file.');
export const RESCALED = comment('Percentages and fractions, on one scale.');
export const RESPELT = comment('Other spellings of the same value, or of a missing cell.');
export const BY_VALUE = comment('These levels sort by value, not as text.');
export const AS_SECONDS = comment('Dates become seconds since 1970.');
export const RANKS = comment('Rows are ranked by log odds, since probabilities near 1 round into false ties.');

export function togetherComment({ subjects, copies }: Together): string {
  const kinds = [
    ...subjects.map(({ name }) => `have the same ${name}`),
    ...(copies ? ['are equal in every feature'] : []),
  ];
  return comment(`Rows stay together when they ${kinds.join(', or ')}.`);
}

export function termsComment({ fillsNumbers }: ScriptPlan): string {
  return comment(
    'Whatever is learnt here is learnt from the training rows alone.',
    fillsNumbers && 'A missing number gets their median.',
    'A term that is constant on them is left out.',
  );
}

export function onlyCloseComment({ name }: ScriptModel, { onlyClose }: ModelSource): Lines {
  return onlyClose && comment(`${titleOf(name)}: these figures can only be close to the report's.`, onlyClose);
}

export function aucComment({ report, plan, foldCount }: ScriptPlan): string {
  if (report.validation.separateCurves) {
    return comment(
      'There is no AUC here: no fold holds two classes, and pooling the folds would bias it.',
      'The report takes it from a separate 10-fold run.',
    );
  }
  const pairs = plan.positive === null && "Hand and Till's AUC is the mean over all ordered pairs of classes.";
  const folds = foldCount > 1 && 'AUC is averaged over the folds, since pooling them biases it.';
  return pairs || folds ? comment(pairs, folds) : '';
}

export const AT_THRESHOLD = comment(
  'Rounding can put a probability a hair off the threshold, which should not decide the class.',
);
export const TIED_CLASSES = comment('A tie goes to the first class, even where rounding has parted the probabilities.');
