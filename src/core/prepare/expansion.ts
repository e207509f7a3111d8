// How the terms in `features` reach every model. Each training set learns an expansion, which turns the source columns
// into model columns. A fitter sees only those, as ordinary numbers and categories.
import { asColumn, formulaValues, frameOf } from '../formula/evaluate';
import { referencesIn } from '../formula/formula';
import type { Variable } from '../formula/variable';
import { filledCells, median } from '../math/quantiles';
import { range, sum } from '../math/vector';
import { Fault } from '../problem';
import { pickedRows, type Column } from '../table/column';
import { basisColumns, basisSize, learnBasis, type Basis } from './bases';
import {
  categoryCoding,
  codesOf,
  keyedTo,
  levelFor,
  MOST_LEVELS,
  valuesOf,
  withSeenLabels,
  type Coding,
} from './coding';
import type { Rows } from './terms';

/** The terms of a config in which some feature is more than a column. */
export interface Design {
  variables: Variable[];
  /** Each term's variables, by position. The terms that cross fewest come first. */
  terms: number[][];
  /** Its `designSize` on the whole table, once that is known. */
  size?: { features: number; terms: number };
}

/** What the training rows settled about a design. It is plain data, and part of the fitted model. */
export interface Expansion {
  variables: (Omit<Variable, 'basis'> & { coding: Coding; basis?: Basis })[];
  terms: number[][];
}

/** The variables' values. Without a design, the features are the variables. */
export function variableColumns(design: Design | Expansion | undefined, features: Column[]): Column[] {
  if (!design) return features;
  const frame = frameOf(features);
  return design.variables.map(({ name, formula }) => asColumn(name, formula.type, formulaValues(formula, frame)));
}

/** The terms that need no column but these. Undefined when there are none. */
export function designOn({ variables, terms, size }: Design, features: Pick<Column, 'name'>[]): Design | undefined {
  const names = new Set(features.map(({ name }) => name));
  const isKept = variables.map(({ formula }) => referencesIn(formula).every(({ name }) => names.has(name)));
  const kept = terms.filter((term) => term.every((v) => isKept[v]));
  const places = new Map([...new Set(kept.flat())].map((v, place) => [v, place]));
  if (kept.length === 0) return undefined;
  return {
    variables: [...places.keys()].map((v) => variables[v]),
    terms: kept.map((term) => term.map((v) => places.get(v)!)),
    size,
  };
}

/** Whether a term is one variable with no basis, and so one model column. */
export const staysOneColumn = ({ variables }: { variables: { basis?: unknown }[] }, term: number[]) =>
  term.length === 1 && !variables[term[0]].basis;

/** R's rule: a category in a crossing keeps its first level too, unless an earlier term holds the rest of the crossing. */
export function keepsFirstLevel(terms: number[][], t: number, variable: number): boolean {
  const rest = terms[t].filter((v) => v !== variable);
  return rest.length > 0 && !terms.some((term, s) => s < t && rest.every((v) => term.includes(v)));
}

/** Each category's levels, a missing cell being one, for `designSize`. */
export const levelsPerColumn = (columns: Column[]) =>
  columns.map((column) => (column.type === 'numeric' ? 0 : column.levels.length + Number(column.missing > 0)));

/** About how many model columns a design makes, and how many columns of a design matrix. */
export function designSize({ variables, terms }: Design, levels: number[]): { features: number; terms: number } {
  const widths = terms.map((term, t) =>
    term.reduce((width, v) => {
      if (variables[v].formula.type === 'number') return width * (variables[v].basis?.size ?? 1);
      return width * (Math.min(MOST_LEVELS, levels[v]) - Number(!keepsFirstLevel(terms, t, v)));
    }, 1),
  );
  return {
    features: sum(widths.map((width, t) => (staysOneColumn({ variables }, terms[t]) ? 1 : width))),
    terms: sum(widths),
  };
}

export function basisRefusal({ name, basis }: Variable, rows: string): string {
  if (basis?.kind === 'ns' && basis.knots)
    return `A knot of ${name} lies outside the values in ${rows}. Move it inwards.`;
  return `${name} needs more distinct values than ${rows} hold. Ask for fewer columns.`;
}

/** The expansion that these rows teach, and the model columns of every row of the table. */
export function learnExpansion(design: Design, { features, rows }: Rows): { expansion: Expansion; features: Column[] } {
  const columns = variableColumns(design, features);
  const variables = design.variables.map((variable, v): Expansion['variables'][number] => {
    const { name, formula, basis: spec } = variable;
    const column = columns[v];
    if (column.type === 'categorical') return { name, formula, coding: categoryCoding(column, rows) };
    const basis = spec && learnBasis(spec, filledCells(column.values, rows));
    if (spec && !basis)
      throw new Fault(basisRefusal(variable, 'some training rows'), { place: { file: 'config', path: ['features'] } });
    return { name, formula, basis, coding: { type: 'numeric', name, fill: median(column.values, rows), origin: 0 } };
  });
  const expansion = { variables, terms: design.terms };
  return { expansion, features: modelColumns(expansion, columns) };
}

/** Without the labels that only held-out rows have. */
export function portableExpansion({ variables, terms }: Expansion): Expansion {
  const portable = (coding: Coding) => (coding.type === 'numeric' ? coding : withSeenLabels(coding));
  return { variables: variables.map((variable) => ({ ...variable, coding: portable(variable.coding) })), terms };
}

/** Some rows as the model sees them. */
export function expanded(expansion: Expansion, { features, rows }: Rows): Rows {
  const picked = features.map((column) => pickedRows(column, rows));
  return { features: modelColumns(expansion, variableColumns(expansion, picked)), rows: rows.map((_, i) => i) };
}

interface Factor {
  name: string;
  values: Float64Array;
}

/** What one variable brings to a crossing: its value with gaps filled, its basis, or an indicator for each level. */
function factorsOf({ name, coding, basis }: Expansion['variables'][number], column: Column): Factor[] {
  if (coding.type === 'categorical') {
    const keyed = keyedTo(coding, column.type === 'categorical' ? column.levels : []);
    const codes = codesOf(column);
    const indicators = coding.levels.map(() => new Float64Array(codes.length));
    for (let i = 0; i < codes.length; i++) indicators[levelFor(keyed, codes[i])][i] = 1;
    return coding.levels.map((level, k) => ({ name: `${name}=${level}`, values: indicators[k] }));
  }
  const values =
    column.missing > 0 ? valuesOf(column).map((x) => (Number.isNaN(x) ? coding.fill : x)) : valuesOf(column);
  if (!basis) return [{ name, values }];
  const columns = basisColumns(basis, values);
  return range(basisSize(basis)).map((k) => ({
    name: columns.length > 1 ? `${name}${k + 1}` : name,
    values: columns[k],
  }));
}

function product(a: Factor, b: Factor): Factor {
  const values = new Float64Array(a.values.length);
  for (let i = 0; i < values.length; i++) values[i] = a.values[i] * b.values[i];
  return { name: `${a.name}:${b.name}`, values };
}

/** The term that each of the `modelColumns` comes from. */
export function termOfEachColumn({ variables, terms }: Expansion): number[] {
  return terms.flatMap((term, t) => {
    if (staysOneColumn({ variables }, term)) return t;
    const width = term.reduce((product, v) => {
      const { coding, basis } = variables[v];
      if (coding.type === 'numeric') return product * (basis ? basisSize(basis) : 1);
      return product * (coding.levels.length - Number(!keepsFirstLevel(terms, t, v)));
    }, 1);
    return new Array<number>(width).fill(t);
  });
}

/** A variable that is a term by itself stays whole, gaps and all, so that each model treats it as it would a column. */
export function modelColumns({ variables, terms }: Expansion, columns: Column[]): Column[] {
  const factors: Factor[][] = [];
  const made = terms.flatMap((term, t): Column[] => {
    if (staysOneColumn({ variables }, term)) return [columns[term[0]]];
    const sides = term.map((v) => {
      factors[v] ??= factorsOf(variables[v], columns[v]);
      return factors[v].slice(Number(columns[v].type === 'categorical' && !keepsFirstLevel(terms, t, v)));
    });
    const crossed = sides.reduce((left, right) => right.flatMap((b) => left.map((a) => product(a, b))));
    return crossed.map(({ name, values }) => {
      for (let i = 0; i < values.length; i++) if (!Number.isFinite(values[i])) values[i] = NaN;
      return asColumn(name, 'number', values);
    });
  });
  if (made.length === 0) {
    throw new Fault('The terms make no column, since a category that they cross has one level. Add a feature.', {
      place: { file: 'config', path: ['features'] },
    });
  }
  const taken = new Set<string>();
  return made.map((column) => {
    let { name } = column;
    while (taken.size === taken.add(name).size) name += "'";
    return { ...column, name };
  });
}
