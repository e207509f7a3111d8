import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { numberLabel } from '../../../src/core/formula/formula';
import { FUNCTIONS } from '../../../src/core/formula/functions';
import { Mistake } from '../../../src/core/formula/mistake';
import { formulaText } from '../../../src/core/formula/print';
import { tokenAt, tokensOf, writtenLabel, writtenName } from '../../../src/core/formula/tokens';
import { CELLS, randomFormulas, worked } from './expressions';

const valueOf = (text) => worked(text, { x: [3] }).values[0];

function mistakeIn(text, cells = { age: [1], smoker: ['often'] }) {
  try {
    worked(text, cells);
  } catch (error) {
    if (error instanceof Mistake) return error;
    throw error;
  }
}

test.each([
  ['-2^2', -4],
  ['2^-1', 0.5],
  ['2^3^2', 512],
  ['2**3', 8],
  ['-x %% 2', 1],
  ['2 * x %% 2', 2],
  ['10 - x - 2', 5],
  ['!x == 2', 1],
  ['1 + !0 + 1', 1],
  ['TRUE | FALSE & FALSE', 1],
  ['x<-1', 0],
  ['x %in% 1:3', 1],
  ['1e2 + .5', 100.5],
  ['NA & FALSE', 0],
  ['NA | TRUE', 1],
  ['NA & TRUE', null],
  ['NA^0', 1],
  ['1^NA', 1],
  ['NA * 0', null],
  ['log(x - 3)', null],
  ['1 / (x - 3) > 0', null],
  ['(-x)^0.5', null],
  ['cut(x, c(0, 3, Inf))', '(0,3]'],
  ['cut(x, breaks = c(-Inf, 3, 1000), right = FALSE)', '[3,1000)'],
  ['cut(x, c(3, 4))', null],
  ['cut(x, c(3, 4), include.lowest = TRUE)', '[3,4]'],
])('%s is %s where x is 3', (text, expected) => expect(valueOf(text)).toBe(expected));

describe('missing values', () => {
  const truth = fc.constantFrom(0, 1, null);
  const { logical } = fc.letrec((tie) => ({
    logical: fc.oneof(
      { maxDepth: 4 },
      fc.record({ cell: truth }),
      fc.record({ sign: fc.constant('!'), right: tie('logical') }),
      fc.record({ sign: fc.constantFrom('&', '|'), left: tie('logical'), right: tie('logical') }),
    ),
  }));

  test('a condition is missing just where the missing cells could make it either', () => {
    const possible = ({ cell, sign, left, right }) => {
      if (!sign) return cell === null ? [0, 1] : [cell];
      if (sign === '!') return possible(right).map((value) => 1 - value);
      return [...new Set(possible(left).flatMap((a) => possible(right).map((b) => (sign === '&' ? a & b : a | b))))];
    };
    const property = fc.property(logical, (tree) => {
      const cells = {};
      const written = ({ cell, sign, left, right }) => {
        if (sign) return `(${left ? written(left) : ''} ${sign} ${written(right)})`;
        const name = `c${Object.keys(cells).length}`;
        cells[name] = [cell];
        return `(${name} == 1)`;
      };
      const outcomes = possible(tree);
      expect(worked(written(tree), cells).values).toEqual([outcomes.length === 1 ? outcomes[0] : null]);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test.each(['a + b', 'a - b', 'a * b', 'a < b', 'a == b', 'pmin(a, b)', 'abs(a) + floor(b)'])(
    '%s is missing where either is',
    (text) => {
      expect(worked(text).values.map((value) => value === null)).toEqual(
        CELLS.a.map((a, i) => a === null || CELLS.b[i] === null),
      );
    },
  );

  test('%in% and is.na are never missing, and ifelse only by its test or its chosen branch', () => {
    const cells = { x: [1, 2, null], g: ['p', null, 'q'] };
    expect(worked('x %in% c(1, 5)', cells).values).toEqual([1, 0, 0]);
    expect(worked("g %in% 'q' | is.na(g)", cells).values).toEqual([0, 1, 1]);
    expect(worked("ifelse(x > 1, 'z', g)", cells).values).toEqual(['p', 'z', null]);
  });
});

test('a formula that is printed for a saved model reads back as the same values', () => {
  for (const text of randomFormulas(200, 1)) {
    const { formula, values } = worked(text);
    expect(worked(formulaText(formula)).values, text).toEqual(values);
  }
});

test('any name and any label can be written, and any text is a formula or a mistake', () => {
  const options = { seed: 1, numRuns: 500 };
  const awkward = fc.oneof(
    fc.string({ minLength: 1 }),
    fc.constantFrom('constructor', '__proto__', 'NA', '.', 'this', 'a b', '1x', 'größe'),
  );
  fc.assert(
    fc.property(awkward, fc.string({ minLength: 1 }), (name, label) => {
      expect(worked(`${writtenName(name)} == ${writtenLabel(label)}`, { [name]: [label, null] }).values).toEqual([
        1,
        null,
      ]);
    }),
    options,
  );
  const piece = fc.constantFrom(
    ..."age smoker ( ) , + - ! ^ == = < & : . ' ` 1 NA Inf %in% c( cut( ifelse( log( month( poly( toString( [ ? \\".split(
      ' ',
    ),
    ' ',
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 9 }), (pieces) => {
      const text = pieces.join('');
      expect(mistakeIn(text)?.span.end ?? 0).toBeLessThanOrEqual(text.length);
      expect(tokensOf(text).every(({ start, end }) => end > start)).toBe(true);
    }),
    { ...options, numRuns: 3000 },
  );
});

test.each([
  ['age = 3', '=', '==', /==/],
  ['age > 1 && age < 3', '&&', '&', /&/],
  ['age > 1 and age < 3', 'and', '&', /&/],
  ['1 + agee', 'agee', 'age', /no column "agee"/],
  ['lg(age)', 'lg', 'log', /no function "lg"/],
  ['constructor(age)', 'constructor', undefined, /no function/],
  ["smoker == 'oftn'", "'oftn'", "'often'", /has no label "oftn"/],
  ['smoker == often', 'often', "'often'", /needs quotes/],
  ['smoker + 1', 'smoker', undefined, /is a category/],
  ['age == NA', 'NA', undefined, /is\.na/],
  ['1 < age <= 3', '<=', undefined, /chained/],
  ['log(age', '(', undefined, /not closed/],
  ['age +', '', undefined, /ends too soon/],
  ['log(age, 2)', '2', undefined, /too many/],
  ['ifelse(age = 1, 2, 3)', 'age', undefined, /write ==/],
  ['cut(age, 3)', '3', undefined, /ends of the bands/],
  ['age[1]', '[', undefined, /no operator/],
  ['age %in% 1:1e9', '1:1e9', undefined, /up to 1,000/],
  ['age - mean(age)', 'mean', undefined, /held-out rows/],
])('%s is wrong at "%s"', (text, wrong, replacement, message) => {
  const { span, ...mistake } = mistakeIn(text);
  expect([text.slice(span.start, span.end), mistake.replacement]).toEqual([wrong, replacement]);
  expect(mistakeIn(text).message).toMatch(message);
});

test.each([
  ['age + '.repeat(1e5) + '1', /limit is 2,000/],
  [`${'('.repeat(900)}age${')'.repeat(900)}`, /nests over 30/],
  [`${'-'.repeat(1900)}age`, /nests over 30/],
  [`age${'+1'.repeat(900)}`, /chains over 200/],
  [`age${'^1'.repeat(900)}`, /chains over 200/],
])('a formula past a limit is refused', (text, message) => expect(mistakeIn(text).message).toMatch(message));

test('a half-typed formula still has a token under the cursor', () => {
  const text = "log(`net pay`) + is.na(x) & g == 'Ye";
  const at = (offset) => [tokenAt(text, offset).kind, tokenAt(text, offset).text];
  expect([3, 8, 19, 26, text.length].map(at)).toEqual([
    ['function', 'log'],
    ['name', 'net pay'],
    ['function', 'is.na'],
    ['sign', '&'],
    ['label', 'Ye'],
  ]);
  expect(FUNCTIONS.get('ifelse').signature).toBe('ifelse(test, yes, no)');
});

test("a number's label is C's %.15g", () => {
  expect([100000, 0.1 + 0.2, 1e-5, 1e15, -0, 1.5e-100].map(numberLabel)).toEqual([
    '100000',
    '0.3',
    '1e-05',
    '1e+15',
    '0',
    '1.5e-100',
  ]);
});
