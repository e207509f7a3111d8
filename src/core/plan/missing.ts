import { addedLevel } from '../prepare/coding';
import { setTo, type Note } from '../problem';
import type { Column } from '../table/column';
import { rowsWhere } from '../table/profile';
import { counted, countText, listed, shortened } from '../text/wording';

const PLACE = { file: 'config', path: ['missing'] } satisfies Note['place'];

export const IMPUTE = setTo('Fill in missing cells', ['missing'], 'impute');

const gapsOf = (columns: Column[]) =>
  listed(
    columns
      .toSorted((a, b) => b.missing - a.missing)
      .map(({ name, missing }) => `${shortened(name)} (${countText(missing)})`),
  );

export const missingPhrase = (features: Column[]) =>
  `a missing cell in ${gapsOf(features.filter(({ missing }) => missing > 0))}`;

export function completeRows(features: Column[], rows: Int32Array): Int32Array {
  return features
    .filter(({ missing }) => missing > 0)
    .reduce(
      (kept, column) =>
        rowsWhere(
          kept,
          column.type === 'numeric' ? (row) => !Number.isNaN(column.values[row]) : (row) => column.codes[row] >= 0,
        ),
      rows,
    );
}

export function incompleteNotes(features: Column[], before: number, after: number, file: string): Note[] {
  if (after === before) return [];
  const message = `Dropped ${counted(before - after, 'row')} of ${file} with ${missingPhrase(features)}.`;
  return [
    { code: 'dropped-rows', severity: 2 * after < before ? 'warning' : 'info', message, place: PLACE, fixes: [IMPUTE] },
  ];
}

export function imputedNotes(features: Column[]): Note[] {
  const [numbers, categories] = (['numeric', 'categorical'] as const).map((type) =>
    features.filter((column) => column.type === type && column.missing > 0),
  );
  const levels = new Set(categories.map((column) => addedLevel('missing', 'levels' in column ? column.levels : [])));
  const clauses = [
    ...(numbers.length > 0 ? [`in ${gapsOf(numbers)} get the training rows' median`] : []),
    ...(categories.length > 0 ? [`in ${gapsOf(categories)} form a level, ${[...levels].join(' or ')}`] : []),
  ];
  if (clauses.length === 0) return [];
  const fixes = [setTo('Drop rows with a missing cell', ['missing'], 'drop')];
  return [
    { code: 'imputed', severity: 'info', message: `Missing cells ${clauses.join('; those ')}.`, place: PLACE, fixes },
  ];
}
