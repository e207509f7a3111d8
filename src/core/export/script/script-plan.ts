import { range } from '../../math/vector';
import type { ModelId } from '../../models/identity';
import type { Tuning } from '../../models/model';
import { MODEL_TITLES, type ModelName, type ModelOptions } from '../../models/registry';
import { specOf, type Plan } from '../../plan/plan';
import { addedLevel, MOST_LEVELS } from '../../prepare/coding';
import { variableColumns } from '../../prepare/expansion';
import { rowsByFold } from '../../prepare/row-sets';
import { mostTerms } from '../../prepare/terms';
import type { Analysis } from '../../report/build/analysis';
import type { Report } from '../../report/report';
import { fittedModels } from '../../report/verdict';
import { trainingOn } from '../../resample/dataset';
import { isMissing, type CategoricalColumn, type Column } from '../../table/column';
import { unused, type FitFacts, type PerFold, type TableFacts } from '../source/model-source';
import type { CellSpellings } from './cell-spellings';

export interface ScriptModel {
  name: ModelId;
  model: ModelName;
  /** Heads its column of the results. A plain model's is one word, and a variant's is the user's text. */
  title: string;
  /** What its variables' names start with. */
  prefix: string;
  fit: FitFacts<ModelOptions[ModelName], Tuning>;
  /** Null with more than two classes. */
  threshold: PerFold | null;
}

/** What a script must do to repeat an analysis, in no language yet. Each flag adds lines that few tables need. */
export interface ScriptPlan extends CellSpellings, TableFacts {
  plan: Plan;
  report: Report;
  foldCount: number;
  /** How many rows train, when they all come before the test rows. */
  leadingRows?: number;
  models: ScriptModel[];
  fillsNumbers: boolean;
  /** Some fold's training rows have no value at all in a number column. */
  lacksMedian: boolean;
  lumps: boolean;
  /** The variables of a design that are categories, and no column of the table. */
  computedCategories: CategoricalColumn[];
  /** What a design changes for the terms and the models, which see its columns in place of the features. */
  modelled?: Partial<TableFacts & Pick<ScriptPlan, 'fillsNumbers' | 'lacksMedian' | 'lumps'>>;
  /** Some fold holds out no row of a class. */
  foldLacksClass: boolean;
}

const perFold = (values: number[]): PerFold => (values.every((value) => value === values[0]) ? values[0] : values);

function scriptModelOf(analysis: Analysis, name: ModelId): ScriptModel {
  const { name: model, options } = specOf(analysis.plan, name);
  const variant = analysis.plan.variants.findIndex((one) => one.name === name) + 1;
  const { heldOut, tuned, thresholds } = analysis.thresholded(name);
  const byFold = Object.keys(tuned.finalFit).map((key) => [key, perFold(tuned.folds.map((own) => own[key]))]);
  return {
    name,
    model,
    title: variant ? name : MODEL_TITLES[model].replaceAll(' ', ''),
    prefix: variant ? `${model}${variant}` : model,
    fit: {
      options,
      tuned: Object.fromEntries(byFold),
      finalTuned: tuned.finalFit,
      someHeldOut: (passes) =>
        heldOut.rows.some((row) => passes(heldOut.probabilities(row), tuned.folds[analysis.folds.of[row]])),
    },
    threshold: thresholds && perFold(thresholds.folds),
  };
}

function wordsOf(features: Column[]): ScriptPlan['words'] {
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

export function scriptPlanOf(analysis: Analysis, spellings: CellSpellings): ScriptPlan {
  const { plan, folds, report } = analysis;
  const hasGaps = (column: Column) => plan.rows.some((row) => isMissing(column, row));
  /** True when all the rows that pass lie in one fold, whose training rows then have none. */
  const confined = (passes: (row: number) => boolean) => {
    const first = plan.rows.find(passes);
    if (first === undefined) return true;
    const fold = folds.of[first];
    return !folds.inSample && fold >= 0 && plan.rows.every((row) => folds.of[row] === fold || !passes(row));
  };
  const factsOf = (columns: Column[]) => {
    const numbers = columns.filter((column) => column.type === 'numeric');
    const categories = columns.filter((column) => column.type === 'categorical');
    const mostLevels = categories.reduce((most, column) => Math.max(most, column.levels.length + +hasGaps(column)), 0);
    return {
      numbers: numbers.map(({ name }) => name),
      categories: categories.map(({ name }) => name),
      fillsNumbers: numbers.some(hasGaps),
      lacksMedian: numbers.some((column) => confined((row) => !isMissing(column, row))),
      missingLevel: categories.some(hasGaps),
      mostLevels,
      lumps: mostLevels > MOST_LEVELS,
      isWide: mostTerms(columns) >= plan.rows.length,
    };
  };
  const { design } = plan;
  const variables = variableColumns(design, plan.features);
  const modelled = design && {
    ...factsOf(trainingOn(plan, analysis.resampling.trained).features),
    lumps: factsOf(variables).lumps,
  };
  const models = fittedModels(report).map(({ name }) => scriptModelOf(analysis, name));
  const isHeld = (row: number) => folds.of[row] >= 0;
  const firstHeld = plan.rows.findIndex(isHeld);
  const classes = range(plan.classes.length);
  return {
    ...spellings,
    plan,
    report,
    positive: plan.positive,
    noteCodes: report.notes.map(({ code }) => code),
    foldCount: folds.count,
    leadingRows: plan.rows.subarray(firstHeld).every(isHeld) ? firstHeld : undefined,
    models,
    ...factsOf(plan.features),
    modelled,
    computedCategories: variables.flatMap((column, v) =>
      column.type === 'categorical' && design && design.variables[v].formula.op !== 'column' ? column : [],
    ),
    words: wordsOf([...new Set([...plan.features, ...variables])]),
    lacksClass: classes.some((k) => confined((row) => plan.y[row] === k)),
    foldLacksClass: rowsByFold(folds, plan.rows).some((rows) =>
      classes.some((k) => !rows.some((row) => plan.y[row] === k)),
    ),
  };
}
