import fc from 'fast-check';
import { expect, test } from 'vitest';
import { plainNumber, readNumber } from '../../../src/core/table/number';

test.each([
  ['1,234.5', '.', 1234.5],
  ['1.234,5', ',', 1234.5],
  ["1'234'567", '.', 1234567],
  ['12,34,567', '.', 1234567],
  ['-$5.50', '.', -5.5],
  ['$-5.50', '.', -5.5],
  ['($1,200)', '.', -1200],
  ['R$ 3,5', ',', 3.5],
  ['1.200,50-', ',', -1200.5],
  ['-1.5-', '.', NaN],
  ['65-', '.', NaN],
  ['12.5 %', '.', 12.5],
  ['−3', '.', -3],
  ['+.5', '.', 0.5],
  ['１２．５', '.', 12.5],
  ['1,5E-3', ',', 0.0015],
  ['0,435', '.', NaN],
  ['1,23', '.', NaN],
  ['3+', '.', NaN],
  ['2²', '.', NaN],
  ['0x1F', '.', NaN],
  ['e5', '.', NaN],
  ['1e999', '.', NaN],
  ['1.2.2024', ',', NaN],
])('%s with the mark %s is %d', (text, decimal, value) => {
  expect(readNumber(text, decimal)).toBe(value);
});

test('the fast path rounds as JavaScript does', () => {
  const decimals = fc.stringMatching(/^-?(0|[1-9]\d{0,9})\.\d{1,12}$/);
  fc.assert(
    fc.property(decimals, (text) => plainNumber(text, '.'.charCodeAt(0)) === Number(text)),
    { seed: 1, numRuns: 3000 },
  );
});
