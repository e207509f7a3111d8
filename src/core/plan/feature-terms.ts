// The config's `features`, where some are formulas.
import type { Config } from '../config/schema';
import { binderOf } from '../formula/bind';
import { crossingsOf, distinctCrossings, holdsDot, variablesIn, type Crossing } from '../formula/crossing';
import { columnReference, referencesIn } from '../formula/formula';
import { DATE_FUNCTIONS } from '../formula/functions';
import { Mistake } from '../formula/mistake';
import type { Scope } from '../formula/scope';
import { callOf, namesIn, parseFormula, type Syntax } from '../formula/syntax';
import { looksLikeFormula, writtenName } from '../formula/tokens';
import { bindVariable, rowPart, type Variable } from '../formula/variable';
import type { Design } from '../prepare/expansion';
import { configFault } from '../problem';
import { findColumn } from '../table/find-column';
import { LIMITS } from '../table/limits';
import { profileOf } from '../table/profile';
import type { Cells, Table } from '../table/table';
import { REASONS } from '../table/usable';
import { nearest } from '../text/nearest';
import { countText } from '../text/wording';
import { namedColumn } from './names';
import { atPlace, strictly, type Parsed, type Written } from './written';

/** The entries that name no column, and look like formulas. A real column's name always wins. */
export function formulaFeatures(
  { features = [] }: Pick<Config, 'features'>,
  table: { columns: { name: string }[] },
): Written[] {
  return features.flatMap((text, i) =>
    findColumn(table, text) || !looksLikeFormula(text) ? [] : { text, path: ['features', i], list: features },
  );
}

const textOf = ({ text }: Written, { start, end }: Syntax) => text.slice(start, end);

/**
 * The variables that read a column which can be no feature itself, such as month(date) or is.na(cabin). Each becomes a
 * derived column, so that charts have an axis for it. An entry with a mistake is left for `featureTerms` to report.
 */
export function inlineColumns(config: Config, file: Table, derived: { name: string }[]): (Parsed & { name: string })[] {
  const known = { columns: [...file.columns, ...derived] };
  const isUnfit = ({ text }: { text: string }) => {
    const cells = findColumn(file, text);
    return cells && [REASONS.dates, REASONS.times, REASONS.text].includes(profileOf(file, cells).leftOut() ?? '');
  };
  const found = formulaFeatures(config, known).flatMap((written) => {
    try {
      return variablesIn(parseFormula(written.text))
        .map(rowPart)
        .filter((part) => part.kind !== 'name' && (callOf(part, DATE_FUNCTIONS) || namesIn(part).some(isUnfit)))
        .map((syntax) => ({ ...written, syntax, name: textOf(written, syntax).normalize() }));
    } catch (error) {
      if (error instanceof Mistake) return [];
      throw error;
    }
  });
  return [...new Map(found.map((entry) => [entry.name, entry])).values()].filter(
    ({ name }) => !findColumn(known, name),
  );
}

export interface FeatureTerms {
  design: Design;
  /** The entry that each variable first stands in. */
  written: Map<Variable, Written>;
  hasDefaults: boolean;
}

/** `scope` types the columns on the rows in use, and `defaults` are the columns that "." stands for. */
export function featureTerms(
  features: string[],
  table: Table,
  scope: Scope,
  defaults: () => Cells[],
  attempt = strictly,
): FeatureTerms {
  const written = new Map<Variable, Written>();
  const places = new Map<string, number>();
  let entry: Written;
  const placeOf = (variable: Variable) => {
    const key = JSON.stringify([variable.formula, variable.basis]);
    if (!places.has(key)) places.set(key, written.set(variable, entry).size - 1);
    return places.get(key)!;
  };
  const placeOfColumn = ({ name }: Cells) => placeOf({ name, formula: columnReference(scope.find(name)!.type, name) });

  let hasDefaults = false;
  const read = ({ text }: Written): Crossing[] => {
    const syntax = parseFormula(text);
    hasDefaults ||= holdsDot(syntax);
    return crossingsOf(syntax, text, {
      defaults: () => defaults().map(placeOfColumn),
      variable(one) {
        const part = rowPart(one);
        const isColumn = part.kind !== 'name' && findColumn(table, textOf(entry, part)) !== undefined;
        const row = isColumn ? undefined : callOf(part, ['row']);
        if (row)
          throw new Mistake(
            "row() cannot make a feature, since a row's place in a new file means nothing. Use a column of times.",
            row,
          );
        return placeOf(bindVariable(one, text, binderOf(text, scope), isColumn));
      },
    });
  };

  const formulas = new Set(formulaFeatures({ features }, table).map(({ text }) => text));
  let terms: Crossing[] = [];
  const add = (text: string, i: number) => {
    entry = { text, path: ['features', i], list: features };
    const asName = () => [[placeOfColumn(namedColumn(table, text, entry.path, features))]];
    if (!formulas.has(text)) return terms.push(...asName());
    try {
      terms = distinctCrossings([...terms, ...atPlace(entry, () => read(entry))]);
    } catch (error) {
      // A slip in a name such as "Weight (kg)" is told as one.
      const near = nearest(
        text,
        table.columns.filter(({ derived }) => !derived).map(({ name }) => name),
      );
      if (near !== undefined && writtenName(near) !== near && !text.includes(near)) asName();
      throw error;
    }
    if (terms.filter(({ length }) => length > 1).length <= LIMITS.terms) return;
    throw configFault(
      `features makes over ${countText(LIMITS.terms)} terms, which is the limit. Cross fewer columns.`,
      entry.path,
    );
  };
  features.forEach((text, i) => attempt(() => add(text, i)));
  const design = {
    variables: [...written.keys()],
    terms: distinctCrossings(terms).sort((a, b) => a.length - b.length),
  };
  return { design, written, hasDefaults };
}

/** The names of the columns behind a design's terms, in order of first use. */
export const columnsBehind = ({ variables, terms }: Design) => [
  ...new Set(terms.flat().flatMap((v) => referencesIn(variables[v].formula).map(({ name }) => name))),
];

/** Whether each term is just a column, so that the models can take the columns as they are. */
export const isPlain = ({ variables, terms }: Design) =>
  terms.every(({ length }) => length === 1) &&
  variables.every(({ formula, basis }) => formula.op === 'column' && !basis);
