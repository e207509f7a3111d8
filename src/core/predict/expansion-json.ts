// A model's terms as JSON. Every later release must read what this writes.
import * as z from 'zod';
import { referencesIn } from '../formula/formula';
import { FORMULA_LIMITS } from '../formula/mistake';
import { formulaText } from '../formula/print';
import { basisSize } from '../prepare/bases';
import { MOST_LEVELS, type Coding } from '../prepare/coding';
import { designSize, modelColumns, type Expansion } from '../prepare/expansion';
import { Fault } from '../problem';
import type { Column } from '../table/column';
import { LIMITS } from '../table/limits';
import { readColumn, savedColumn, writeColumn } from './column-json';
import { columnType, savedFormula, scopeOf } from './derived-inputs';

const numbers = (least: number, most: number) => z.array(z.number()).min(least).max(most);

const savedTermBasis = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('powers'), size: z.int().min(1).max(FORMULA_LIMITS.degree) }),
  z
    .strictObject({
      kind: z.literal('poly'),
      centres: numbers(1, FORMULA_LIMITS.degree),
      norms: z.array(z.number().positive()),
    })
    .refine(({ centres, norms }) => norms.length === centres.length + 1, 'each degree needs a norm'),
  z
    .strictObject({ kind: z.literal('ns'), knots: numbers(2, FORMULA_LIMITS.splineColumns + 1) })
    .refine(
      ({ knots }) =>
        knots.every(
          (knot, i) => i === 0 || (i === 1 || i === knots.length - 1 ? knot > knots[i - 1] : knot >= knots[i - 1]),
        ),
      'the knots must ascend',
    ),
]);

export const savedExpansion = z.strictObject({
  /** The features that the variables are made from. */
  sources: z.array(z.strictObject({ name: z.string(), type: z.enum(['numeric', 'categorical']) })).max(LIMITS.columns),
  variables: z
    .array(z.strictObject({ formula: z.string(), basis: savedTermBasis.optional(), column: savedColumn }))
    .max(LIMITS.columns),
  /** Each term's variables, by their place from 0. */
  terms: z
    .array(z.array(z.int().min(0)).min(1).max(FORMULA_LIMITS.crossed))
    .min(1)
    .max(LIMITS.columns),
});
type SavedExpansion = z.infer<typeof savedExpansion>;

export function sourcesOf({ variables }: Expansion): SavedExpansion['sources'] {
  const references = variables.flatMap(({ formula }) => referencesIn(formula));
  return [...new Map(references.map((one) => [one.name, { name: one.name, type: columnType(one) }])).values()];
}

export function writeExpansion(expansion: Expansion): SavedExpansion {
  const variables = expansion.variables.map(({ formula, basis, coding }) => ({
    formula: formulaText(formula),
    ...(basis && { basis }),
    column: writeColumn(coding),
  }));
  return { sources: sourcesOf(expansion), variables, terms: expansion.terms };
}

const emptyColumn = ({ type, name }: Coding): Column =>
  type === 'numeric'
    ? { type, name, values: new Float64Array(0), missing: 0 }
    : { type, name, levels: [], codes: new Int32Array(0), missing: 0 };

/** Throws a Fault unless the terms make just the model columns that `codings` describe. */
export function readExpansion({ sources, variables: saved, terms }: SavedExpansion, codings: Coding[]): Expansion {
  const misfit = new Fault("its terms do not make its model's columns");
  const scope = scopeOf(sources);
  const variables = saved.map(({ formula: text, basis, column }) => {
    const formula = savedFormula(column.name, text, scope);
    if (columnType(formula) !== column.type || (basis && column.type !== 'numeric')) throw misfit;
    return { name: column.name, formula, basis, coding: readColumn(column) };
  });
  const crossings = terms.filter(({ length }) => length > 1);
  if (crossings.length > LIMITS.terms || terms.flat().some((v) => v >= variables.length)) throw misfit;
  const specs = variables.map(({ basis, ...rest }) => ({
    ...rest,
    basis: basis && { kind: basis.kind, size: basisSize(basis) },
  }));
  const levels = variables.map(({ coding }) => (coding.type === 'numeric' ? 0 : coding.levels.length));
  if (
    levels.some((count) => count > MOST_LEVELS) ||
    designSize({ variables: specs, terms }, levels).features !== codings.length
  )
    throw misfit;
  const made = modelColumns(
    { variables, terms },
    variables.map(({ coding }) => emptyColumn(coding)),
  );
  if (made.some(({ name, type }, j) => name !== codings[j].name || type !== codings[j].type)) throw misfit;
  return { variables, terms };
}
