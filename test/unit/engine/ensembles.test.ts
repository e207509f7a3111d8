import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { SplitList } from '../../../src/core/models/ensemble/split-list';
import { treeGrower } from '../../../src/core/models/forest/grow';
import { levelOrder } from '../../../src/core/models/forest/level-order';
import { predict } from '../../../src/core/predict/fitted-model';
import { cutsOf } from '../../../src/core/prepare/bins';
import { analysed, dice, gap, mixedTable, probabilitiesOf, times, TRAINING } from './analysed';
import { finalOf } from './fitted';

const total = (values) => values.reduce((a, b) => a + b, 0);
const HOLDOUT = { method: 'holdout' };

describe('bins', () => {
  it('cut midway between values while there are few', () => {
    expect(cutsOf(Float64Array.of(1, 1, 2, 4, 4, 10), 4)).toEqual([1.5, 3, 7]);
    expect(cutsOf(Float64Array.of(-1e308, 1e308), 4)).toEqual([0]);
    expect(cutsOf(Float64Array.of(1 + 2 ** -52, 1 + 2 ** -51), 4)).toEqual([1 + 2 ** -52]);
  });

  it('give a common value one bin, and share the others evenly', () => {
    const values = Float64Array.from([...times(900, () => 0), ...times(100, (i) => i + 1)]);
    expect(cutsOf(values, 5)).toEqual([0.5, 25.5, 50.5, 75.5]);
  });

  it('are never more than asked for, and none is empty', () => {
    const cells = fc.array(fc.integer({ min: -30, max: 30 }), { minLength: 1, maxLength: 200, size: 'max' });
    const check = (values, most) => {
      const cuts = cutsOf(Float64Array.from(values).sort(), most);
      expect(cuts.length).toBeLessThan(most);
      expect(new Set(values.map((value) => cuts.filter((cut) => cut < value).length)).size).toBe(cuts.length + 1);
    };
    fc.assert(fc.property(cells, fc.integer({ min: 1, max: 40 }), check), { seed: 1 });
  });
});

describe.each(['forest', 'boost'])('%s', (name) => {
  const heldOut = async (table, settings) =>
    (await analysed(table, { models: [name], validation: HOLDOUT, ...settings })).model;

  it('finds an interaction that has no main effects', async () => {
    const [a, b] = [1, 2].map((seed) => times(600, dice(seed).normal));
    const { metrics } = await heldOut({ a, b, y: a.map((_, i) => +(a[i] * b[i] > 0)) });
    expect(metrics.accuracy).toBeGreaterThan(0.93);
  });

  it('learns from a number being missing, though the others surround its median', async () => {
    const x = times(400, dice(1).normal).map((value, i) => (i % 3 ? value : null));
    expect((await heldOut({ x, y: x.map((value) => +(value === null)) })).metrics.accuracy).toBe(1);
  });

  it('sends a missing number with the median where training had none', async () => {
    const x = times(101, (i) => i + 0.5);
    const { model } = await finalOf(name, { x, y: x.map((value) => +(value > 40 && value < 60)) });
    const features = [{ type: 'numeric', values: Float64Array.of(NaN, 50.5, 5) }];
    const { probabilities } = predict(model, { features, rows: Int32Array.of(0, 1, 2) }, () => {});
    expect(probabilities[1]).toBe(probabilities[3]);
    expect([probabilities[3] > 0.5, probabilities[5] > 0.5]).toEqual([true, false]);
  });

  it('parts forty levels among three classes', async () => {
    const level = times(1200, (i) => i % 40);
    const { metrics } = await heldOut({ c: level.map((own) => `v${own}`), y: level.map((own) => (own * 7) % 3) });
    expect(metrics.accuracy).toBe(1);
  });

  it("tends to each cell's own class shares", async () => {
    // In the four cells, 1, 5, 7 and 2 tenths of the rows are of class 1.
    const cell = times(2000, (i) => i % 4);
    const shares = cell.map((own) => [0.1, 0.5, 0.7, 0.2][own]);
    const table = {
      a: cell.map((own) => 'pq'[own >> 1]),
      b: cell.map((own) => 'pq'[own & 1]),
      c: cell.map((own) => 'pqrs'[own]),
      y: shares.map((share, i) => +((i >> 2) % 10 < 10 * share)),
    };
    const model = await heldOut(table, { validation: TRAINING, boost: { trees: 400 } });
    const second = probabilitiesOf(model).map(([, p]) => p);
    expect(gap(second, shares)).toBeLessThan(0.015);
  });

  it('changes with the seed, a little', async () => {
    const [first, second] = await Promise.all(
      [1, 2].map(async (seed) =>
        probabilitiesOf(
          await heldOut(mixedTable(1, 300), { validation: TRAINING, seed, boost: { trees: 400, learningRate: 0.01 } }),
        ),
      ),
    );
    expect(gap(first, second)).toBeGreaterThan(0);
    expect(gap(first, second)).toBeLessThan(0.15);
  });
});

describe('the forest', () => {
  it("counts the classes' shares as one more tree", async () => {
    const x = times(100, (i) => (i < 30 ? i : 100 + i) + 0.5);
    const { model, scoresBy } = await finalOf(
      'forest',
      { x, y: x.map((_, i) => +(i >= 30)) },
      { forest: { trees: 9 } },
    );
    expect(gap(scoresBy(model).slice(0, 2), [(9 + 0.3) / 10, 0.7 / 10])).toBeLessThan(1e-15);
  });

  it('cuts where Gini is least, on whichever side the missing cells go', () => {
    const row = fc.record({ bin: fc.nat(6), label: fc.nat(2) });
    const purity = (side) =>
      total(times(3, (k) => side.filter(({ label }) => label === k).length ** 2)) / side.length || 0;
    const check = (rows) => {
      const meritOf = ({ atMost, missingLeft }) => {
        const goesLeft = ({ bin }) => (bin === 0 ? missingLeft : bin <= atMost);
        return purity(rows.filter(goesLeft)) + purity(rows.filter((one) => !goesLeft(one)));
      };
      const [cells, labels] = ['bin', 'label'].map((key) => Uint8Array.from(rows, (one) => one[key]));
      const binned = [{ cells, bins: 7, cuts: times(5, (i) => i + 1.5), middle: 3 }];
      const list = new SplitList(binned);
      const data = { binned, usable: [0], levelOrders: [], labels, classes: 3 };
      // Each row is drawn once, and only the root is large enough to split.
      let drawn = 0;
      const draws = { below: () => drawn++, next: () => 0 };
      treeGrower(data, { sampleSize: rows.length, featuresTried: 1, nodeSize: rows.length - 1 }, list)(draws);
      const cuts = times(7, (atMost) => [true, false].map((missingLeft) => ({ atMost, missingLeft }))).flat();
      expect(list.splits.map(meritOf)[0] ?? purity(rows)).toBeCloseTo(Math.max(...cuts.map(meritOf)), 7);
    };
    fc.assert(fc.property(fc.array(row, { minLength: 2, maxLength: 40, size: 'max' }), check), { seed: 1 });
  });

  it("orders levels by a class's share", () => {
    const tenths = [5, 9, 1, 3];
    const cells = Uint8Array.from(times(40, (i) => i % 4));
    const labels = cells.map((level, i) => +(i >> 2 < tenths[level]));
    expect([
      [2, 3, 0, 1],
      [1, 0, 3, 2],
    ]).toContainEqual([...levelOrder({ cells, bins: 4, middle: 0 }, labels, 2)]);
  });
});

describe('boosting', () => {
  const firstTree = async (table) => {
    const { json } = await finalOf('boost', table, { boost: { trees: 1, learningRate: 0.5, leaves: 2 } });
    return { ...json.parameters, ...json.parameters.trees[0] };
  };

  it("starts from the log odds, and takes Newton's step with a penalty of 3", async () => {
    const y = times(200, (i) => +(i < 50));
    const { start, splits, leafRows, leafValues } = await firstTree({ x: y.map((own) => own + 0.5), y });
    expect(start).toEqual([Math.log(50 / 150)]);
    expect(splits).toEqual([{ column: 'x', atMost: 1, missing: 'left' }]);
    const steps = leafRows.map((rows, truth) => (0.5 * rows * (truth - 0.25)) / (rows * 0.25 * 0.75 + 3));
    expect(gap(leafValues, steps)).toBeLessThan(1e-6);
    // Three standard deviations of a binomial count.
    expect(Math.abs(total(leafRows) - 160)).toBeLessThan(17);
  });

  it('gives a leaf one step for each of three classes', async () => {
    const y = times(300, (i) => i % 3);
    const { start, leafRows, leafValues } = await firstTree({ x: y.map((own) => (own === 0 ? 0.5 : 1.5)), y });
    expect(start).toEqual(times(3, () => Math.log(1 / 3)));
    const steps = [1, 0, 0].map((truth) => (0.5 * leafRows[0] * (truth - 1 / 3)) / ((leafRows[0] * 2) / 9 + 3));
    expect(gap(leafValues.slice(0, 3), steps)).toBeLessThan(1e-6);
  });

  it('stops early on noise, and stays near the baseline', async () => {
    const noise = Object.fromEntries(times(8, (j) => [`x${j}`, times(400, dice(j).normal)]));
    const { model } = await analysed({ ...noise, y: times(400, (i) => i % 2) }, { models: ['boost'] });
    expect(model.metrics.mn_log_loss).toBeLessThan(Math.LN2 + 0.02);
  });

  it('screens many columns without flattering its held-out loss', async () => {
    const noise = Object.fromEntries(times(3000, (j) => [`x${j}`, times(60, dice(j).normal)]));
    const { ask } = await analysed(
      { ...noise, y: times(60, (i) => i % 2) },
      { models: ['boost'], validation: TRAINING },
    );
    expect(Math.min(...(await ask('tuningCurve')).heldOutLoss)).toBeGreaterThan(Math.LN2 - 0.1);
  });

  it('draws the loss that it stopped by', async () => {
    const { model, ask } = await analysed(mixedTable(1, 300), { models: ['boost'], validation: TRAINING });
    const { trees, heldOutLoss, trainingLoss, heldOutRows, best, learningRate } = await ask('tuningCurve');
    expect([heldOutRows, trees[0], learningRate]).toEqual([300, 0, 0.1]);
    expect(gap([heldOutLoss[0], trainingLoss[0]], [Math.LN2, Math.LN2])).toBeLessThan(1e-7);
    expect(heldOutLoss[trees.indexOf(best)]).toBeCloseTo(Math.min(...heldOutLoss), 3);
    expect(trainingLoss.at(-1)).toBeLessThan(heldOutLoss.at(-1));
    expect(model.fit.trees).toBe(400);
    expect((400 * model.fit.learningRate) / (0.1 * Math.round(1.1 * best))).toBeCloseTo(1, 1);
  });

  it('keeps a given learning rate, and says when that is too slow to finish', async () => {
    const settings = { models: ['boost'], validation: TRAINING, boost: { learningRate: 0.0005 } };
    const { model, note } = await analysed(mixedTable(1), settings);
    expect(model.fit.learningRate).toBe(0.0005);
    expect(note('still-gaining')).toContain('1,000 trees');
  });
});
