import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { sum } from '../../../src/core/math/vector';
import { fitterOf } from '../../../src/core/models/fitters';
import { definitionOf, MODEL_NAMES } from '../../../src/core/models/registry';
import { predict } from '../../../src/core/predict/fitted-model';
import { modelFromJson, modelToJson } from '../../../src/core/predict/model-json';
import { explainer } from '../../../src/core/reasons/explainer';
import { analysed, BY_FOLD, dice, gap, mixedTable, probabilitiesOf, times } from './analysed';
import { FEW_TREES, finalOf, wideTable } from './fitted';

/** These change a little with the order of the rows and columns. */
const DRAW_AT_RANDOM = ['forest', 'boost'];

const tables = fc
  .tuple(fc.integer({ min: 1, max: 1e5 }), fc.constantFrom(['no', 'yes'], ['a', 'b', 'c']))
  .map(([seed, classes]) => mixedTable(seed, 150, classes));
const forAllTables = (check) => fc.assert(fc.asyncProperty(tables, check), { seed: 1, numRuns: 5, endOnFailure: true });
const mapColumns = (table, change) =>
  Object.fromEntries(Object.entries(table).map(([name, cells]) => [name, change(cells)]));

describe.each(MODEL_NAMES)('%s', (name) => {
  const fitted = async (table, settings = {}) =>
    (await analysed(table, { models: [name], validation: BY_FOLD, ...settings })).model;
  const heldOut = async (table, settings = {}) => probabilitiesOf(await fitted(table, settings));
  /** Where a change gives a model other draws, its probabilities move a little on average. */
  function expectAlike(a, b) {
    if (!DRAW_AT_RANDOM.includes(name)) return expect(gap(a, b)).toBeLessThan(1e-7);
    const others = b.flat();
    expect(a.flat().reduce((total, p, i) => total + Math.abs(p - others[i]), 0) / others.length).toBeLessThan(0.035);
  }

  it('gives probabilities that sum to one, beats chance, and does the same again', () =>
    forAllTables(async (table) => {
      const model = await fitted(table);
      const totals = probabilitiesOf(model).map((row) => row.reduce((a, b) => a + b));
      expect(
        gap(
          totals,
          times(150, () => 1),
        ),
      ).toBeLessThan(1e-12);
      expect(model.metrics.roc_auc).toBeGreaterThan(0.6);
      expect(await fitted(table)).toEqual(model);
    }));

  it('does not depend on the order of rows or columns', () =>
    forAllTables(async (table) => {
      const plain = await heldOut(table);
      const upended = await heldOut(mapColumns(table, (cells) => cells.toReversed()));
      expectAlike(upended.toReversed(), plain);
      // As in rpart, the earlier column takes a tied split.
      if (name === 'tree') return;
      expectAlike(await heldOut(Object.fromEntries(Object.entries(table).reverse())), plain);
    }));

  it('does not depend on units or offsets', () =>
    forAllTables(async (table) => {
      const moved = { ...table, a: table.a.map((a) => a * 1e4 + 1e9), b: table.b.map((b) => b && b * -1e-9) };
      expectAlike(await heldOut(moved), await heldOut(table));
    }));

  it('does not depend on the names of the classes, even with a penalty', async () => {
    const table = mixedTable(3, 150, ['a', 'b', 'c']);
    const settings = { logistic: { penalty: 4 } };
    const renamed = await heldOut({ ...table, y: table.y.map((label) => (label === 'a' ? 'z' : label)) }, settings);
    expectAlike(
      renamed.map(([b, c, z]) => [z, b, c]),
      await heldOut(table, settings),
    );
  });

  it("learns nothing from the test rows' labels or values", () =>
    forAllTables(async (table) => {
      const settings = {
        validation: { method: 'split', column: 'fold', test: [0] },
        positive: undefined,
        threshold: { maximize: 'mcc' },
      };
      const inTest = (cells, change) => cells.map((cell, row) => (table.fold[row] === 0 ? change(row) : cell));
      const tampered = {
        ...table,
        b: inTest(table.b, (row) => 1e6 + row),
        c: inTest(table.c, () => 'new'),
        y: inTest(table.y, (row) => table.y[(row + 1) % 150]),
      };
      const [honest, other] = [await fitted(table, settings), await fitted(tampered, settings)];
      expect([other.fit, other.threshold]).toEqual([honest.fit, honest.threshold]);
    }));

  it('scores a fold as a fit on the other rows alone would', () =>
    forAllTables(async (mixed) => {
      // One level is found only in fold 2, and comes first, so that this fold has another reference level.
      const table = {
        ...mixed,
        c: mixed.c.map((level, row) => (mixed.fold[row] === 2 && row % 4 === 0 ? 'aa' : level)),
      };
      // Groups change the inner folds, so what those would tune is given.
      const given = { knn: { k: 9 }, tree: { cp: 0.01 }, boost: { trees: 30 } };
      const inFold = (await heldOut(table, given)).filter((_, row) => table.fold[row] === 2);
      expect(
        gap(inFold, await heldOut(table, { ...given, validation: { method: 'split', column: 'fold', test: [2] } })),
      ).toBeLessThan(1e-7);
    }));

  it('gives a class that the training rows lack no probability', async () => {
    const mixed = mixedTable(5);
    const table = {
      ...mixed,
      y: mixed.y.map((label, row) => (mixed.fold[row] === 1 && row % 3 === 0 ? 'other' : label)),
    };
    const { model, note } = await analysed(table, { models: [name], validation: BY_FOLD });
    expect(
      probabilitiesOf(model)
        .filter((_, row) => table.fold[row] === 1)
        .map(([, other]) => other),
    ).toEqual(times(24, () => 0));
    expect(note('unseen-class')).toContain('"other"');
  });

  it.each([
    ['two classes', mixedTable(1), { threshold: { maximize: 'mcc' } }],
    ['three classes', mixedTable(2, 150, ['a', 'b', 'c']), {}],
    ['a large offset', { ...mixedTable(3), a: mixedTable(3).a.map((a) => a + 1e9) }, {}],
    ['missing and merged levels', { ...mixedTable(4, 600), c: times(600, (i) => (i % 61 ? `v${i % 61}` : null)) }, {}],
    ['more terms than rows', wideTable(), {}],
    [
      'a class and a level that only the test rows hold',
      { ...mixedTable(5), c: mixedTable(5).c.with(0, 'a'), y: mixedTable(5).y.with(0, 'odd').with(1, 'odd') },
      { validation: { method: 'split', column: 'fold', test: [0] } },
    ],
  ])('scores from its JSON as it does from the fit, with %s', async (_, table, settings) => {
    const { model, json, scoresBy } = await finalOf(name, table, settings);
    const loaded = modelFromJson(json);
    expect(gap(scoresBy(loaded), scoresBy(model))).toBeLessThan(1e-12);
    expect(JSON.stringify(modelToJson(loaded))).toBe(JSON.stringify(json));
  });

  it.each([
    ['columns', { positive: undefined }],
    ['formulas', { derive: { size: 'abs(b)' }, features: ['ns(a, 2)', 'c*size', 'b', 'fold'] }],
  ])('gives reasons that add up to the score, for any row alone and from its JSON, with %s', (_, settings) =>
    fc.assert(
      fc.asyncProperty(tables, async (table) => {
        const { model, plan, json } = await finalOf(name, table, { ...FEW_TREES, ...settings });
        expect(!fitterOf(model).contributions).toBe(Boolean(definitionOf(name).lacksReasons));
        if (definitionOf(name).lacksReasons) return void expect(() => explainer(model, [])).toThrow('gives no reasons');
        // Some rows get a level that is new, and some lose theirs.
        const features = plan.features.map((column) =>
          column.type === 'numeric'
            ? column
            : {
                ...column,
                levels: [...column.levels, 'new'],
                codes: column.codes.map((code, row) => [3, -1][row % 9] ?? code),
              },
        );
        const breakdownsBy = (own, rows = plan.rows) => explainer(own, features)(rows, () => {});
        const partsBy = (own, rows?) =>
          breakdownsBy(own, rows).map(({ base, contributions }) => [base, ...contributions]);
        const { probabilities, ranks } = predict(model, { features, rows: plan.rows }, () => {});
        const { length } = model.classes;
        const breakdowns = breakdownsBy(model);
        const scores = breakdowns.map(
          ({ scale, towards }, i) => (scale === 'probability' ? probabilities : ranks)[i * length + towards],
        );
        const parts = partsBy(model);
        expect(gap(parts.map(sum), scores)).toBeLessThan(1e-9);
        const shortfalls = breakdowns.map(({ towards }, i) =>
          length === 2
            ? towards - model.positive
            : Math.max(...probabilities.slice(3 * i, 3 * i + 3)) - probabilities[3 * i + towards],
        );
        expect(Math.max(...shortfalls.map(Math.abs))).toBe(0);
        expect(gap(partsBy(model, Int32Array.of(7)), [parts[7]])).toBeLessThan(1e-12);
        expect(gap(partsBy(modelFromJson(json)), parts)).toBeLessThan(1e-12);
      }),
      { seed: 1, numRuns: 4, endOnFailure: true },
    ),
  );

  it.each([
    ['four rows', { x: [1, 2, 3, 5], y: ['a', 'b', 'a', 'b'] }],
    ['a feature that is constant in a fold', { x: times(20, (i) => +(i === 7) / 2), y: times(20, (i) => i % 2) }],
    ['a feature that is the class', { x: times(30, (i) => 'pqr'[i % 3]), y: times(30, (i) => 'abc'[i % 3]) }],
    ['more terms than rows', wideTable()],
    [
      'a class of two rows',
      { x: times(40, dice(1).normal), z: times(40, dice(2).normal), y: times(40, (i) => +(i < 2)) },
    ],
    ['a far outlier', { ...mixedTable(1), a: mixedTable(1).a.with(3, 1e30) }],
  ])('gives a whole report on %s', async (_, table) => {
    for (const validation of [{ method: 'cv' }, { method: 'loo' }, { method: 'holdout' }]) {
      const { report, model, ask } = await analysed(table, {
        ...FEW_TREES,
        models: [name],
        validation,
        ...(validation.method === 'holdout' && { forest: {}, boost: {} }),
        threshold: { minSensitivity: 0.8 },
      });
      expect(model).toMatchObject({ status: 'ok' });
      const numbers = [];
      JSON.stringify(
        [report, await ask('regions'), await ask('importance')],
        (_key, value) => (numbers.push(value), value),
      );
      expect(numbers.filter((value) => typeof value === 'number' && !Number.isFinite(value))).toEqual([]);
    }
  });
});
