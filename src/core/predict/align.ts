import { straysOf } from '../plan/checks/column-notes';
import { findColumn } from '../plan/names';
import type { Plan } from '../plan/plan';
import { Fault } from '../problem';
import { amountsLike, missingCodeTest } from '../table/amounts';
import { distinctNumbers, MOST_COUNTED, takeCensus, withoutNumbers, type Census } from '../table/census';
import type { CategoricalColumn, Column, NumericColumn } from '../table/column';
import type { Range } from '../table/far-values';
import { isWord, labelsOf, levelCodes, levelFinder } from '../table/labels';
import { allRows, caseChoice } from '../table/profile';
import type { Cells, Table } from '../table/table';
import { nearest } from '../text/nearest';
import { listed, quote } from '../text/wording';

type Training = Pick<Plan, 'features' | 'response' | 'classes'>;

/**
 * A second file's columns, matched by name to the plan's features and typed like them. A category's levels start with
 * the training column's, and go on with any that it lacked.
 */
export function alignFeatures({ features }: Training, table: Table): Column[] {
  return columnsNamed(
    table,
    features.map(({ name }) => name),
  ).map((cells, j) => {
    const feature = features[j];
    return feature.type === 'numeric' ? asNumbers(feature, table, cells) : asLabels(feature, table, cells);
  });
}

/** The second file's response, if it has one. Its levels start with the plan's classes. */
export function alignResponse({ response, classes }: Training, table: Table): CategoricalColumn | undefined {
  const cells = findColumn(table, response);
  if (!cells) return undefined;
  const known = classes.map(Number);
  const range: Range = [Math.min(...known), Math.max(...known)];
  const isCode = missingCodeTest({ signs: [], range, meant: [], outliers: [] });
  const codes = cells.numbers ? [...distinctNumbers(cells.numbers, allRows(table), MOST_COUNTED)].filter(isCode) : [];
  return asLabels({ name: response, levels: classes }, table, withoutNumbers(cells, codes));
}

export function columnsNamed(table: Table, names: string[]): Cells[] {
  const found = names.map((name) => findColumn(table, name));
  const lacking = names.filter((_, j) => !found[j]);
  if (lacking.length === 0) return found.filter((cells) => cells !== undefined);
  const spare = table.columns.filter((cells) => !found.includes(cells)).map(({ name }) => name);
  const near = nearest(lacking[0], spare);
  const wayOut = near ? `Rename ${quote(near)} if that is ${quote(lacking[0])}.` : 'Add it there, or fit without it.';
  throw new Fault(`${table.file} lacks ${listed(lacking.map(quote))}, which the model needs. ${wayOut}`, {
    place: { file: 'other', line: table.dialect.headerLine || 1 },
  });
}

export function censusLike(feature: Pick<NumericColumn, 'unit'>, table: Table, cells: Cells): Census {
  if (cells.overflowed) throw new Fault(`In ${table.file}, ${cells.name} has more distinct texts than memory allows.`);
  // An empty unit, so that 5 lb is not read as a number for a column that was trained without one.
  return takeCensus(table, cells, allRows(table), feature.unit ?? '');
}

function asNumbers(feature: NumericColumn, table: Table, cells: Cells): NumericColumn {
  const census = censusLike(feature, table, cells);
  if (census.filled - census.numbers > Math.max(2, census.numbers)) {
    const { phrase, line } = straysOf({ name: cells.name, census }, table);
    throw new Fault(`The model needs numbers, but ${table.file} has ${phrase}. Correct those cells, or empty them.`, {
      place: { file: 'other', line },
    });
  }
  return amountsLike(feature, table, census, allRows(table));
}

function asLabels(
  { name, levels }: Pick<CategoricalColumn, 'name' | 'levels'>,
  table: Table,
  cells: Cells,
): CategoricalColumn {
  const { decimal } = table.dialect;
  const census = censusLike({}, table, cells);
  // Case and the spelling of numbers are judged against the training labels, not by what this file holds.
  const asWritten = levels.some((label) => isWord(label, '.') && isWord(label, ','));
  const own = labelsOf(census, allRows(table), { decimal, mergeCase: false, asWritten });
  const find = levelFinder(levels, decimal, { ignoreCase: caseChoice(table, name) !== false, byValue: !asWritten });
  const all = [...levels];
  const moved = own.levels.map((label) => (find(label) >= 0 ? find(label) : all.push(label) - 1));
  const levelOf = new Map([...own.levelOf].map(([key, level]) => [key, moved[level]]));
  const codes = levelCodes(census, { levelOf, asWritten }, table.rows);
  return { type: 'categorical', name, levels: all, codes, missing: table.rows - census.filled };
}
