import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { cholesky } from '../../../src/core/math/cholesky';
import { quantiles } from '../../../src/core/math/quantiles';
import { eachNeighbourhood } from '../../../src/core/models/knn/search';
import { collapsed, kdTreeOf } from '../../../src/core/models/knn/kd-tree';
import { BLOCK_ROWS } from '../../../src/core/prepare/block';
import { learnCodings } from '../../../src/core/prepare/coding';
import { DenseBlock } from '../../../src/core/prepare/dense-block';
import { SparseBlock } from '../../../src/core/prepare/sparse-block';
import { origins, termsOf } from '../../../src/core/prepare/terms';
import { dice, gap, times } from './analysed';

const idle = () => {};
const total = (values) => values.reduce((a, b) => a + b, 0);
const seeds = fc.integer({ min: 1, max: 1e5 });

describe.each([DenseBlock, SparseBlock])('%o', (Block) => {
  it('matches the plain formulas', () => {
    const check = (seed, count, numbers) => {
      const { normal, pick } = dice(seed);
      const features = [
        ...times(numbers, () => ({ type: 'numeric', values: Float64Array.from(times(count, normal)), missing: 0 })),
        {
          type: 'categorical',
          levels: ['a', 'b', 'c'],
          codes: Int32Array.from(times(count, () => pick([-1, 0, 1, 2]))),
        },
      ];
      const rows = Int32Array.from(times(count, (i) => i));
      const terms = termsOf(learnCodings(features, rows));
      const cell = ({ feature, level }, j, row) =>
        level < 0
          ? features[feature].values[row] - origins(terms)[j]
          : +(terms.codings[feature].levelOf[features[feature].codes[row] + 1] === level);
      const X = times(count, (row) => [1, ...terms.list.map((term, j) => cell(term, j, row))]);
      const width = X[0].length;
      const [b, w] = [width, BLOCK_ROWS].map((length) => Float64Array.from(times(length, normal)));
      const block = new Block(terms, features);
      block.load(rows);

      const out = new Float64Array(BLOCK_ROWS);
      block.times(b, out);
      expect(
        gap(
          [...out.subarray(0, count)],
          X.map((x) => total(x.map((value, j) => value * b[j]))),
        ),
      ).toBeLessThan(1e-10);

      const dots = new Float64Array(width);
      block.addDots(w, dots);
      expect(
        gap(
          [...dots],
          times(width, (j) => total(X.map((x, row) => x[j] * w[row]))),
        ),
      ).toBeLessThan(1e-10);

      const gram = new Float64Array(width * width);
      block.addGram(w, gram);
      const plain = times(width, (i) =>
        times(width, (j) => (j > i ? 0 : total(X.map((x, row) => x[i] * w[row] * x[j])))),
      );
      expect(gap([...gram], plain)).toBeLessThan(1e-10);

      // The inverse of I + 11ᵀ is I − 11ᵀ / (size + 1).
      const size = width - 1;
      const covariance = cholesky(Float64Array.from(times(size * size, (at) => (at % (size + 1) ? 1 : 2))), size, idle);
      block.distancesFrom({ centre: b.slice(1), covariance }, idle)(out);
      const gaps = X.map((x) => x.slice(1).map((value, j) => value - b[j + 1]));
      const distances = gaps.map((d) => total(d.map((value) => value ** 2)) - total(d) ** 2 / width);
      expect(gap([...out.subarray(0, count)], distances)).toBeLessThan(1e-9);
    };
    fc.assert(fc.property(seeds, fc.integer({ min: 1, max: BLOCK_ROWS }), fc.integer({ min: 0, max: 9 }), check), {
      seed: 1,
      numRuns: 40,
    });
  });
});

describe('the neighbour search', () => {
  const SHAPES = {
    normal: ({ normal }) => normal(),
    'a grid, full of ties': ({ pick }) => pick([0, 1, 2, 3]),
    'tight clusters far apart, below what f32 resolves': ({ normal, pick }) => pick([-1000, 3000]) + normal() * 1e-5,
    'values beyond f32': ({ normal, pick }) => normal() * pick([1e-40, 1, 1e19, 1e45]),
  };

  it.each(Object.keys(SHAPES))('finds what brute force finds on %s', (shape) => {
    const check = (seed, numbers, categories, k) => {
      const draws = dice(seed);
      const point = () => [
        ...times(numbers, () => SHAPES[shape](draws)),
        ...times(categories, () => draws.pick([0, 1, 2, 7])),
      ];
      const [known, asked] = [times(700, point), times(21, point)];
      const classes = known.map(() => draws.pick([0, 1, 2]));
      const expected = asked.map((query) => {
        const distances = known.map((x) =>
          total(x.map((value, j) => (j < numbers ? (value - query[j]) ** 2 : 2 * +(value !== query[j])))),
        );
        const reach = distances.toSorted((a, b) => a - b)[k - 1] * 1.0001;
        return times(3, (own) => distances.filter((distance, i) => distance <= reach && classes[i] === own).length);
      });

      const rows = {
        count: 700,
        numbers,
        dimensions: numbers + categories,
        coordinates: Float64Array.from(known.flat()),
      };
      const tree = kdTreeOf(collapsed({ ...rows, classes: Int32Array.from(classes) }, idle), idle);
      const votes = asked.map(() => [0, 0, 0]);
      eachNeighbourhood(
        tree,
        { coordinates: Float64Array.from(asked.flat()), count: 21 },
        k,
        idle,
        (query, { first, end, cells }) => {
          for (let entry = first; entry < end; entry++)
            votes[query][tree.classes[cells[4 * entry + 2]]] += cells[4 * entry + 3];
        },
      );
      expect(votes).toEqual(expected);
    };
    const sizes = [fc.constantFrom(0, 1, 2, 5, 19), fc.constantFrom(0, 0, 1, 4), fc.constantFrom(1, 2, 15, 101, 700)];
    fc.assert(fc.property(seeds, ...sizes, check), { seed: 1, numRuns: 30 });
  });
});

describe('quantiles', () => {
  it.each([
    ['in order', (i) => i],
    ['shuffled', (i) => (i * 7919) % 65536],
    ['in step with the sample', (i) => (i % 8) * 8192 + (i >> 3)],
  ])('are exact on many values %s', (_, value) => {
    expect(quantiles(Float64Array.from(times(65536, value)), [0, 0.25, 0.5, 1])).toEqual([0, 16383.75, 32767.5, 65535]);
  });
});
