// The typed tree of a call, and the constants that some functions take.
import { quantiles } from '../math/quantiles';
import { mean, range } from '../math/vector';
import { countText, shortened } from '../text/wording';
import type { Binder } from './bind';
import { alike, asDate, asLogical, asNumber, folded, isMissingValue, operation, type Operand } from './coerce';
import { constant, numberLabel, type Formula, type Operation } from './formula';
import { argumentsOf, SUMMARIES } from './functions';
import { FORMULA_LIMITS, Mistake } from './mistake';
import { ungrouped, type Syntax, type SyntaxOf } from './syntax';

function fixed(operand: Operand): Operand & { value: number | string } {
  const { formula, text } = operand;
  if (formula.op === 'constant' && formula.value !== null) return { ...operand, value: formula.value };
  const cause = formula.op === 'constant' ? 'is missing. To find missing cells, use is.na(x)' : 'differs by row';
  throw new Mistake(`A fixed value is needed here, but ${shortened(text)} ${cause}.`, operand);
}

export const fixedNumber = (operand: Operand) => Number(fixed({ ...operand, formula: asNumber(operand) }).value);

export const numberIn = (syntax: Syntax, bind: Binder) => fixedNumber(bind(syntax));

export const flagIn = (syntax: Syntax | undefined, bind: Binder, otherwise: boolean) =>
  syntax ? numberIn(syntax, bind) !== 0 : otherwise;

function itemsOf(syntax: Syntax): Syntax[] {
  const list = ungrouped(syntax);
  return list.kind === 'call' && list.callee.text === 'c' ? list.operands.flatMap(itemsOf) : [list];
}

/** The values of c(…), of a range such as 1:12, or of one value alone. */
export function listIn(syntax: Syntax, bind: Binder): ReturnType<typeof fixed>[] {
  let count = 0;
  const items = itemsOf(syntax).flatMap((item) => {
    if (item.kind !== 'operator' || item.sign.text !== ':') return fixed(bind(item));
    const ends = item.operands.map(bind);
    const [from, to] = ends.map(fixedNumber);
    const length = Math.floor(Math.abs(to - from)) + 1;
    count += length;
    if (count > FORMULA_LIMITS.listed) {
      throw new Mistake(
        `A list holds up to ${countText(FORMULA_LIMITS.listed)} values. Compare with >= and <= instead.`,
        item,
      );
    }
    return range(length).map((i) =>
      fixed({ ...ends[0], formula: constant('number', from + i * Math.sign(to - from)) }),
    );
  });
  if (items.length === 0) throw new Mistake('This list is empty.', syntax);
  return items;
}

/** Distinct and ascending. Inf and -Inf may be among them. */
export function pointsIn(syntax: Syntax, bind: Binder): number[] {
  const isInf = (one: Syntax) => one.kind === 'constant' && one.value === Infinity;
  const points = itemsOf(syntax).flatMap((item) => {
    if (isInf(item)) return Infinity;
    if (item.kind === 'operator' && item.sign.text === '-' && item.operands.length === 1 && isInf(item.operands[0]))
      return -Infinity;
    return listIn(item, bind).map(fixedNumber);
  });
  if (points.length > FORMULA_LIMITS.listed)
    throw new Mistake(`A list holds up to ${countText(FORMULA_LIMITS.listed)} values.`, syntax);
  if (new Set(points).size < points.length) throw new Mistake('Two of these are equal. Keep one.', syntax);
  return points.sort((a, b) => a - b);
}

/** As R names them, but with as many digits as tell the breaks apart. */
function bandLabels(breaks: number[], right: boolean, closed: boolean): string[] {
  const written = (digits: number) => breaks.map((end) => String(Number(end.toPrecision(digits))).replace('inity', ''));
  const ends = [6, 12, 17].map(written).find((texts) => new Set(texts).size === texts.length)!;
  return ends.slice(1).map((upper, i) => {
    const isBoth = closed && i === (right ? 0 : ends.length - 2);
    return `${right && !isBoth ? '(' : '['}${ends[i]},${upper}${right || isBoth ? ']' : ')'}`;
  });
}

/** The breaks of so many bands of about equal width, open at both ends, where the rows may be looked at. */
function equalBands(x: Operand, count: number): string | undefined {
  const values = x.scope.everyRow?.(asNumber(x)).filter((value) => !Number.isNaN(value));
  if (!values?.length || !Number.isInteger(count) || count < 2 || count > 20) return undefined;
  const [least, most] = [Math.min, Math.max].map((end) => values.reduce((a, b) => end(a, b)));
  const inner = range(count - 1).map((i) => Number((least + ((i + 1) * (most - least)) / count).toPrecision(6)));
  return `c(-Inf, ${[...new Set(inner)].join(', ')}, Inf)`;
}

function round([x, places]: (Syntax | undefined)[], bind: Binder): Formula {
  const digits = places ? numberIn(places, bind) : 0;
  if (!Number.isInteger(digits) || Math.abs(digits) > 15)
    throw new Mistake('The digits must be a whole number from -15 to 15.', places!);
  const operand = bind(x!);
  if (isMissingValue(operand.formula)) return constant('number', null);
  return operation('round', 'number', asNumber(operand), constant('number', digits));
}

function cut([x, points, names, rightFlag, closedFlag]: (Syntax | undefined)[], bind: Binder): Formula {
  const operands = [asNumber(bind(x!))];
  const breaks = pointsIn(points!, bind);
  if (breaks.length < 2) {
    const cause = 'A count of bands would move their ends with the rows.';
    const message = `${cause} List the ends of the bands, as in c(0, 18, 65, Inf).`;
    throw new Mistake(message, points!, equalBands(bind(x!), breaks[0]));
  }
  const [right, closed] = [flagIn(rightFlag, bind, true), flagIn(closedFlag, bind, false)];
  const labels = names
    ? listIn(names, bind).map(({ value }) => (typeof value === 'number' ? numberLabel(value) : value))
    : bandLabels(breaks, right, closed);
  if (labels.length !== breaks.length - 1 || new Set(labels).size < labels.length) {
    throw new Mistake(`These breaks make ${breaks.length - 1} bands. Give each its own label.`, names!);
  }
  return folded({ op: 'cut', type: 'category', operands, breaks, labels, right, closed });
}

function summary({ callee }: SyntaxOf<'call'>, [x, probs]: (Syntax | undefined)[], bind: Binder): Formula {
  const operand = bind(x!);
  const values = operand.scope.everyRow?.(asNumber(operand)).filter((value) => !Number.isNaN(value));
  if (!values) {
    const cause = `${callee.text}() looks at every row, held-out rows too, so it cannot make a feature.`;
    throw new Mistake(`${cause} Write the number itself.`, callee);
  }
  if (values.length === 0) throw new Mistake(`${shortened(operand.text)} is missing in every row.`, operand);
  if (callee.text === 'mean') {
    // The second pass takes out the first one's rounding, so that a constant column's mean is that constant.
    const rough = mean(values);
    return operation(
      '+',
      'number',
      constant('number', rough),
      constant('number', mean(values.map((value) => value - rough))),
    );
  }
  const share = callee.text === 'median' ? 0.5 : numberIn(probs!, bind);
  if (share < 0 || share > 1) throw new Mistake('A share runs from 0 to 1, as in quantile(x, 0.75).', probs!);
  return constant('number', quantiles(values, [share])[0]);
}

function ifelse([test, yes, no]: Operand[]): Formula {
  const [isCategory, other] = [yes, no].map(({ formula }) => formula.type === 'category');
  if (isCategory !== other && !isMissingValue(yes.formula) && !isMissingValue(no.formula)) {
    throw new Mistake('One branch of ifelse is a label and the other is not. Make them alike.', no);
  }
  const [condition, branches] = [asLogical(test), alike(yes, no)];
  const { type } = branches[0];
  if (condition.op !== 'constant') return { op: 'ifelse', type, operands: [condition, ...branches] };
  return condition.value === null ? constant(type, null) : branches[condition.value ? 0 : 1];
}

export function bindCall(call: SyntaxOf<'call'>, bind: Binder): Formula {
  const { callee } = call;
  const name = callee.text;
  if (name === 'c') throw new Mistake('A list stands only after %in%, or for the breaks and labels of cut.', callee);
  const given = argumentsOf(call);
  if (name === 'cut') return cut(given, bind);
  if (name === 'round') return round(given, bind);
  if (SUMMARIES.includes(name)) return summary(call, given, bind);
  if (name === 'poly' || name === 'ns') {
    throw new Mistake(
      `${name}() makes several columns, so it stands only as a term in features, outside any function.`,
      callee,
    );
  }
  const operands = given.map((syntax) => bind(syntax!));
  const [first] = operands;
  switch (name) {
    case 'I':
      return first.formula;
    case 'row':
      return operation(name, 'number');
    case 'ifelse':
      return ifelse(operands);
    case 'is.na':
      return operation(name, 'logical', first.formula);
    case 'factor':
      return first.formula.type === 'category' ? first.formula : operation(name, 'category', first.formula);
    case 'month':
    case 'weekday':
      return operation(name, 'category', asDate(first));
    case 'year':
    case 'hour':
    case 'days':
      return operation(name, 'number', ...operands.map((operand) => asDate(operand, name === 'hour')));
    default:
      if (operands.some(({ formula }) => isMissingValue(formula))) return constant('number', null);
      return operation(name as Operation, 'number', ...operands.map(asNumber));
  }
}
