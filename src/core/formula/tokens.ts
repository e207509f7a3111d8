// A formula's words and signs. Any text has them, so they also serve a formula that is half typed.
import type { Span } from './mistake';

export interface Token extends Span {
  /** A `function` is a name before a bracket. A `name` may be in backticks, and a `label` is in quotes. */
  kind: 'name' | 'function' | 'label' | 'number' | 'sign';
  /** Without its quotes and escapes. */
  text: string;
  /** True when its closing quote is lacking. */
  unclosed?: boolean;
}

const NAME = /(?:[\p{L}_]|\.(?!\d))[\p{L}\p{M}\p{N}_.]*/uy;
const NUMBER = /(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?/iy;
const QUOTED = /([`'"])((?:\\.|(?!\1)[^\\])*)(\1)?/sy;
const SIGN = /%[a-z/]*%|[<>=!]=|&&|\|\||\*\*|./suy;

/** The words that are values, unless they are in backticks. */
export const CONSTANTS = new Map([
  ['TRUE', 1],
  ['FALSE', 0],
  ['NA', NaN],
  ['Inf', Infinity],
]);

/** The token that starts at `start`, which is no space. */
export function tokenFrom(formula: string, start: number): Token {
  const match = (pattern: RegExp) => Object.assign(pattern, { lastIndex: start }).exec(formula);
  const token = (kind: Token['kind'], [text]: string[]) => ({ kind, text, start, end: start + text.length });
  const quoted = match(QUOTED);
  if (quoted) {
    const text = quoted[2].replace(/\\(.)/gs, (_, mark: string) => ({ n: '\n', t: '\t' })[mark] ?? mark);
    return { ...token(quoted[1] === '`' ? 'name' : 'label', quoted), text, unclosed: !quoted[3] };
  }
  const name = match(NAME);
  if (name) return token(/^\s*\(/.test(formula.slice(start + name[0].length)) ? 'function' : 'name', name);
  const number = match(NUMBER);
  return number ? token('number', number) : token('sign', match(SIGN) ?? ['']);
}

export function tokensOf(formula: string): Token[] {
  const tokens: Token[] = [];
  for (let at = 0; at < formula.length;) {
    if (/\s/.test(formula[at])) at++;
    else at = tokens[tokens.push(tokenFrom(formula, at)) - 1].end;
  }
  return tokens;
}

/** The token under a cursor. Between two, it is the word and not the sign. */
export function tokenAt(formula: string, offset: number): Token | undefined {
  const touching = tokensOf(formula).filter(({ start, end }) => start <= offset && offset <= end);
  return touching.find(({ kind }) => kind !== 'sign') ?? touching.at(-1);
}

const quoted = (text: string, mark: string) =>
  mark + text.replaceAll('\\', '\\\\').replaceAll(mark, `\\${mark}`) + mark;

/** A column's name as a formula must write it. */
export function writtenName(name: string): string {
  const { kind, end, text } = tokenFrom(name, 0);
  const isPlain = kind === 'name' && end === name.length && text === name && name !== '.' && !CONSTANTS.has(name);
  return isPlain ? name : quoted(name, '`');
}

export const writtenLabel = (label: string) => quoted(label, "'");

/** Whether a text that names no column was meant as a formula, and not as a name. */
export const looksLikeFormula = (text: string) => /[():*^+/<>=&|!%`~]|^\s*[.-]|\s-\s/.test(text);
