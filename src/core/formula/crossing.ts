// An entry of `features` as terms. Outside any function, + lists terms, and : and * cross them, as in R.
import { LIMITS } from '../table/limits';
import { countText, shortened } from '../text/wording';
import { FORMULA_LIMITS, Mistake } from './mistake';
import { nodesOf, ungrouped, type Syntax, type SyntaxOf } from './syntax';

/** The variables that a term crosses, each by a number that is the same wherever it recurs. */
export type Crossing = number[];

interface TermReader {
  /** Any part that is not made of other terms. */
  variable(syntax: Syntax): number;
  /** What "." stands for. */
  defaults(): number[];
}

const crossingKey = (crossing: Crossing) => crossing.toSorted((a, b) => a - b).join();

/** Without those that repeat an earlier one, in any order. */
export function distinctCrossings(crossings: Crossing[]): Crossing[] {
  const seen = new Set<string>();
  return crossings.filter((crossing) => seen.size < seen.add(crossingKey(crossing)).size);
}

const isJoined = (syntax: Syntax, signs: string[]): syntax is SyntaxOf<'operator'> =>
  syntax.kind === 'operator' && syntax.operands.length === 2 && signs.includes(syntax.sign.text);

export const holdsDot = (syntax: Syntax) => nodesOf(syntax).some(({ kind }) => kind === 'dot');

/** Refuses what R would read one way and arithmetic another. */
function checkPlain(syntax: Syntax, formula: string): void {
  const written = formula.slice(syntax.start, syntax.end);
  const refuse = (cause: string, other = '') =>
    new Mistake(`${cause} For arithmetic, write I(${shortened(written)}).${other}`, syntax, `I(${written})`);
  if (isJoined(syntax, ['+', '-', '*', ':']) && syntax.operands.some((one) => ungrouped(one).kind === 'number')) {
    throw refuse(`In features, ${syntax.sign.text} joins terms, and a number is no term.`);
  }
  if (isJoined(syntax, ['-']) && !holdsDot(syntax.operands[0]))
    throw refuse('In features, - takes a term away from ".".');
  if (!isJoined(syntax, ['^'])) return;
  const base = ungrouped(syntax.operands[0]);
  if (base.kind === 'dot')
    throw new Mistake('Here ^ is a power. To cross every pair of features, write .*.', syntax, '.*.');
  if (isJoined(base, ['+']) && base.operands.every((one) => ungrouped(one).kind !== 'number')) {
    throw refuse(
      'R would read this as a crossing, but here ^ is a power.',
      ' To cross each pair, write (a + b)*(a + b).',
    );
  }
}

/** The variables of an entry, without making its terms. */
export function variablesIn(syntax: Syntax): Syntax[] {
  const inner = ungrouped(syntax);
  if (isJoined(inner, ['+', '-', '*', ':'])) return inner.operands.flatMap(variablesIn);
  return inner.kind === 'dot' ? [] : [inner];
}

export function crossingsOf(whole: Syntax, formula: string, reader: TermReader): Crossing[] {
  const syntax = ungrouped(whole);
  checkPlain(syntax, formula);
  if (syntax.kind === 'dot') return reader.defaults().map((variable) => [variable]);
  if (!isJoined(syntax, ['+', '-', '*', ':'])) return [[reader.variable(syntax)]];

  const [left, right] = syntax.operands.map((operand) => crossingsOf(operand, formula, reader));
  const sign = syntax.sign.text;
  if (sign === '+') return distinctCrossings([...left, ...right]);
  if (sign === '-') {
    const taken = new Set(right.map(crossingKey));
    return left.filter((crossing) => !taken.has(crossingKey(crossing)));
  }
  // Each pair comes twice in .*., and so half of these may be repeats.
  if (left.length * right.length > 2 * LIMITS.terms) {
    throw new Mistake(
      `This makes over ${countText(LIMITS.terms)} terms, which is the limit. Cross fewer columns.`,
      syntax.sign,
    );
  }
  const crossed = left.flatMap((a) => right.map((b) => [...new Set([...a, ...b])]));
  if (crossed.some(({ length }) => length > FORMULA_LIMITS.crossed)) {
    throw new Mistake(
      `A term crosses up to ${FORMULA_LIMITS.crossed} columns. Cross fewer, or write I(a * b) for a product.`,
      syntax.sign,
    );
  }
  return distinctCrossings(sign === ':' ? crossed : [...left, ...right, ...crossed]);
}
