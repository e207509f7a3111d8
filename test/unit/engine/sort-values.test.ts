import { expect, it } from 'vitest';
import { sortValues } from '../../../src/core/math/sort-values';
import { dice, times } from './analysed';

const { uniform, pick } = dice(1);

it.each(
  Object.entries({
    'of both signs and any size': () => (uniform() - 0.5) * 10 ** (40 * uniform() - 20),
    'that differ only in their last digits': () => pick([-3, 1, 1e9]) * (1 + 1e-9 * uniform()),
    'in short runs of nearly the same': () => Math.floor(5000 * uniform()) - 2500 + 1e-9 * uniform(),
    'that tie, or are infinite': () => pick([-Infinity, -1, 0, Number.MIN_VALUE, 0.5, Infinity]),
  }),
)('sorts many numbers %s', (_, draw) => {
  const values = times(30_001, draw);
  const sorted = sortValues(Float64Array.from(values).subarray(1));
  expect(sorted).toEqual(Float64Array.from(values.slice(1)).sort());
});
