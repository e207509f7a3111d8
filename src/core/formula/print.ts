// A typed tree as text, in this language or in another that has infix operators.
import { TRUTHS, type Formula } from './formula';
import { FORMULA_LIMITS } from './mistake';
import { binderOf } from './bind';
import type { Scope } from './scope';
import { isComparison, parseFormula, PRECEDENCE } from './syntax';
import { writtenLabel, writtenName } from './tokens';

/** Text, and how tightly its outermost operator binds. */
export interface Printed {
  text: string;
  precedence: number;
}

export const atom = (text: string): Printed => ({ text, precedence: Infinity });

export const called = (name: string, ...operands: Printed[]) =>
  atom(`${name}(${operands.map(({ text }) => text).join(', ')})`);

/** In brackets, unless it binds at least as tightly as `least`. */
export const within = (least: number, { text, precedence }: Printed) => (precedence < least ? `(${text})` : text);

/** `op` gives the precedence, which is R's, and `sign` the spelling. */
export function infix(op: string, [left, right]: Printed[], sign = op): Printed {
  const precedence = PRECEDENCE.get(op)!;
  const isLeftward = op !== '^' && !isComparison(op);
  return {
    text: `${within(precedence + Number(!isLeftward), left)} ${sign} ${within(precedence + 1, right)}`,
    precedence,
  };
}

export function prefixed(op: 'not' | 'negative', sign: string, operand: Printed): Printed {
  return { text: sign + within(Infinity, operand), precedence: PRECEDENCE.get(op)! };
}

export function printedNumber(value: number, infinity = 'Inf'): Printed {
  const size = atom(Number.isFinite(value) ? String(Math.abs(value)) : infinity);
  return value < 0 ? prefixed('negative', '-', size) : size;
}

/** The parts that R spells as this language does. `label` quotes a text. */
export function printedLikeR(formula: Formula, operands: Printed[], label: (text: string) => string): Printed {
  const value = (one: number | string) => (typeof one === 'string' ? atom(label(one)) : printedNumber(one));
  const list = (values: (number | string)[]) => called('c', ...values.map(value));
  switch (formula.op) {
    case 'constant':
      if (formula.value === null) return atom('NA');
      return formula.type === 'logical' ? atom(TRUTHS[Number(formula.value)]) : value(formula.value);
    case 'column':
      return atom(writtenName(formula.name));
    case '%in%':
      return infix('%in%', [operands[0], list(formula.values)]);
    case 'cut': {
      const flags = [...(formula.right ? [] : ['right = FALSE']), ...(formula.closed ? ['include.lowest = TRUE'] : [])];
      return called('cut', operands[0], list(formula.breaks), list(formula.labels), ...flags.map(atom));
    }
    case 'count':
      return infix('+', [atom('0'), operands[0]]);
    case '!':
      return prefixed('not', '!', operands[0]);
    case 'negative':
      return prefixed('negative', '-', operands[0]);
    default:
      return PRECEDENCE.has(formula.op) ? infix(formula.op, operands) : called(formula.op, ...operands);
  }
}

function printed(formula: Formula): Printed {
  if (formula.op === 'constant' && formula.type === 'date') {
    return atom(writtenLabel(new Date(1000 * Number(formula.value)).toISOString().slice(0, 19)));
  }
  return printedLikeR(formula, formula.operands.map(printed), writtenLabel);
}

/** The formula with nothing left to look up: its labels as the table spells them, and its summaries as numbers. */
export const formulaText = (formula: Formula) => printed(formula).text;

/** What `formulaText` wrote, which may be longer than what the user did. Throws a `Mistake`. */
export function formulaFromText(text: string, scope: Scope): Formula {
  const limits = {
    ...FORMULA_LIMITS,
    characters: 200_000,
    nesting: 4 * FORMULA_LIMITS.nesting,
    depth: FORMULA_LIMITS.characters / 2,
  };
  return binderOf(text, scope)(parseFormula(text, limits)).formula;
}
