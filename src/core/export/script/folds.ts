// The part of a script that holds rows out: which steps each kind of validation takes, and the comments on them.
import type { Together } from '../../plan/plan';
import { blocks, comment, lines, type Lines } from '../source/lines';
import type { ScriptPlan } from './script-plan';

/** How one language writes each step. */
export interface FoldWriter {
  /** Defines `shuffle`, whose generator starts at `seed` + 1. */
  shuffle(seed: number): string;
  /** These two define `group`. */
  together(script: ScriptPlan, together: Together): Lines;
  groupsOf(column: string): string;
  /** Defines `counts`, `totals` and `weight` from `group`. */
  groupCounts: string;
  /** These four define `fold`. */
  foldOfEachRow: string;
  foldOfEachGroup: string;
  rowFolds(count: number): Lines;
  groupFolds(count: number): Lines;
  /** These six define `test`. */
  rowHoldout(share: number): Lines;
  groupHoldout(share: number): Lines;
  from(column: string, least: string | number): string;
  after(rows: number): string;
  among(column: string, values: (string | number)[]): string;
  where(column: string): string;
  /** Defines `test`, unless reading the files has. */
  testFile?: string;
  trainOnRest: string;
  trainAndTestOnAll: string;
}

const SHUFFLE = comment("Fisher and Yates's shuffle with the MINSTD generator, which gives the report's split.");
const GROUP_WEIGHTS = comment("Each group's rows by class. A row weighs more the rarer its class is.");
const GROUP_FOLDS = comment(
  'Groups stay whole. They are shuffled and taken from large to small, and each joins the fold that holds',
  'least of its classes so far.',
);
const GROUP_HOLDOUT = comment(
  "Groups stay whole. They are shuffled, and each is held out if it brings the test rows nearer to each class's",
  "share, or gives them their first row of a class. None takes a class's last training row.",
);
const STRATIFIED = comment('Stratified: the rows are shuffled, sorted by class and dealt round the folds.');
const HOLDOUT = comment('Stratified: each class gives up its share of rows, but at least one and never all.');

/** By one comparison where the cells allow it, else by place in a sorted file, else by a list of the cells. */
function latestRows({ testFrom, leadingRows, testValues }: ScriptPlan, column: string, write: FoldWriter): string {
  if (testFrom !== undefined) return write.from(column, testFrom);
  return leadingRows ? write.after(leadingRows) : write.among(column, testValues);
}

/** Defines `fold`; or, where there is one split, `train` and `test`. */
export function foldLines(script: ScriptPlan, write: FoldWriter): string {
  const { plan, foldCount, testValues, formulas } = script;
  const { validation } = plan;
  const shuffle = [SHUFFLE, write.shuffle(Math.abs(plan.seed) % 2147483646)];
  const counts = [GROUP_WEIGHTS, write.groupCounts];
  const split = (...test: Lines[]) => lines(test, write.trainOnRest);
  const groupFolds = (group: Lines, groups: number) =>
    groups === foldCount
      ? lines(group, comment('Each group is a fold.'), write.foldOfEachGroup)
      : blocks(shuffle, group, counts, [GROUP_FOLDS, write.groupFolds(foldCount)]);
  switch (validation.method) {
    case 'cv': {
      const { together } = validation;
      if (together) return groupFolds(write.together(script, together), together.groups);
      return blocks(shuffle, [STRATIFIED, write.rowFolds(foldCount)]);
    }
    case 'holdout': {
      const { together, testFraction } = validation;
      if (!together) return blocks(shuffle, split(HOLDOUT, write.rowHoldout(testFraction)));
      return blocks(
        shuffle,
        write.together(script, together),
        counts,
        split(GROUP_HOLDOUT, write.groupHoldout(testFraction)),
      );
    }
    case 'groups':
      return groupFolds(write.groupsOf(validation.column), validation.groups);
    case 'time': {
      const { orderedBy = '' } = validation;
      const which = orderedBy ? `The latest rows by ${orderedBy}` : "The file's last rows";
      return split(comment(`${which} are held out.`), latestRows(script, orderedBy, write));
    }
    case 'split':
      return split(
        'where' in validation ? write.where(formulas!.testColumn) : write.among(validation.column, testValues),
      );
    case 'file':
      return split(write.testFile);
    case 'loo':
      return lines(comment('Each row is held out in turn.'), write.foldOfEachRow);
    case 'training':
      return lines(comment('No row is held out: the figures are training error.'), write.trainAndTestOnAll);
  }
}
