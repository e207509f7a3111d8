// The lines of the R script that work out `derive`, `filter`, `where` and the variables of the terms.
import type { ColumnReference, Formula } from '../../formula/formula';
import { atom, within } from '../../formula/print';
import { comment, literal, type Lines } from '../source/lines';
import { functionsCalled } from './formula-functions';
import { whereOf, type InputsReading, type ScriptFormulas } from './formula-inputs';
import { AS_SECONDS } from './prose';
import { rFormula, rLabel } from './r-formulas';
import { computedVariables, formulasIn } from './script-design';
import type { ScriptPlan } from './script-plan';

const columnOf = (table: string, name: string) => `${table}[[${literal(name)}]]`;

/** A logical is kept as labels, like any other category. */
function stored(formula: Formula, column: (reference: ColumnReference) => string): string {
  const value = rFormula(formula, column);
  return (formula.type === 'logical' ? rLabel(formula, value) : value).text;
}

const inInputs = (formulas: ScriptFormulas) => (reference: ColumnReference) =>
  columnOf('inputs', formulas.nameOf(reference));

/** Needs the file's every column, just as it was read. */
export function rRowNumbers(script: ScriptPlan, { hasGaps }: InputsReading): Lines {
  if (!functionsCalled(formulasIn(script)).has('row')) return false;
  return hasGaps
    ? 'row_number <- cumsum(rowSums(trimws(as.matrix(inputs)) != "", na.rm = TRUE) > 0)'
    : 'row_number <- seq_len(nrow(inputs))';
}

export function rDerived(formulas: ScriptFormulas, { dates }: InputsReading): Lines {
  return [
    dates.length > 0 && AS_SECONDS,
    dates.map(({ name, format }) => {
      const column = columnOf('inputs', name);
      return `${column} <- as.numeric(as.POSIXct(${column}, tz = "UTC", format = ${literal(format)}))`;
    }),
    formulas.columns.map(({ name, text, formula }) => [
      comment(text),
      `${columnOf('inputs', name)} <- ${stored(formula, inInputs(formulas))}`,
    ]),
  ];
}

/** Adds the derived columns to a table that still has every row, and filters it. */
export function rJoined(table: string, { plan }: ScriptPlan, formulas: ScriptFormulas): Lines {
  const holds = (formula: Formula) => `${within(Infinity, rFormula(formula, inInputs(formulas)))} %in% TRUE`;
  const where = whereOf(plan);
  return [
    formulas.joined.map(({ name, labelsNumber }) => {
      const value = atom(columnOf('inputs', name));
      return `${columnOf(table, name)} <- ${(labelsNumber ? rLabel({ type: 'number' }, value) : value).text}`;
    }),
    where && [comment(where.text), `${columnOf(table, formulas.testColumn)} <- ${holds(where.formula)}`],
    plan.filter && [comment(plan.filter.text), `${table} <- ${table}[${holds(plan.filter.formula)}, ]`],
  ];
}

export function rVariables(table: string, script: ScriptPlan): Lines {
  return computedVariables(script).map(
    ({ name, formula }) => `${columnOf(table, name)} <- ${stored(formula, (one) => columnOf(table, one.name))}`,
  );
}
