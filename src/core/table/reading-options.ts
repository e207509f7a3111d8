import * as z from 'zod';
import { columns, flag, labels, oneOf, recordOf, section, wholeFrom } from '../schema-values';

/** The keys under `csv`. */
export const csv = section({
  delimiter: oneOf([',', ';', '|', '\t']).optional().describe('What separates the cells. Detected by default.'),
  decimal: oneOf(['.', ',']).optional().describe('The decimal mark. Detected by default.'),
  encoding: z
    .string('the name of an encoding, such as "windows-1252"')
    .optional()
    .describe('The text encoding, such as "windows-1252". A byte order mark overrides it. The default is UTF-8.'),
  headerLine: wholeFrom(0)
    .optional()
    .describe('The line that holds the column names, counted from 1; 0 when there is none. Detected by default.'),
  missingValues: labels
    .optional()
    .describe(
      'The words for a missing cell, in any case, in place of NA, N/A, NaN, null, ?, a period and spreadsheet errors.',
    ),
  missingNumbers: recordOf(
    z.array(z.number()),
    { type: 'array', items: { type: 'number' } },
    'a list of numbers for each column, such as {"age": [-999]}',
  )
    .optional()
    .describe(
      'For a column, the numbers that mean a missing cell, in place of the codes that are detected. [] keeps them all.',
    ),
  fractions: recordOf(z.boolean(), { type: 'boolean' }, 'true or false for each column, such as {"rate": false}')
    .optional()
    .describe(
      'For a column with some percentages, whether its bare numbers are fractions, so that 0.5 is 50%. Detected by default.',
    ),
  caseSensitive: flag
    .optional()
    .describe('Whether labels that differ only in case stay apart. By default, only evident slips are merged.'),
  mergeCase: columns.optional().describe('Columns in which labels that differ only in case are one label.'),
});

export type ReadingOptions = z.output<typeof csv>;
