// The lines of the Python script that work out `derive`, `filter`, `where` and the variables of the terms.
import type { ColumnReference, Formula } from '../../formula/formula';
import { atom, within } from '../../formula/print';
import { comment, literal, type Lines } from '../source/lines';
import { functionsCalled } from './formula-functions';
import { whereOf, type InputsReading, type ScriptFormulas } from './formula-inputs';
import { AS_SECONDS } from './prose';
import { pythonFormula, pythonLabel } from './python-formulas';
import { computedVariables, formulasIn } from './script-design';
import type { ScriptPlan } from './script-plan';

const columnOf = (table: string, name: string) => `${table}[${literal(name)}]`;

/** A logical is kept as labels, like any other category. */
function stored(formula: Formula, column: (reference: ColumnReference) => string): string {
  const value = pythonFormula(formula, column);
  return (formula.type === 'logical' ? pythonLabel(formula, value) : value).text;
}

const inInputs = (formulas: ScriptFormulas) => (reference: ColumnReference) =>
  columnOf('inputs', formulas.nameOf(reference));

/** Needs the file's every column, just as it was read. */
export function pythonRowNumbers(script: ScriptPlan, { hasGaps }: InputsReading): Lines {
  if (!functionsCalled(formulasIn(script)).has('row')) return false;
  return hasGaps
    ? 'row_number = inputs.fillna("").apply(lambda x: x.str.strip() != "").any(axis=1).cumsum().astype("Float64")'
    : 'row_number = pd.Series(inputs.index + 1, dtype="Float64")';
}

export function pythonDerived(formulas: ScriptFormulas, { dates }: InputsReading): Lines {
  return [
    dates.length > 0 && AS_SECONDS,
    dates.map(({ name, format }) => {
      const column = columnOf('inputs', name);
      return `${column} = (pd.to_datetime(${column}, format=${literal(format)}) - pd.Timestamp("1970")).dt.total_seconds()`;
    }),
    'inputs = nullable(inputs)',
    formulas.columns.map(({ name, text, formula }) => [
      comment(text),
      `${columnOf('inputs', name)} = ${stored(formula, inInputs(formulas))}`,
    ]),
  ];
}

/** Adds the derived columns to a table that still has every row, and filters it. */
export function pythonJoined(table: string, { plan }: ScriptPlan, formulas: ScriptFormulas): Lines {
  const holds = (formula: Formula) =>
    `${within(Infinity, pythonFormula(formula, inInputs(formulas)))}.to_numpy(bool, na_value=False)`;
  const where = whereOf(plan);
  return [
    formulas.joined.map(({ name, labelsNumber }) => {
      const value = atom(columnOf('inputs', name));
      return `${columnOf(table, name)} = plain(${(labelsNumber ? pythonLabel({ type: 'number' }, value) : value).text})`;
    }),
    where && [comment(where.text), `${columnOf(table, formulas.testColumn)} = ${holds(where.formula)}`],
    plan.filter && [comment(plan.filter.text), `${table} = ${table}[${holds(plan.filter.formula)}]`],
  ];
}

export function pythonVariables(table: string, script: ScriptPlan): Lines {
  const variables = computedVariables(script);
  return [
    variables.length > 0 && `inputs = nullable(${table}[features])`,
    variables.map(
      ({ name, formula }) =>
        `${columnOf(table, name)} = plain(${stored(formula, (one) => columnOf('inputs', one.name))})`,
    ),
  ];
}
