// The functions that a formula may call.
import { nearest } from '../text/nearest';
import { listed, quote } from '../text/wording';
import { Mistake } from './mistake';
import type { Syntax, SyntaxOf } from './syntax';

export interface FormulaFunction {
  /** A parameter with `=` may be left out. */
  signature: string;
  description: string;
  /** Where it may stand, if not everywhere: as a term in `features`, or in anything but a feature. */
  only?: 'features' | 'not features';
}

const ENTRIES: [signature: string, description: string, only?: FormulaFunction['only']][] = [
  ['log(x)', 'The natural logarithm. It is missing unless x is above 0.'],
  ['log2(x)', 'The logarithm to base 2.'],
  ['log10(x)', 'The logarithm to base 10.'],
  ['log1p(x)', 'log(1 + x), for a count or an amount that may be 0.'],
  ['sqrt(x)', 'The square root. It is missing where x is below 0.'],
  ['exp(x)', 'e to the power x.'],
  ['abs(x)', 'x without its sign.'],
  ['floor(x)', 'x rounded down to a whole number.'],
  ['ceiling(x)', 'x rounded up to a whole number.'],
  ['round(x, digits = 0)', 'x rounded to so many decimals. As in R, a half goes to the even number.'],
  ['pmin(x, y)', 'The lesser of x and y in each row.'],
  ['pmax(x, y)', 'The greater of x and y in each row.'],
  ['ifelse(test, yes, no)', 'yes where the test holds, and no where it does not.'],
  ['is.na(x)', 'TRUE where x is missing.'],
  ['cut(x, breaks, labels = NULL, right = TRUE, include.lowest = FALSE)', 'The band that x falls in, as a category.'],
  ['factor(x)', 'A number as a category.'],
  ['c(...)', 'A list of values, after %in% or for cut.'],
  ['I(x)', 'x itself. Within it, + and * are arithmetic even in features.'],
  ['year(date)', 'The year, as a number.'],
  ['month(date)', 'The month, as a category from Jan to Dec.'],
  ['weekday(date)', 'The day of the week, as a category from Mon to Sun.'],
  ['hour(time)', 'The hour, as a number from 0 to 23.'],
  ['days(from, to)', 'The days from one date to another.'],
  ['row()', "The row's number among the file's rows, from 1.", 'not features'],
  ['median(x, na.rm = TRUE)', "The median of all the file's rows.", 'not features'],
  ['mean(x, na.rm = TRUE)', "The mean of all the file's rows.", 'not features'],
  ['quantile(x, probs, na.rm = TRUE)', "The value that this share of the file's rows lie below.", 'not features'],
  ['poly(x, degree, raw = FALSE)', 'Orthogonal polynomials in x, made on the training rows.', 'features'],
  [
    'ns(x, df = NULL, knots = NULL)',
    "A natural spline of df columns, with knots at the training rows' quantiles.",
    'features',
  ],
];

export const FUNCTIONS: ReadonlyMap<string, FormulaFunction> = new Map(
  ENTRIES.map(([signature, description, only]) => [signature.split('(')[0], { signature, description, only }]),
);

/** Those that look at every row, held-out rows too. */
export const SUMMARIES = ['median', 'mean', 'quantile'];
export const DATE_FUNCTIONS = ['year', 'month', 'weekday', 'hour', 'days'];

/** What R and spreadsheets call some of them. */
const OTHER_NAMES = new Map(
  Object.entries({ ln: 'log', if: 'ifelse', 'as.factor': 'factor', wday: 'weekday', weekdays: 'weekday', bs: 'ns' }),
);

/** A call's arguments in the order of its signature, matched by name and then by position, as in R. */
export function argumentsOf({ callee, operands, keys }: SyntaxOf<'call'>): (Syntax | undefined)[] {
  const { signature } = FUNCTIONS.get(callee.text) ?? {};
  if (!signature) {
    const names = [...FUNCTIONS.keys()];
    const near = OTHER_NAMES.get(callee.text.toLowerCase()) ?? nearest(callee.text, names);
    const wayOut = near ? `Did you mean ${near}?` : `The functions are ${listed(names, Infinity)}.`;
    throw new Mistake(`There is no function ${quote(callee.text)}. ${wayOut}`, callee, near);
  }
  const parameters = signature
    .slice(callee.text.length + 1, -1)
    .split(', ')
    .filter(Boolean);
  const names = parameters.map((parameter) => parameter.split(' ')[0]);
  const given: (Syntax | undefined)[] = names.map(() => undefined);
  keys.forEach((key, i) => {
    if (!key) return;
    const place = names.indexOf(key.text);
    if (place < 0 || given[place]) {
      const cause = place < 0 ? `has no argument ${quote(key.text)}` : `has ${key.text} twice`;
      throw new Mistake(`${signature} ${cause}. To compare, write == in place of =.`, key);
    }
    given[place] = operands[i];
  });
  for (const operand of operands.filter((_, i) => !keys[i])) {
    if (!given.includes(undefined)) throw new Mistake(`This is one argument too many for ${signature}.`, operand);
    given[given.indexOf(undefined)] = operand;
  }
  const lacking = parameters.find((parameter, i) => !given[i] && !parameter.includes('='));
  if (lacking) throw new Mistake(`${signature} lacks its ${lacking}.`, callee);
  return given;
}
