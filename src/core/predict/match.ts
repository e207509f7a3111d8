// Matches a second table, a test file or rows to score, to the columns that a model was trained on.
import { Fault, type Problem } from '../problem';
import { missingCodeTest } from '../table/amounts';
import { distinctNumbers, MOST_COUNTED, takeCensus, withoutNumbers, type Census } from '../table/census';
import type { CategoricalColumn, Column } from '../table/column';
import type { Range } from '../table/far-values';
import { isTextFile } from '../table/file-kind';
import { findColumn } from '../table/find-column';
import { allRows } from '../table/profile';
import type { Cells, Table } from '../table/table';
import { nearest } from '../text/nearest';
import { listed, quote, shortened } from '../text/wording';
import { deriveFrom, likeInput, matchDates, withLevels } from './derived-inputs';
import { refuseGarbled } from './garbled';
import { writtenFeatures, type ColumnInput, type ModelInputs } from './inputs';
import { labelDoubt, matchLabels } from './match-labels';
import { matchNumbers, rangeDoubt, withTruthsAsNumbers } from './match-numbers';

export interface MatchedColumn {
  /** Under the training column's name and type. */
  column: Column;
  census: Census;
  /** Why its scores may be worthless, though it could be read. */
  doubt?: Problem;
}

export interface MatchedTable {
  table: Table;
  features: Column[];
  response?: CategoricalColumn;
}

const MOST_DOUBTS = 3;

/** The columns of a table to score. Its doubtful columns are refused together, so that insisting passes none unseen. */
export function matchTable(inputs: ModelInputs, classes: string[], table: Table, insist = false): MatchedTable {
  const { features, matched } = matchInputs(inputs, table);
  const doubted = insist ? [] : matched.flatMap(({ column: { name }, doubt }) => (doubt ? { name, doubt } : []));
  if (doubted.length > 0) {
    const messages = doubted.slice(0, MOST_DOUBTS).map(({ doubt }) => doubt.message);
    const others = doubted.slice(MOST_DOUBTS).map(({ name }) => shortened(name));
    if (others.length > 0) messages.push(`Also unlike the training file: ${listed(others, 20)}.`);
    throw new Fault(messages.join('\n'), { place: doubted[0].doubt.place, retry: 'insist' });
  }
  return { table, features, response: responseIn(inputs, classes, table) };
}

/** A derived response is worked out where the table has the columns behind it. */
function responseIn({ response, derivedResponse: derived }: ModelInputs, classes: string[], table: Table) {
  if (!derived?.sources.every(({ name }) => findColumn(table, name)))
    return matchResponse({ response, classes }, table);
  return withLevels(matchInputs({ features: [], derived }, table).derived.get(response)!, classes);
}

/** The features, read or derived. `matched` has each column of the table that they take, but for dates. */
export function matchInputs({ features, derived: made }: Pick<ModelInputs, 'features' | 'derived'>, table: Table) {
  const behind = made?.sources ?? [];
  const read = writtenFeatures({ features, derived: made });
  const cells = columnsNamed(
    table,
    [...behind, ...read].map(({ name }) => name),
  );
  const own = matchFeatures(read, table);
  const byName = new Map(own.map((one) => [one.column.name, one]));
  const matched = new Map(byName);
  const sources = behind.map((input, j) => {
    if (input.type === 'date') return matchDates(input, table, cells[j]);
    const [one] = matchFeatures([input], table);
    if (!matched.has(input.name)) matched.set(input.name, one);
    return one.column;
  });
  const derived = made ? deriveFrom(made, sources, table.rows) : new Map<string, Column>();
  return {
    features: features.map((input) => byName.get(input.name)?.column ?? likeInput(derived.get(input.name)!, input)),
    matched: [...matched.values()],
    sources,
    derived,
  };
}

/** Finds each input's column by name. Throws where one is lacking, or cannot be read as the training column was. */
function matchFeatures(inputs: ColumnInput[], table: Table): MatchedColumn[] {
  const names = inputs.map(({ name }) => name);
  return columnsNamed(table, names).map((cells, j) => {
    const input = inputs[j];
    if (input.type === 'categorical') {
      const census = censusOf(table, cells);
      const column = matchLabels(input, table, census);
      return { column, census, doubt: labelDoubt(input, table, column) };
    }
    const census = withTruthsAsNumbers(input, censusOf(table, cells, input.unit));
    const column = matchNumbers(input, table, census);
    return { column, census, doubt: rangeDoubt(input, table, column) };
  });
}

/** The table's response, if it has one. Its levels start with the classes. */
export function matchResponse(
  { response, classes }: { response: string; classes: string[] },
  table: Table,
): CategoricalColumn | undefined {
  const cells = findColumn(table, response);
  if (!cells) return undefined;
  const known = classes.map(Number);
  const range: Range = [Math.min(...known), Math.max(...known)];
  const isCode = missingCodeTest({ signs: [], range, meant: [], outliers: [] });
  const codes = cells.numbers ? [...distinctNumbers(cells.numbers, allRows(table), MOST_COUNTED)].filter(isCode) : [];
  return matchLabels({ name: response, levels: classes }, table, censusOf(table, withoutNumbers(cells, codes)));
}

export function columnsNamed(table: Table, names: string[]): Cells[] {
  const found = names.map((name) => findColumn(table, name));
  const lacking = [...new Set(names.filter((_, j) => !found[j]))];
  if (lacking.length === 0) return found.filter((cells) => cells !== undefined);
  const taken = new Set(found);
  const spare = table.columns.filter((cells) => !taken.has(cells)).map(({ name }) => name);
  refuseGarbled(table, spare, lacking);
  const near = nearest(lacking[0], spare);
  const wayOut = near ? `Rename ${quote(near)} if that is ${quote(lacking[0])}.` : 'Add it there, or fit without it.';
  throw new Fault(`${table.file} lacks ${listed(lacking.map(quote))}, which the model needs. ${wayOut}`, {
    place: isTextFile(table.file) ? { file: 'other', line: table.dialect.headerLine || 1 } : undefined,
  });
}

/** The unit is empty by default, so that 5 lb is not read as a number for a column that was trained without one. */
function censusOf(table: Table, cells: Cells, unit = ''): Census {
  if (cells.overflowed) throw new Fault(`In ${table.file}, ${cells.name} has more distinct texts than memory allows.`);
  return takeCensus(table, cells, allRows(table), unit);
}
