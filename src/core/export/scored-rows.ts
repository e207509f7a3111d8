import { predictor } from '../explain/held-out-rows';
import { rowFilter } from '../explain/row-filter';
import { range } from '../math/vector';
import type { ModelId } from '../models/identity';
import { definitionOf, type ModelName } from '../models/registry';
import { variableColumns } from '../prepare/expansion';
import { soleFolds } from '../prepare/row-sets';
import { reasonText, ROW_REASONS, type Reason } from '../reasons/reason';
import type { Analysis } from '../report/build/analysis';
import type { RowFilter } from '../report/questions';
import { isMissing, type Column } from '../table/column';
import type { Table, TableForm } from '../table/table';
import { caseKey } from '../table/text';
import { listed, shortened } from '../text/wording';

/** Columns to put after a table's own. A number is written with the table's decimal mark. */
export interface Addition {
  names: string[];
  /** `place` counts the written rows from 0. */
  cells(row: number, place: number): (string | number)[];
  /** Which rows to write. By default, all. */
  keeps?(row: number): boolean;
  /** These rows alone, in this order. */
  order?: Int32Array;
  /** Every text that the cells draw on, but for ASCII. */
  vocabulary: string[];
}

const ANY_NAME = { nameKey: (name: string) => name, allowedName: (stem: string, ending: string) => stem + ending };

/**
 * A name that the table has already, in any case, or that an earlier stem has, gets _2, _3 and so on. A database has
 * its own rules for which names are allowed and which are the same.
 */
export function addedNames(
  { columns }: Pick<TableForm, 'columns'>,
  stems: string[],
  { nameKey, allowedName } = ANY_NAME,
): string[] {
  const theirs = new Set(columns.map(({ name }) => caseKey(nameKey(name))));
  const ours = new Set<string>();
  const isTaken = (key: string) => theirs.has(caseKey(key)) || ours.has(key);
  return stems.map((stem) => {
    let name = allowedName(stem, '');
    for (let repeat = 2; isTaken(nameKey(name)); repeat++) name = allowedName(stem, `_${repeat}`);
    ours.add(nameKey(name));
    return name;
  });
}

export const probabilityNames = (classes: string[]) => classes.map((label) => `p_${label}`);

export const reasonNames = (count: number) => range(count).map((i) => `reason_${i + 1}`);

export const reasonCells = (reasons: Reason[], count: number) =>
  range(count).map((i) => (i < reasons.length ? reasonText(reasons[i]) : ''));

export const vocabularyOf = (classes: string[], columns: Column[]) =>
  classes.concat(
    ...columns.map((column) => [column.name].concat(column.type === 'numeric' ? [] : column.levels).map(shortened)),
  );

/** A note names this many columns of a kind, so that on a wide table it still fits in a spreadsheet's cell. */
const MOST_NAMED = 50;

/** A sentence of a row's note, or none where there are no items. */
export function remarkOn(what: string, items: string[]): string[] {
  if (items.length === 0) return [];
  return [`${what}: ${items.length > MOST_NAMED ? listed(items, MOST_NAMED) : items.join(', ')}.`];
}

/** What was made up for a row: `unseen` are the features whose level the training rows lack. */
export function cellRemarks(model: ModelName, features: Column[], row: number, unseen: Column[]): string[] {
  const missing = features.filter((column) => isMissing(column, row));
  if (missing.length === 0 && unseen.length === 0) return [];
  const levels = unseen.flatMap((column) =>
    column.type === 'categorical' && column.codes[row] >= 0
      ? `${shortened(column.name)}=${shortened(column.levels[column.codes[row]])}`
      : [],
  );
  const names = (type: Column['type'], isUnseen = false) =>
    missing
      .filter((column) => column.type === type && unseen.includes(column) === isUnseen)
      .map(({ name }) => shortened(name));
  const { takesMissing, skipsUnseenLevels } = definitionOf(model);
  const kinds: [string, string[]][] = [
    [`Unseen level, scored ${skipsUnseenLevels ? 'without it' : 'as the commonest'}`, levels],
    [
      `Missing or not a number, ${takesMissing ? 'scored without it' : 'filled with the training median'}`,
      names('numeric'),
    ],
    ['Missing, scored like the training rows that lack it', names('categorical')],
    [
      `Missing, ${skipsUnseenLevels ? 'scored without it' : 'filled with the commonest level'}`,
      names('categorical', true),
    ],
  ];
  return kinds.flatMap(([what, items]) => remarkOn(what, items));
}

/** For each category and code plus one, the fold that alone holds it, so that its training rows lack it; else negative. */
function levelsOfOneFold({ plan, folds }: Analysis, features: Column[]): Map<Column, Int32Array> {
  const categories = folds.inSample ? [] : features.filter((column) => column.type === 'categorical');
  return new Map(categories.map((column) => [column, soleFolds(folds, plan.rows, column.codes, column.levels.length)]));
}

/**
 * Each row's held-out prediction, or only those of the rows in `cell`. `table` is the data file's, or the test file's
 * under `file` validation. `reasons` are those of the cell's rows.
 */
export function heldOutRows(
  analysis: Analysis,
  model: ModelId,
  table: Table,
  cell?: RowFilter,
  reasons?: Map<number, Reason[]>,
): Addition {
  const { plan, folds } = analysis;
  const thresholded = analysis.thresholded(model);
  const predict = predictor(plan, thresholded, cell?.threshold);
  const { classes, validation } = plan;
  const features = variableColumns(plan.design, plan.features);
  const first = validation.method === 'file' ? validation.firstTestRow : 0;
  const lone = levelsOfOneFold(analysis, features);
  const reasonCount = reasons ? ROW_REASONS : 0;
  const blanks = ['', ...classes.map(() => ''), ''];
  const cells = (tableRow: number) => {
    const row = first + tableRow;
    if (plan.y[row] < 0) return [...blanks, 'Left out of the analysis.'];
    if (folds.of[row] < 0) return [...blanks, 'Used for training only.'];
    const unseen = features.filter(
      (column) => column.type === 'categorical' && (lone.get(column)?.[column.codes[row] + 1] ?? -1) >= 0,
    );
    const note = [
      ...(folds.inSample ? ['Not held out: the model was fitted on this row.'] : []),
      ...cellRemarks(thresholded.resampled.setup.spec.name, features, row, unseen),
    ];
    return [
      classes[predict(row)],
      ...thresholded.heldOut.probabilities(row),
      ...reasonCells(reasons?.get(row) ?? [], reasonCount),
      folds.of[row] + 1,
      note.join(' '),
    ];
  };
  const passes = cell && rowFilter(plan, thresholded, cell, predict);
  const keeps = (tableRow: number) => !passes || (folds.of[first + tableRow] >= 0 && passes(first + tableRow));
  const names = addedNames(table, [
    'predicted',
    ...probabilityNames(classes),
    ...reasonNames(reasonCount),
    'fold',
    'note',
  ]);
  return { names, cells, keeps, vocabulary: vocabularyOf(classes, features) };
}
