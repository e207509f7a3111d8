import { range } from '../../math/vector';
import { MODEL_TITLES, type ModelName } from '../../models/registry';
import type { Plan } from '../../plan/plan';
import { addedLevel, MOST_LEVELS } from '../../prepare/coding';
import { rowsByFold } from '../../prepare/row-sets';
import type { Analysis } from '../../report/build/analysis';
import type { Report } from '../../report/report';
import { fittedModels } from '../../report/verdict';
import type { Column } from '../../table/column';
import { isMissing } from '../scored-rows';
import type { CellSpellings } from './cell-spellings';

/** One value for every fold, or a value for each. */
export type PerFold = number | number[];

export interface ScriptModel {
  name: ModelName;
  title: string;
  /** The penalty, the regularization or k. */
  setting: PerFold;
  /** True when the engine chose the setting, and the config did not. */
  tuned: boolean;
  /** True when every fit, the shown one too, has a setting of 0. */
  plain: boolean;
  /** Null with more than two classes. */
  threshold: PerFold | null;
}

/** What a script must do to repeat an analysis, in no language yet. Each flag turns on lines that most tables spare. */
export interface ScriptPlan extends CellSpellings {
  plan: Plan;
  report: Report;
  foldCount: number;
  /** How many rows train, when they all come before the test rows. */
  leadingRows?: number;
  models: ScriptModel[];
  numbers: string[];
  categories: string[];
  /** Words that the script adds to the table's own names and labels, and that clash with none of them. */
  words: Record<'missing' | 'other' | 'equals', string>;
  fillsNumbers: boolean;
  /** Some fold's training rows have no value at all in a number column. */
  lacksMedian: boolean;
  missingLevel: boolean;
  lumps: boolean;
  /** Some fold's training rows lack a class. */
  lacksClass: boolean;
  /** Some fold holds out no row of a class. */
  foldLacksClass: boolean;
  /** More than k rows voted for some held-out row. */
  tiedNeighbours: boolean;
}

export const fits = ({ models }: ScriptPlan, model: ModelName) => models.some(({ name }) => name === model);
export const isAlwaysPositive = (setting: PerFold) => [setting].flat().every((value) => value > 0);

const perFold = (values: number[]): PerFold => (values.every((value) => value === values[0]) ? values[0] : values);

function modelRecipe(analysis: Analysis, name: ModelName): ScriptModel {
  const { plan } = analysis;
  const { tuned, thresholds } = analysis.thresholded(name);
  const { logistic, lda, qda, knn } = plan.options;
  const asked = { logistic: logistic.penalty, lda: lda.regularization, qda: qda.regularization, knn: knn.k }[name];
  const setting = perFold(tuned.folds.map((own) => Object.values(own)[0]));
  return {
    name,
    title: MODEL_TITLES[name],
    setting,
    tuned: asked === 'auto',
    plain: setting === 0 && Object.values(tuned.finalFit)[0] === 0,
    threshold: thresholds && perFold(thresholds.folds),
  };
}

/** With exactly k voters, every share is a whole number of kths. */
function hasTiedNeighbours(analysis: Analysis): boolean {
  const { heldOut, tuned } = analysis.thresholded('knn');
  return heldOut.rows.some((row) => {
    const { k } = tuned.folds[analysis.folds.of[row]];
    return heldOut.probabilities(row).some((share) => Math.abs(share * k - Math.round(share * k)) > 1e-9);
  });
}

/** The first of `word`, `word_`, `word__` and so on that is free. */
export function unused(word: string, isTaken: (word: string) => boolean): string {
  return isTaken(word) ? unused(`${word}_`, isTaken) : word;
}

function wordsOf({ features }: Plan): ScriptPlan['words'] {
  const categories = features.filter((column) => column.type === 'categorical');
  const labels = categories.flatMap(({ levels }) => levels);
  const startsAName = (sign: string) =>
    features.some(({ name }) => name.includes(sign) && categories.some((other) => name.startsWith(other.name + sign)));
  return {
    missing: addedLevel('missing', labels),
    other: addedLevel('other', labels),
    equals: unused('=', startsAName),
  };
}

export function scriptPlanOf(analysis: Analysis, survey: CellSpellings): ScriptPlan {
  const { plan, folds, report } = analysis;
  const ofType = (type: Column['type']) => plan.features.filter((column) => column.type === type);
  const hasGaps = (column: Column) => plan.rows.some((row) => isMissing(column, row));
  /** True when all the rows that pass lie in one fold, whose training rows then have none. */
  const confined = (passes: (row: number) => boolean) => {
    const first = plan.rows.find(passes);
    if (first === undefined) return true;
    const fold = folds.of[first];
    return !folds.inSample && fold >= 0 && plan.rows.every((row) => folds.of[row] === fold || !passes(row));
  };
  const models = fittedModels(report).map(({ name }) => modelRecipe(analysis, name));
  const isHeld = (row: number) => folds.of[row] >= 0;
  const firstHeld = plan.rows.findIndex(isHeld);
  const classes = range(plan.classes.length);
  return {
    ...survey,
    plan,
    report,
    foldCount: folds.count,
    leadingRows: plan.rows.subarray(firstHeld).every(isHeld) ? firstHeld : undefined,
    models,
    numbers: ofType('numeric').map(({ name }) => name),
    categories: ofType('categorical').map(({ name }) => name),
    words: wordsOf(plan),
    fillsNumbers: ofType('numeric').some(hasGaps),
    lacksMedian: ofType('numeric').some((column) => confined((row) => !isMissing(column, row))),
    missingLevel: ofType('categorical').some(hasGaps),
    lumps: plan.features.some(
      (column) => column.type === 'categorical' && column.levels.length + Number(hasGaps(column)) > MOST_LEVELS,
    ),
    lacksClass: classes.some((k) => confined((row) => plan.y[row] === k)),
    foldLacksClass: rowsByFold(folds, plan.rows).some((rows) =>
      classes.some((k) => !rows.some((row) => plan.y[row] === k)),
    ),
    tiedNeighbours: models.some(({ name }) => name === 'knn') && hasTiedNeighbours(analysis),
  };
}
