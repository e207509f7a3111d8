// One variable of a term: a formula, and the basis that may make several columns of it.
import { varying, type Binder } from './bind';
import { flagIn, numberIn, pointsIn } from './bind-call';
import { asNumber } from './coerce';
import type { Formula } from './formula';
import { argumentsOf } from './functions';
import { FORMULA_LIMITS, Mistake } from './mistake';
import { ungrouped, type Syntax, type SyntaxOf } from './syntax';

/** `size` is its number of columns. Without `knots`, a spline takes them from the training rows. */
export type BasisSpec = { kind: 'poly' | 'powers'; size: number } | { kind: 'ns'; size: number; knots?: number[] };

export interface Variable {
  /** As it is written. */
  name: string;
  formula: Formula;
  basis?: BasisSpec;
}

const isBasis = (syntax: Syntax): syntax is SyntaxOf<'call'> =>
  syntax.kind === 'call' && (syntax.callee.text === 'poly' || syntax.callee.text === 'ns');

/** The part of a variable that has one value in each row. */
export const rowPart = (syntax: Syntax) => (isBasis(syntax) ? ungrouped(argumentsOf(syntax)[0]!) : syntax);

function sizeIn(syntax: Syntax, bind: Binder, what: string, most: number): number {
  const size = numberIn(syntax, bind);
  if (Number.isInteger(size) && size >= 1 && size <= most) return size;
  throw new Mistake(`${what} must be a whole number from 1 to ${most}.`, syntax);
}

function basisOf(call: SyntaxOf<'call'>, bind: Binder): BasisSpec {
  const [, size, option] = argumentsOf(call);
  if (call.callee.text === 'poly') {
    return {
      kind: flagIn(option, bind, false) ? 'powers' : 'poly',
      size: sizeIn(size!, bind, 'The degree', FORMULA_LIMITS.degree),
    };
  }
  if (!size === !option)
    throw new Mistake('ns needs either df or knots, as in ns(x, 4) or ns(x, knots = c(25, 40)).', call.callee);
  if (size) return { kind: 'ns', size: sizeIn(size, bind, 'df', FORMULA_LIMITS.splineColumns) };
  const knots = pointsIn(option!, bind);
  if (knots.length > 0 && knots.length < FORMULA_LIMITS.splineColumns && knots.every(Number.isFinite))
    return { kind: 'ns', size: knots.length + 1, knots };
  throw new Mistake(`List from 1 to ${FORMULA_LIMITS.splineColumns - 1} finite knots.`, option!);
}

/** `isColumn` says that the text of the variable's `rowPart` is itself the name of a column. */
export function bindVariable(syntax: Syntax, text: string, bind: Binder, isColumn: boolean): Variable {
  const { start, end } = rowPart(syntax);
  const part: Syntax = isColumn ? { kind: 'name', text: text.slice(start, end), start, end } : rowPart(syntax);
  const operand = varying(bind(part));
  const name = text.slice(syntax.start, syntax.end);
  if (isBasis(syntax)) return { name, formula: asNumber(operand), basis: basisOf(syntax, bind) };
  const { formula } = operand;
  if (formula.op === 'column' && part.kind === 'name') return { name: formula.name, formula };
  return { name: formula.type === 'logical' && part.kind === 'operator' ? `(${name})` : name, formula };
}
