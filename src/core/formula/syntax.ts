// A formula's text as a tree. jsep arranges the operators by R's precedence. Nothing is ever run as code.
import jsep from 'jsep';
import { countText, quote } from '../text/wording';
import { FORMULA_LIMITS, Mistake, type Span } from './mistake';
import { CONSTANTS, tokenFrom, type Token } from './tokens';

export type Syntax = Span &
  (
    | { kind: 'number' | 'constant'; value: number }
    | { kind: 'label' | 'name'; text: string }
    /** The "." that stands for the default features. */
    | { kind: 'dot' }
    | { kind: 'group'; operands: [Syntax] }
    | { kind: 'operator'; sign: Token; operands: Syntax[] }
    /** `keys` has the name of each operand that is given as `name = value`. */
    | { kind: 'call'; callee: Token; operands: Syntax[]; keys: (Token | undefined)[] }
  );

export type SyntaxOf<Kind extends Syntax['kind']> = Syntax & { kind: Kind };

/** From the loosest to the tightest, as in R. The signs that stand before their operand are `not` and `negative`. */
const LEVELS = ['|', '&', 'not', '== != < <= > >=', '+ -', '* /', '%% %in%', ':', 'negative', '^ **'];
export const PRECEDENCE = new Map(LEVELS.flatMap((signs, i) => signs.split(' ').map((sign) => [sign, i + 1] as const)));
export const isComparison = (sign: string) => PRECEDENCE.get(sign) === PRECEDENCE.get('==');

jsep.removeAllBinaryOps();
for (const [sign, precedence] of PRECEDENCE) {
  if (!/^[a-z]/.test(sign)) jsep.addBinaryOp(sign, precedence, precedence === LEVELS.length);
}

/** What other languages write, and what a formula has for it. */
const FOREIGN = new Map(Object.entries({ '=': '==', '&&': '&', '||': '|', and: '&', or: '|', in: '%in%', '%': '%%' }));

type Tree = Syntax | { operator: string; left: Tree; right: Tree };

/** The parser's class, which jsep exports without a type. */
interface Jsep {
  expr: string;
  index: number;
  gobbleBinaryExpression(): Tree;
  gobbleBinaryOp(): string | false;
  gobbleToken(): Syntax;
}

/** jsep's own operands are JavaScript's, and have no positions, so they are read here. */
class Parser extends (jsep as unknown as { Jsep: new (formula: string) => Jsep }).Jsep {
  /** Only an operator that binds tighter than this goes on with the operand in hand. */
  private floor = 0;
  private nesting = 0;

  constructor(
    formula: string,
    private readonly limits: typeof FORMULA_LIMITS,
  ) {
    super(formula);
  }

  peek(): Token {
    while (/\s/.test(this.expr.charAt(this.index))) this.index++;
    return tokenFrom(this.expr, this.index);
  }

  private take(sign: string): boolean {
    const { kind, text, end } = this.peek();
    if (kind !== 'sign' || text !== sign) return false;
    this.index = end;
    return true;
  }

  override gobbleBinaryOp(): string | false {
    const { kind, text } = this.peek();
    return kind === 'sign' && (PRECEDENCE.get(text) ?? 0) > this.floor && super.gobbleBinaryOp();
  }

  expression(floor = 0): Syntax {
    if (this.nesting++ > this.limits.nesting) {
      const message = `It nests over ${FORMULA_LIMITS.nesting} deep. Make a part of it a derived column.`;
      throw new Mistake(message, this.peek());
    }
    const outer = this.floor;
    this.floor = floor;
    const syntax = this.placed(this.gobbleBinaryExpression());
    [this.floor, this.nesting] = [outer, this.nesting - 1];
    return syntax;
  }

  private placed(tree: Tree, depth = 0): Syntax {
    if ('kind' in tree) return tree;
    if (depth > this.limits.depth) {
      const message = `It chains over ${FORMULA_LIMITS.depth} operations. Make a part of it a derived column.`;
      throw new Mistake(message, { start: 0, end: 1 });
    }
    const [left, right] = [tree.left, tree.right].map((side) => this.placed(side, depth + 1));
    const sign = tokenFrom(this.expr, this.expr.indexOf(tree.operator, left.end));
    if (isComparison(sign.text) && left.kind === 'operator' && isComparison(left.sign.text)) {
      throw new Mistake('Comparisons cannot be chained. Join two with &, as in 1 < x & x < 5.', sign);
    }
    if (sign.text === '**') sign.text = '^';
    return { kind: 'operator', sign, operands: [left, right], start: left.start, end: right.end };
  }

  override gobbleToken(): Syntax {
    const token = this.peek();
    const { kind, text, start, end } = token;
    this.index = end;
    if (token.unclosed) throw new Mistake(`This ${this.expr[start]} is not closed.`, { start, end: start + 1 });
    if (kind === 'function') return this.call(token);
    if (kind === 'number') return { kind, value: Number(text), start, end };
    if (kind === 'label' || this.expr[start] === '`')
      return { kind: kind === 'label' ? kind : 'name', text, start, end };
    if (kind === 'name') {
      if (CONSTANTS.has(text)) return { kind: 'constant', value: CONSTANTS.get(text)!, start, end };
      return text === '.' ? { kind: 'dot', start, end } : { kind, text, start, end };
    }
    if (text === '(') {
      const inner = this.expression();
      this.close(token);
      return { kind: 'group', operands: [inner], start, end: this.index };
    }
    if (text === '!' || text === '-' || text === '+') {
      const operand = this.expression(PRECEDENCE.get(text === '!' ? 'not' : 'negative'));
      return { kind: 'operator', sign: token, operands: [operand], start, end: operand.end };
    }
    if (text === '') throw new Mistake('It ends too soon: a column or a value should follow.', token);
    if (/[“”‘’]/.test(text)) throw new Mistake("A label needs straight quotes, as in 'Yes'.", token);
    throw new Mistake(`A column or a value should come here, not ${quote(text)}.`, token);
  }

  private call(callee: Token): Syntax {
    const bracket = this.peek();
    const [operands, keys]: [Syntax[], (Token | undefined)[]] = [[], []];
    this.take('(');
    if (!this.take(')')) {
      do {
        const key = this.peek();
        if (key.kind === 'name') this.index = key.end;
        const isKey = key.kind === 'name' && this.take('=');
        if (!isKey) this.index = key.start;
        keys.push(isKey ? key : undefined);
        operands.push(this.expression());
      } while (this.take(','));
      this.close(bracket);
    }
    return { kind: 'call', callee, operands, keys, start: callee.start, end: this.index };
  }

  private close(bracket: Token): void {
    if (this.take(')')) return;
    throw this.peek().start === this.expr.length
      ? new Mistake('This ( is not closed.', bracket)
      : unexpected(this.peek());
  }
}

/** For a token that follows a whole operand, and is no operator. */
function unexpected(token: Token): Mistake {
  const { kind, text } = token;
  const meant = kind === 'label' ? undefined : FOREIGN.get(text.toLowerCase());
  if (meant) return new Mistake(`Write ${meant} in place of ${text}.`, token, meant);
  if (kind !== 'sign') {
    const ways = "Put a name that has spaces in `backticks`, and a label in 'quotes'.";
    return new Mistake(`An operator is missing before ${quote(text)}. ${ways}`, token);
  }
  if (text === ')') return new Mistake('This ) has no ( before it.', token, '');
  if (text === '~') return new Mistake('Write only what follows ~. The response has a key of its own.', token);
  if (text === ',') return new Mistake('A comma stands only between the arguments of a function.', token);
  return new Mistake(`${quote(text)} is no operator. If it is part of a name, put the name in \`backticks\`.`, token);
}

/** Throws a `Mistake`. */
export function parseFormula(formula: string, limits = FORMULA_LIMITS): Syntax {
  const most = limits.characters;
  if (formula.length > most) {
    const message = `It has ${countText(formula.length)} characters, and the limit is ${countText(most)}. Split it into derived columns.`;
    throw new Mistake(message, { start: most, end: formula.length });
  }
  const parser = new Parser(formula, limits);
  const syntax = parser.expression();
  if (parser.peek().start < formula.length) throw unexpected(parser.peek());
  return syntax;
}

/** The tree's nodes, each before its operands. */
export function nodesOf(syntax: Syntax, found: Syntax[] = []): Syntax[] {
  found.push(syntax);
  if ('operands' in syntax) for (const operand of syntax.operands) nodesOf(operand, found);
  return found;
}

export const namesIn = (syntax: Syntax) =>
  nodesOf(syntax).filter((node): node is SyntaxOf<'name'> => node.kind === 'name');

/** The first call of one of these functions. */
export function callOf(syntax: Syntax, functions: readonly string[]): Token | undefined {
  const callees = nodesOf(syntax).flatMap((node) => (node.kind === 'call' ? node.callee : []));
  return callees.find(({ text }) => functions.includes(text));
}

export const ungrouped = (syntax: Syntax): Syntax => (syntax.kind === 'group' ? ungrouped(syntax.operands[0]) : syntax);
