import * as z from 'zod';
import { column, flag, formula, labels, oneOf, path, section, sheet, wholeFrom } from '../schema-values';
import { DATE_ORDERS } from '../table/dates';

const METHODS = {
  cv: 'Stratified cross-validation, shuffled by the seed.',
  holdout: 'One stratified split, drawn by the seed.',
  time: 'Train on the earlier rows and test on the latest.',
  split: 'Hold out the rows that have given values in a column, or that meet a condition.',
  groups: 'Cross-validation that never splits a group, such as a patient or a site.',
  file: 'Train on this file and test on another.',
  loo: 'Leave out each row in turn.',
  training: 'Hold nothing out. The figures are training error, which flatters.',
};
const method = <T extends keyof typeof METHODS>(name: T) => z.literal(name).describe(METHODS[name]);

const folds = wholeFrom(2).default(10).describe('The number of folds.');
const FRACTION = 'a share between 0 and 1';
const fraction = z.number(FRACTION).gt(0, FRACTION).lt(1, FRACTION);

const SPLIT_NEEDS = {
  column: 'a column name, in quotes; or else a condition under "where"',
  test: 'a list of strings, numbers or booleans',
};

export const LATEST_SHARE = 0.2;

/** The keys of the methods that draw rows at random. */
const drawn = {
  keepTogether: z
    .union([z.literal('auto'), z.literal(false), column], '"auto", a column name, or false')
    .default('auto')
    .describe('The column whose rows share a fold. "auto" finds subjects and copies; false draws each row alone.'),
  checkOrder: flag
    .default(true)
    .describe('Whether the latest rows are tested too, when the table seems to be in time order.'),
};

export const validation = z
  .discriminatedUnion(
    'method',
    [
      section({ method: method('cv').default('cv'), folds, ...drawn }),
      section({
        method: method('holdout'),
        testFraction: fraction.default(0.25).describe('The share of the rows to hold out.'),
        ...drawn,
      }),
      section({
        method: method('time'),
        column: column.optional().describe("The dates or numbers that order the rows. By default, the file's order."),
        testFraction: fraction.default(LATEST_SHARE).describe('The share of the rows, the latest, to hold out.'),
        dateOrder: oneOf(DATE_ORDERS)
          .optional()
          .describe('The order of day, month and year in a date such as 03/04/2024, where the column leaves it open.'),
      }),
      section({
        method: method('split'),
        column: column.optional().describe('The column that marks the test rows.'),
        test: labels.optional().describe('The values that mark a test row.'),
        where: formula.optional().describe('In place of a column and its values: a condition, such as "Year > 2008".'),
      }).superRefine((given, context) => {
        const isWrong = (key: 'column' | 'test') => (given[key] === undefined) === (given.where === undefined);
        const key = (['column', 'test'] as const).find(isWrong);
        if (key)
          context.addIssue({
            code: 'custom',
            path: [key],
            message: given.where === undefined ? SPLIT_NEEDS[key] : 'left out beside validation.where',
          });
      }),
      section({
        method: method('groups'),
        column: column.describe("The column that names each row's group."),
        folds,
      }),
      section({
        method: method('file'),
        test: path.describe('The file of test rows, relative to the config.'),
        sheet: sheet.optional().describe('Its sheet, if it is a workbook that has several.'),
      }),
      section({ method: method('loo') }),
      section({ method: method('training') }),
    ],
    {
      error: ({ code }) =>
        code === 'invalid_union'
          ? `one of "${Object.keys(METHODS).join('", "')}"`
          : 'an object, such as {"method": "cv", "folds": 10}',
    },
  )
  // The editor completes from the one branch that fits best so far, so the methods are also listed outside them all.
  .meta({
    properties: {
      method: {
        description: 'How rows are held out.',
        enum: Object.keys(METHODS),
        enumDescriptions: Object.values(METHODS),
      },
    },
  });
