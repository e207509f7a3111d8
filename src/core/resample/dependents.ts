// The derived features that are made from other features. When a feature is given another value, they are worked out
// again, so that the model is never asked about an x and an x² that disagree.
import { GrowingFrame, neededFor, sourceKey, type Derivation, type FormulaSource } from '../formula/derivation';
import { asCategories, asColumn, formulaValues, type Frame, type Values } from '../formula/evaluate';
import { referencesIn, type ValueType } from '../formula/formula';
import { concatenated, sharedFloats, sharedInts } from '../math/shared-arrays';
import type { Plan } from '../plan/plan';
import { withLevels } from '../predict/derived-inputs';
import { pickedRows, type Column } from '../table/column';

/** Plain data. `sources` are only those that are no features, and `columns` include the links of any chain. */
export interface Dependents extends Derivation {
  /** The dependent features' formulas as they were written, by name. */
  formulas: Map<string, string>;
}

/** A source with the test file's cells after its own. Formulas go by labels, so a level may be listed twice. */
function withTestSource(own: FormulaSource, testSources: FormulaSource[] = []): FormulaSource {
  const test = testSources.find((source) => sourceKey(source) === sourceKey(own));
  if (own.type === 'categorical' && test?.type === 'categorical') {
    const moved = test.codes.map((code) => (code < 0 ? code : own.levels.length + code));
    return { ...own, levels: [...own.levels, ...test.levels], codes: concatenated(sharedInts, own.codes, moved) };
  }
  if (!test || own.type === 'categorical' || test.type === 'categorical') return own;
  return { ...own, values: concatenated(sharedFloats, own.values, test.values) };
}

/** The features named in `given` keep the values that they are given, whatever they are made from. */
export function dependentsOf({ features, derivation, testSources }: Plan, given: string[] = []): Dependents {
  const featureKeys = new Set(features.map(sourceKey));
  const moving = new Set(featureKeys);
  const formulas = new Map<string, string>();
  const worked: Derivation['columns'] = [];
  for (const { name, text, formula } of derivation.columns) {
    const key = sourceKey({ type: 'derived', name });
    const follows = !given.includes(name) && referencesIn(formula).some((source) => moving.has(sourceKey(source)));
    if (follows) moving.add(key);
    if (follows && featureKeys.has(key)) formulas.set(name, text);
    if (follows || !featureKeys.has(key)) worked.push({ name, text, formula });
  }
  const others = derivation.sources.filter((source) => !featureKeys.has(sourceKey(source)));
  const { sources, columns } = neededFor({ sources: others, columns: worked }, [...formulas.keys()]);
  return { formulas, columns, sources: sources.map((source) => withTestSource(source, testSources)) };
}

function sourceAt(source: FormulaSource, rows: Int32Array): FormulaSource {
  if (source.type !== 'date') return pickedRows(source, rows);
  return { ...source, values: Float64Array.from(rows, (row) => source.values[row]) };
}

/** Formulas type a column on all rows, and a feature is typed on those in use, so the two can differ. */
function inType(type: ValueType, values: Values): Values {
  if (type === 'category') return asCategories('number', values);
  return values instanceof Float64Array
    ? values
    : Float64Array.from(values.codes, (code) => Number(values.levels[code]));
}

/** `features` with the dependent ones worked out. `rows` says where each of their rows has its other sources. */
export function withDependents(
  { formulas, sources, columns }: Dependents,
  features: Column[],
  rows: Int32Array,
): Column[] {
  if (formulas.size === 0) return features;
  const known = new GrowingFrame(rows.length);
  for (const column of [...features, ...sources.map((source) => sourceAt(source, rows))]) known.add(column);
  const frame: Frame = { length: rows.length, valuesOf: (source) => inType(source.type, known.valuesOf(source)) };
  const made = new Map(
    columns.map(({ name, formula }) => [name, known.add(asColumn(name, formula.type, formulaValues(formula, frame)))]),
  );
  return features.map((own) => {
    const column = made.get(own.name);
    return column && own.type === 'categorical' ? withLevels(column, own.levels) : (column ?? own);
  });
}
