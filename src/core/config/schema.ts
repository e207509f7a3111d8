import * as z from 'zod';
import type { ModelId } from '../models/identity';
import { DEFAULT_MODEL } from '../models/registry';
import {
  between,
  column,
  columns,
  formula,
  label,
  oneOf,
  path,
  positiveNumber,
  recordOf,
  section,
  sheet,
} from '../schema-values';
import { DATE_ORDERS } from '../table/dates';
import { csv } from '../table/reading-options';
import { comparedList, modelName, modelNames, modelSections } from './models-schema';
import { validation } from './validation-schema';
import type { Variant } from './variants';

const SHARE = 'a share above 0 and at most 1';
const share = z.number(SHARE).gt(0, SHARE).max(1, SHARE);

const TOP_SHARE = 'a share between 0 and 1, such as 0.1 for the top 10%';

const RULES = {
  maximize: oneOf(['j_index', 'f_meas', 'mcc']).describe('The metric to make as large as possible.'),
  minSensitivity: share.describe('The least share of the positive class to find.'),
  minPrecision: share.describe('The least share of positive predictions that must be right.'),
  topShare: z
    .number(TOP_SHARE)
    .gt(0, TOP_SHARE)
    .lt(1, TOP_SHARE)
    .describe('The share of the rows to act on, likeliest first: 0.1 calls the top 10% positive.'),
  costs: section({
    falsePositive: positiveNumber.describe('The cost of one false alarm.'),
    falseNegative: positiveNumber.describe('The cost of one miss.'),
  }).describe('Choose the threshold of least total cost.'),
};

const threshold = z
  .union(
    [
      between(0, 1, 'a probability from 0 to 1'),
      section({ maximize: RULES.maximize }),
      section({ minSensitivity: RULES.minSensitivity }),
      section({ minPrecision: RULES.minPrecision }),
      section({ topShare: RULES.topShare }),
      section({ costs: RULES.costs }),
    ],
    'a probability from 0 to 1, or one rule: "maximize", "minSensitivity", "minPrecision", "topShare" or "costs"',
  )
  // Listed outside the branches too, so that the editor offers every rule in place of the one that is there.
  .meta({
    properties: Object.fromEntries(Object.entries(RULES).map(([key, { description }]) => [key, { description }])),
    examples: [
      { maximize: 'j_index' },
      { minSensitivity: 0.9 },
      { minPrecision: 0.8 },
      { topShare: 0.1 },
      { costs: { falsePositive: 1, falseNegative: 5 } },
    ],
  });

export const configSchema = section({
  $schema: z.string('a string').optional().describe('A JSON schema, for other editors.'),
  data: path
    .optional()
    .describe("The table's file, relative to this file. By default, the one that this file is named after."),
  sheet: sheet.optional().describe('The sheet to read, if the table is in a workbook that has several.'),
  derive: recordOf(formula, { type: 'string' }, 'a formula for each new column, such as {"high": "mpg > median(mpg)"}')
    .optional()
    .describe('New columns, each made by a formula such as "log(balance / income)".'),
  filter: formula.optional().describe('The rows to use, by a condition such as "age >= 18".'),
  response: column.describe('The column to predict.'),
  positive: label
    .optional()
    .describe('The event, when there are two classes. By default the affirmative one (yes, 1, true), else the rarer.'),
  features: columns
    .optional()
    .describe(
      'The columns to predict from, or terms such as "log(x)", "a*b" and "ns(x, 4)". By default ".", every usable column.',
    ),
  exclude: columns.default([]).describe('Columns to leave out of the features.'),
  categorical: columns.default([]).describe('Number columns to treat as categories.'),
  numeric: columns.default([]).describe('Columns to treat as numbers. Their other cells count as missing.'),
  threshold: threshold
    .default(0.5)
    .describe('A row is positive when its probability is above this. A rule tunes it within the training rows.'),
  model: z
    .union([modelName, z.string()], 'the name of a model or of a variant, in quotes')
    .default(DEFAULT_MODEL)
    .describe('The model to fit, or the name of a variant in "models".'),
  models: comparedList
    .optional()
    .describe(
      'The models to compare, and variants such as {"model": "knn", "k": 1}. By default, every model that would take under half a minute.',
    ),
  alwaysRun: modelNames.default([]).describe('Models that a default comparison runs however long they take.'),
  ...modelSections,
  validation: validation.prefault({ method: 'cv' }).describe('Which rows are held out to measure the models.'),
  by: columns
    .default([])
    .describe('Columns whose groups each get their own held-out metrics. They need not be features.'),
  missing: oneOf(['impute', 'drop'])
    .default('impute')
    .describe('"impute" fills a missing cell from the training rows; "drop" leaves its row out, as R does.'),
  dateOrder: oneOf(DATE_ORDERS)
    .optional()
    .describe('The order of day, month and year in a date such as 03/04/2024, where a column leaves it open.'),
  seed: z.int('a whole number').default(1).describe('Fixes the shuffle, so that a report can be repeated.'),
  csv: csv.prefault({}).describe('How to read the CSV, where the detected choices are wrong.'),
});

export type Config = Omit<z.output<typeof configSchema>, 'models'> & { models?: ModelId[]; variants: Variant[] };

/** The schema that the editor checks and completes a config by. */
export function configJsonSchema(): Record<string, unknown> {
  return {
    ...z.toJSONSchema(configSchema, { io: 'input', target: 'draft-7' }),
    title: 'Classify CSV config',
    allowComments: true,
    allowTrailingCommas: true,
  };
}
