// How a model's derived columns are made from another file.
import { GrowingFrame, sourceKey, type FormulaSource } from '../formula/derivation';
import { asCategories, asColumn, formulaValues } from '../formula/evaluate';
import { referencesIn, type Formula } from '../formula/formula';
import { Mistake } from '../formula/mistake';
import { formulaFromText } from '../formula/print';
import type { Scope } from '../formula/scope';
import { Fault } from '../problem';
import { takeCensus } from '../table/census';
import type { CategoricalColumn, Column } from '../table/column';
import { dateColumn, ORDER_TITLES, type DateColumn } from '../table/date-column';
import { allRows } from '../table/profile';
import type { Cells, Table } from '../table/table';
import { quote, shortened } from '../text/wording';
import type { ColumnInput, DateInput, DerivedInputs } from './inputs';
import { refusal } from './refusal';

/** A scope of columns that are known by name and type alone. */
export function scopeOf(columns: Pick<FormulaSource, 'name' | 'type'>[]): Scope {
  const [names, numbers, dates] = [undefined, 'numeric', 'date'].map(
    (wanted) => new Set(columns.filter(({ type }) => type === (wanted ?? type)).map(({ name }) => name)),
  );
  return {
    names: () => [...names],
    find: (name) => (names.has(name) ? { name, type: numbers.has(name) ? 'number' : 'category' } : undefined),
    timesIn: (name) => (dates.has(name) ? 'dates' : undefined),
  };
}

/** Throws a Fault, with a bare cause, unless the text is a formula of the scope's columns. */
export function savedFormula(name: string, text: string, scope: Scope): Formula {
  try {
    return formulaFromText(text, scope);
  } catch (error) {
    throw error instanceof Mistake ? new Fault(`the formula of ${quote(name)} is not valid`) : error;
  }
}

export const columnType = ({ type }: Formula): Column['type'] => (type === 'number' ? 'numeric' : 'categorical');

export function derivedFormulas({ sources, columns }: DerivedInputs): { name: string; formula: Formula }[] {
  const known: Pick<FormulaSource, 'name' | 'type'>[] = [...sources];
  return columns.map(({ name, formula: text }) => {
    const formula = savedFormula(name, text, scopeOf(known));
    const keys = new Set(known.map(sourceKey));
    const isWhole = referencesIn(formula).every((reference) => keys.has(sourceKey(reference)));
    if (!isWhole || known.some((one) => one.name === name))
      throw new Fault(`the formula of ${quote(name)} is not valid`);
    known.push({ name, type: columnType(formula) });
    return { name, formula };
  });
}

/** In the training file's order of day and month, if that settled one. */
export function matchDates({ name, order, hasDays }: DateInput, table: Table, cells: Cells): DateColumn {
  const census = takeCensus(table, cells, allRows(table));
  const refuse = (problem: string, row = 0) =>
    refusal(table, row, `In ${table.file}: ${problem} Write them like 2024-03-31.`);
  const column = dateColumn(census, table.rows, { given: order, refuse: (problem) => refuse(problem) });
  const { misfit, unread } = column;
  if (order && misfit !== undefined) {
    throw refuse(
      `the model reads the dates in ${shortened(name)} ${ORDER_TITLES[order]}, which ${quote(misfit)} cannot be.`,
      unread.row,
    );
  }
  if (unread.count > Math.max(2, census.filled / 2) || (hasDays && !column.hasDays && unread.count < census.filled)) {
    throw refuse(`the model needs dates in ${shortened(name)}, but the column holds none or few.`, unread.row);
  }
  return { ...column, name };
}

/** Each derived column by its name, from sources that are matched to `inputs.sources`. */
export function deriveFrom(inputs: DerivedInputs, sources: FormulaSource[], length: number): Map<string, Column> {
  const frame = new GrowingFrame(length);
  for (const source of sources) frame.add(source);
  return new Map(
    derivedFormulas(inputs).map(({ name, formula }) => [
      name,
      frame.add(asColumn(name, formula.type, formulaValues(formula, frame))),
    ]),
  );
}

/** A derived column as a category whose levels start with these, and go on with any others that it holds. */
export function withLevels(column: Column, known: string[]): CategoricalColumn {
  const own = column.type === 'numeric' ? asCategories('number', column.values) : column;
  const held = new Set(own.codes);
  const levels = [...new Set([...known, ...own.levels.filter((_, code) => held.has(code))])];
  const places = new Map(levels.map((label, level) => [label, level]));
  const moved = own.levels.map((label) => places.get(label) ?? -1);
  return {
    type: 'categorical',
    name: column.name,
    levels,
    codes: own.codes.map((code) => moved[code] ?? -1),
    missing: column.missing,
  };
}

export const likeInput = (column: Column, input: ColumnInput) =>
  input.type === 'numeric' ? column : withLevels(column, input.levels);
