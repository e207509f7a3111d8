// Seeded formulas, and a small table with missing cells to work them out on.
import { binderOf } from '../../../src/core/formula/bind';
import { asCategories, formulaValues, frameOf } from '../../../src/core/formula/evaluate';
import { parseFormula } from '../../../src/core/formula/syntax';

/** Every pairing of these numbers, with a label in turn. Null is missing. */
const NUMBERS = [-2, 0, 1, 0.5, 3, null];
export const CELLS = {
  a: NUMBERS.flatMap((a) => NUMBERS.map(() => a)),
  b: NUMBERS.flatMap(() => NUMBERS),
  g: NUMBERS.flatMap((_, i) => NUMBERS.map((_, j) => ['p', 'q', null, 'r', 'p'][(i + j * 2) % 5])),
};

function columnOf(name, cells) {
  const levels = [...new Set(cells.filter((cell) => typeof cell === 'string'))].sort();
  return levels.length > 0
    ? { type: 'categorical', name, levels, codes: Int32Array.from(cells, (cell) => levels.indexOf(cell)) }
    : { type: 'numeric', name, values: Float64Array.from(cells, (cell) => cell ?? NaN) };
}

export function worked(text, cells = CELLS) {
  const columns = Object.entries(cells).map(([name, own]) => columnOf(name, own));
  const scope = {
    names: () => columns.map(({ name }) => name),
    timesIn: () => undefined,
    find(name) {
      const column = columns.find((one) => one.name === name);
      return (
        column && { name, type: column.levels ? 'category' : 'number', levels: column.levels && (() => column.levels) }
      );
    },
  };
  const { formula } = binderOf(text, scope)(parseFormula(text));
  const result = formulaValues(formula, frameOf(columns));
  const { levels, codes } = asCategories(formula.type, result);
  const values =
    formula.type === 'category'
      ? Array.from(codes, (code) => levels[code] ?? null)
      : Array.from(result, (value) => (Number.isNaN(value) ? null : value + 0));
  return { formula, scope, values };
}

/** Operators are strung together with no brackets, so that their precedence decides the value. */
export function randomFormulas(count, seed) {
  let state = seed;
  const pick = (choices) => choices[(state = (state * 48271) % 2147483647) % choices.length];
  const label = (depth) =>
    pick([
      () => 'g',
      () => `ifelse(${any(depth - 1)} | b > 2, g, 'p')`,
      () =>
        `cut(${any(depth - 1)} + a, c(-2, 0, 1, 3), c('p', 'q', 's'), right = ${pick(['TRUE', 'FALSE'])}, include.lowest = ${pick(['TRUE', 'FALSE'])})`,
    ])();
  const operand = (depth) =>
    depth <= 0
      ? pick(['a', 'b', 'a', 'b', '2', '0', '1', 'TRUE'])
      : pick([
          () => operand(0),
          () => operand(0),
          () => `-${operand(depth - 1)}`,
          () => `(${any(depth - 1)})`,
          () => `${pick(['log', 'sqrt', 'abs', 'floor', 'ceiling', 'is.na'])}(${any(depth - 1)})`,
          () => `round(${any(depth - 1)}${pick(['', ', 1', ', -1'])})`,
          () => `${pick(['pmin', 'pmax'])}(${any(depth - 1)}, ${pick(['a', 'b', '1', 'NA'])})`,
          () => `ifelse(${any(depth - 1)} | a > 2, ${sum(depth - 1)}, ${pick(['NA', 'a', '2'])})`,
          () => `(${label(depth)} ${pick(["== 'p'", "!= 'p'", '== g', "%in% c('p', 'q')"])})`,
          () => `(2 * ${pick(['a', '-b'])} %in% ${pick(['c(-2, 1)', '0:2'])})`,
        ])();
  const chain = (part, signs) => (pick([0, 1]) ? part() : `${part()} ${pick(signs)} ${chain(part, signs)}`);
  const sum = (depth) => chain(() => operand(depth), ['+', '-', '*', '/', '^', '%%']);
  const test = (depth) =>
    pick(['', '', '!']) +
    sum(depth) +
    pick([() => '', () => ` ${pick(['==', '!=', '<', '<=', '>', '>='])} ${sum(depth)}`])();
  const any = (depth) => (depth <= 0 ? test(0) : chain(() => test(depth), ['&', '|']));
  const formulas = [];
  while (formulas.length < count) {
    const text = pick([any, sum, sum])(pick([0, 1, 1, 2]));
    try {
      if (text.length < 160 && worked(text).formula.op !== 'constant') formulas.push(text);
    } catch (error) {
      // A part that is missing in every row may not be compared.
      if (!/comparison with NA/.test(error.message)) throw error;
    }
  }
  return formulas;
}
