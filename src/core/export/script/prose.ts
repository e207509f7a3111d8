// The comments that the R script and the Python script share.
import { titleOf } from '../../models/identity';
import type { TimeValidation, Together } from '../../plan/plan';
import { comment, type Lines } from '../source/lines';
import type { ModelSource } from '../source/model-source';
import type { ScriptModel, ScriptPlan } from './script-plan';

export const SHUFFLE = comment("Fisher and Yates's shuffle with the MINSTD generator, which gives the report's split.");
export const GROUP_WEIGHTS = comment("Each group's rows by class. A row weighs more the rarer its class is.");
export const GROUP_FOLDS = comment(
  'Groups stay whole. They are shuffled and taken from large to small, and each joins the fold that holds',
  'least of its classes so far.',
);
export const GROUP_HOLDOUT = comment(
  "Groups stay whole. They are shuffled, and each is held out if it brings the test rows nearer to each class's",
  "share, or gives them their first row of a class. None takes a class's last training row.",
);
export const CHAINED = comment('Rows that are linked, even through other rows, form one group.');
export const PLACEHOLDER = comment('A value that is on most of the rows names no one.');
export const STRATIFIED = comment('Stratified: the rows are shuffled, sorted by class and dealt round the folds.');
export const HOLDOUT = comment('Stratified: each class gives up its share of rows, but at least one and never all.');
export const UNSEEN = comment('A level that the training rows lack is scored as their commonest.');
export const LUMPED = comment('Past 50 levels, the 49 commonest stay and the rest become "(other)".');
export const ALIASED = comment('Leaves out each term that the terms to its left determine.');
export const WIDENED = comment('A class that the training rows lack gets probability 0.');
export const UNDEFINED = comment('An undefined value, such as log(0), is missing.');
export const INPUTS = comment('The columns that the formulas read, on every row of the file.');
export const RANKS = comment('Rows are ranked by log odds, since probabilities near 1 round into false ties.');

export function togetherComment({ subjects, copies }: Together): string {
  const kinds = [
    ...subjects.map(({ name }) => `have the same ${name}`),
    ...(copies ? ['are equal in every feature'] : []),
  ];
  return comment(`Rows stay together when they ${kinds.join(', or ')}.`);
}

export function timeComment({ orderedBy }: TimeValidation): string {
  return comment(orderedBy ? `The latest rows by ${orderedBy} are held out.` : "The file's last rows are held out.");
}

/** The two kinds of feature, each with its variable. A script lists the fewer, and takes the rest for the others. */
export function featureKinds({ numbers, categories }: ScriptPlan) {
  const kinds = [
    { variable: 'numbers', names: numbers },
    { variable: 'categories', names: categories },
  ];
  return kinds.toSorted((a, b) => a.names.length - b.names.length);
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
