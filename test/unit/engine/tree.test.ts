import { describe, expect, it } from 'vitest';
import { RowSorter } from '../../../src/core/math/sort-rows';
import { sum } from '../../../src/core/math/vector';
import { shortestCut } from '../../../src/core/models/tree/rules';
import { analysed, dice, gap, probabilitiesOf, times, TRAINING } from './analysed';

const fitted = (table, settings = {}) => analysed(table, { models: ['tree'], validation: TRAINING, ...settings });
const rulesOf = ({ fit }) => fit.nodes.flatMap(({ rule }) => rule ?? []).sort();

/** The class is b where x lies between 30 and 70. */
const band = { x: times(100, (i) => i + 0.5), y: times(100, (i) => (i >= 30 && i < 70 ? 'b' : 'a')) };

describe('the tree', () => {
  it('finds a rare class under auto, where pruning by errors leaves no split', async () => {
    const table = { x: times(1000, (i) => i + 0.5), y: times(1000, (i) => (i < 200 && i % 4 === 3 ? 'b' : 'a')) };
    const byErrors = await fitted(table, { tree: { cp: 0.01 } });
    expect(byErrors.note('no-split')).toContain('cp of 0.01');
    expect(rulesOf((await fitted(table)).model)).toEqual(['x < 200', 'x ≥ 200']);
  });

  it("leans a pure leaf towards its parent's mix under auto", async () => {
    const { model } = await fitted({ x: times(60, (i) => i + 0.5), y: times(60, (i) => (i < 20 ? 'a' : 'b')) });
    expect(gap(probabilitiesOf(model)[0], [(20 + 2 / 3) / 22, 4 / 3 / 22])).toBeLessThan(1e-12);
  });

  it('learns from a category that is either filled or not', async () => {
    const table = { x: times(80, dice(1).normal), c: times(80, (i) => (i % 2 ? 'pq'[(i % 4) >> 1] : null)) };
    const { model } = await fitted({ ...table, y: times(80, (i) => 'ab'[i % 2]) });
    expect(rulesOf(model)).toEqual(['c is (missing)', 'c is p or q']);
  });

  it('says where missing labels go, also when it names the other levels', async () => {
    const c = times(120, (i) => ['p', 'q', 'r', 's', null, 't'][i % 6]);
    const { model } = await fitted({ c, y: c.map((level) => (level === 't' ? 'b' : 'a')) });
    expect(rulesOf(model)).toEqual(['c is missing or not t', 'c is t']);
  });

  it('merges the conditions on one column, and counts the rows that lack it', async () => {
    const table = { x: [...band.x, null, null], c: times(102, (i) => 'pq'[i % 2]), y: [...band.y, 'b', 'b'] };
    const { model, note } = await fitted(table, { tree: { cp: 0.01 } });
    expect(rulesOf(model)).toEqual(['30 ≤ x < 70', 'x < 30', 'x ≥ 70']);
    expect(model.fit.nodes.filter(({ lacking }) => lacking)).toMatchObject([
      { rule: '30 ≤ x < 70', lacking: { rows: 2, features: ['x'] } },
    ]);
    expect(note('imputed')).not.toContain('median');
  });

  it('writes a cut with the digits that keep its rows apart', () => {
    expect(shortestCut(1800.00180485, 1799.1, 1800.9)).toBe('1800');
    expect(shortestCut(1e9 + 0.25, 1e9, 1e9 + 0.5)).toBe('1000000000.3');
  });

  it('ends its search among fifty levels and seven classes', async () => {
    const { pick } = dice(1);
    const level = times(1500, () => pick(times(50, (i) => i)));
    const { model } = await fitted({ c: level.map((i) => `v${i}`), y: level.map((i) => `k${i % 7}`) });
    expect([model.fit.leaves, model.metrics.accuracy]).toEqual([7, 1]);
  });

  it('reports no more than a hundred leaves of a large tree', async () => {
    const { normal, pick } = dice(1);
    const table = { x: times(1500, normal), y: times(1500, () => pick(['a', 'b'])) };
    const { fit } = (await fitted(table, { tree: { cp: 0, minLeaf: 1 } })).model;
    const drawn = fit.nodes.filter(({ rule }) => rule);
    expect(drawn).toHaveLength(100);
    expect(fit.leaves).toBeGreaterThan(100);
    expect(sum(drawn.map(({ leaves }) => leaves))).toBe(fit.leaves);
  });

  it.each([
    [{ method: 'cv' }, times(40, (i) => i + 32)],
    [{ method: 'split', column: 'set', test: ['test'] }, [37, 47, 57, 67]],
  ])("lists a leaf's held-out rows under %j", async (validation, lines) => {
    const set = times(100, (i) => (i % 10 === 5 ? 'test' : 'train'));
    const { model, ask } = await fitted({ ...band, set }, { features: ['x'], validation });
    const { id } = model.fit.nodes.find(({ rule }) => rule === '30 ≤ x < 70');
    const { rows, total } = await ask('cellRows', { leaf: id, limit: 30 });
    expect([rows.map(({ line }) => line), total]).toEqual([lines.slice(0, 30), lines.length]);
  });
});

it.each([50, 500, 25_000])('sorts %d rows by value, the missing last and equal cells in order', (count) => {
  const { normal, pick } = dice(count);
  const values = Float64Array.from(times(count, () => pick([normal(), normal() * 1e300, 0, -0, -2, NaN])));
  const rows = Int32Array.from(times(count, (i) => i));
  const sorted = new Int32Array(count);
  new RowSorter(rows).sort(values, sorted, 0);
  const key = (row) => (Number.isNaN(values[row]) ? Infinity : values[row]);
  expect(sorted).toEqual(rows.toSorted((a, b) => key(a) - key(b) || a - b));
});
