import { expect, it } from 'vitest';
import { sum } from '../../src/core/math/vector';
import { analysed, gap, probabilitiesOf } from '../unit/engine/analysed';
import { cases } from './trees.json';

it.each(cases)("grows rpart's tree: $about", async ({ table, options, nodes, sizes, probabilities }) => {
  const { model } = await analysed(table, {
    models: ['tree'],
    features: Object.keys(table).slice(0, -2),
    validation: { method: 'split', column: 'set', test: ['test'] },
    tree: options,
  });
  expect(model.fit.nodes.map(({ id }) => id)).toEqual(nodes);
  expect(model.fit.nodes.map(({ counts }) => sum(counts))).toEqual(sizes);
  expect(gap(probabilitiesOf(model), probabilities)).toBeLessThan(1e-9);
});
