// Formulas in R, which spells most of them as the config does.
import type { ColumnReference, Formula } from '../../formula/formula';
import { atom, called, printedLikeR, printedNumber, type Printed } from '../../formula/print';
import { literal, type Lines } from '../source/lines';
import { functionsCalled, mayBeUndefined } from './formula-functions';
import { UNDEFINED } from './prose';

export function rFormula(formula: Formula, column: (reference: ColumnReference) => string): Printed {
  const operands = formula.operands.map((operand) => rFormula(operand, column));
  const own = printedLikeR(formula, operands, literal);
  switch (formula.op) {
    case 'column':
      return atom(column(formula));
    case 'constant':
      return formula.type === 'date' ? printedNumber(Number(formula.value)) : own;
    case 'row':
      return atom('row_number');
    case 'factor':
      return rLabel(formula.operands[0], operands[0]);
    case 'cut':
      return called('as.character', own);
    default:
      return mayBeUndefined(formula) ? called('finite', own) : own;
  }
}

/** A formula's value as text. */
export const rLabel = ({ type }: Pick<Formula, 'type'>, value: Printed) =>
  type === 'category' ? value : called(type === 'logical' ? 'as.character' : 'label', value);

const FUNCTIONS = {
  finite: `${UNDEFINED}
finite <- function(x) {
  x <- suppressWarnings(x)
  replace(x, !is.finite(x), NA)
}`,
  label: 'label <- function(x) ifelse(is.na(x), NA, sprintf("%.15g", x + 0))',
  year: 'year <- function(x) as.POSIXlt(.POSIXct(x, "UTC"))$year + 1900',
  month: 'month <- function(x) month.abb[as.POSIXlt(.POSIXct(x, "UTC"))$mon + 1]',
  weekday: 'weekday <- function(x) c("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")[(x %/% 86400 + 3) %% 7 + 1]',
  hour: 'hour <- function(x) x %/% 3600 %% 24',
  days: 'days <- function(from, to) (to - from) / 86400',
};

/** The functions that these formulas call, and that R lacks. `labelsNumbers` is for a number that is used as a category. */
export function rFormulaFunctions(formulas: Formula[], labelsNumbers: boolean): Lines {
  const needed = functionsCalled(formulas);
  return Object.entries(FUNCTIONS).map(
    ([name, text]) => (needed.has(name) || (name === 'label' && labelsNumbers)) && text,
  );
}
