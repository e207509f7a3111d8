import { describe, expect, it } from 'vitest';
import { sum } from '../../../src/core/math/vector';
import { explainer } from '../../../src/core/reasons/explainer';
import { reasonText } from '../../../src/core/reasons/reason';
import { reasonFinder, strongestReasons } from '../../../src/core/reasons/reasons';
import { analysed, BY_FOLD, dice, gap, mixedTable, times } from './analysed';
import { finalOf, wideTable } from './fitted';

const quiet = () => {};
const numbers = (name, values) => ({ type: 'numeric', name, values: Float64Array.from(values), missing: 0 });
const withRows = (features) => ({ features, rows: Int32Array.from((features[0].values ?? features[0].codes).keys()) });
const partsOf = (model, features) =>
  explainer(model, features)(withRows(features).rows, quiet).map(({ base, contributions }) => [base, ...contributions]);

async function explained(name, table, settings = {}, count = 3) {
  const { model, plan } = await finalOf(name, table, settings);
  const reasonsAt = strongestReasons(model, plan, count, quiet);
  const groups = model.reasons.groups.map((group) => group.map(({ feature }) => plan.features[feature].name));
  return { model, plan, groups, texts: Array.from(plan.rows, (_, place) => reasonsAt(place).map(reasonText)) };
}

describe('contributions', () => {
  const twoNumbers = {
    classes: ['no', 'yes'],
    present: [0, 1],
    positive: 1,
    codings: ['x', 'z'].map((name) => ({ type: 'numeric', name, fill: 0, origin: 0 })),
    reasons: { groups: [], termMeans: [] },
  };
  const rows = [numbers('x', [1, 1, -1, NaN, NaN]), numbers('z', [1, -1, 1, 1, NaN])];
  /** x ≤ 0 leads to a leaf of 6 rows. The other 4 divide on z, into 3 and 1. */
  const ensemble = (width, values) => ({
    splits: [0, 1].map((feature) => ({ feature, atMost: 0, missingLeft: true })),
    trees: [
      {
        nodes: Int32Array.of(0, -1, 1, -1, -1),
        next: Int32Array.of(1, 0, 3, 1, 2),
        rows: Int32Array.of(6, 3, 1),
        values,
      },
    ],
    width,
  });

  it("in boosting are the changes in a node's mean along the path", () => {
    // The root's mean is (−6 + 3 + 5) / 10, and the inner node's (3 + 5) / 4.
    const parameters = { ...ensemble(1, [-1, 1, 5]), start: [0.5] };
    const left = [0.7, -1.2, 0];
    const expected = [[0.7, 1.8, 3], [0.7, 1.8, -1], left, left, left];
    expect(gap(partsOf({ ...twoNumbers, name: 'boost', parameters }, rows), expected)).toBeLessThan(1e-14);
  });

  it('in a forest count the priors as one more tree', () => {
    const parameters = { ...ensemble(2, [6, 0, 2, 1, 0, 1]), priors: [0.6, 0.4] };
    const left = [0.3, -0.1, 0];
    const expected = [[0.3, 0.15, 0.25], [0.3, 0.15, -1 / 12], left, left, left];
    expect(gap(partsOf({ ...twoNumbers, name: 'forest', parameters }, rows), expected)).toBeLessThan(1e-14);
  });

  it('in a tree go to the surrogate that placed the row, and follow the smoothing', () => {
    const splits = [0, 1].map((feature) => ({ feature, cut: 0, below: 1 }));
    const root = { counts: [7, 3], fork: { splits, left: { counts: [6, 0] }, right: { counts: [1, 3] } } };
    const [left, right] = [0.6 / 8 - 0.3, 3.6 / 6 - 0.3];
    const steps = [
      [right, 0],
      [right, 0],
      [left, 0],
      [0, right],
      [left, 0],
    ];
    const found = partsOf({ ...twoNumbers, name: 'tree', parameters: { root, smoothing: 2 } }, rows);
    expect(
      gap(
        found,
        steps.map((own) => [0.3, ...own]),
      ),
    ).toBeLessThan(1e-14);
  });

  it('in naive Bayes are weights of evidence, from the prior odds', async () => {
    const table = { g: [...'ppppqqpqqq'], y: [...'1111110000'] };
    const { model, plan } = await finalOf('bayes', table, { positive: '1' });
    const expected = table.g.map((g) => [6 / 4, g === 'p' ? 4 / 6 / (1 / 4) : 2 / 6 / (3 / 4)].map(Math.log));
    expect(gap(partsOf(model, plan.features), expected)).toBeLessThan(1e-14);
  });

  it.each([
    ['a long table', mixedTable(1), ['a', 'fold', 'b']],
    ['a wide one', { ...wideTable(), y: times(12, (i) => i % 2) }, undefined],
  ])('in QDA are Shapley values from the mean row, on %s', async (_, table, features) => {
    const { model, plan, ranksOf } = await finalOf('qda', table, { features, missing: 'drop' });
    const own = plan.features.map(({ values }) => Array.from(plan.rows, (row) => values[row]));
    // A quadratic has pairs of columns at most, so one order and its reverse average to all orders.
    const mixed = (takes) =>
      ranksOf(own.map((cells, j) => numbers(plan.features[j].name, [takes(j) ? cells[0] : sum(cells) / cells.length])))[
        model.positive
      ];
    const shapley = own.map(
      (_, j) => (mixed((i) => i <= j) - mixed((i) => i < j) + mixed((i) => i >= j) - mixed((i) => i > j)) / 2,
    );
    expect(gap(partsOf(model, plan.features)[plan.rows[0]], [mixed(() => false), ...shapley])).toBeLessThan(1e-8);
  });
});

/** A bill is the sum of five services' prices, and a total is about months × bill. Leavers are new, and have many services. */
function subscribers(rows = 1500) {
  const { normal, uniform, pick } = dice(4);
  const services = times(5, () => times(rows, () => pick(['off', 'on'])));
  const taken = times(rows, (i) => services.filter((own) => own[i] === 'on').length);
  const bill = taken.map((count) => Math.round(100 * (40 + 10 * count + normal() / 3)) / 100);
  const months = times(rows, () => 1 + Math.floor(70 * uniform()));
  return {
    ...Object.fromEntries(services.map((cells, j) => [`s${j}`, cells])),
    bill,
    months,
    total: bill.map((own, i) => Math.round(own * months[i])),
    age: times(rows, normal),
    y: times(rows, (i) => (taken[i] - months[i] / 20 + 1.5 * normal() > 1.5 ? 'yes' : 'no')),
  };
}

describe('columns that stand in for each other', () => {
  it('are found where no pair shows it, and two groups stay apart', async () => {
    const { groups, texts, plan } = await explained('logistic', subscribers());
    expect(groups).toEqual([
      ['s0', 's1', 's2', 's3', 's4', 'bill'],
      ['months', 'total'],
    ]);
    const bill = plan.features[5].values;
    const ofServices = texts.map((own) => own.find((text) => text.includes(', counted with 5 related columns')));
    for (const text of ofServices.filter((_, row) => bill[row] > 75))
      expect(text).toMatch(/^(s\d = on|bill = .*), .*\(\+\)$/);
    for (const text of ofServices.filter((_, row) => bill[row] < 55))
      expect(text).toMatch(/^(s\d = off|bill = .*), .*\(-\)$/);
  });

  it('are named by the value that tells most, however the weight is shared, and by none if all point the other way', () => {
    const leaning = (slope) => ({ mean: 0, slopes: [-slope, slope] });
    const group = [-0.2, -0.1].map((slope, feature) => ({ feature, leaning: leaning(slope) }));
    const features = [numbers('months', [-1]), numbers('total', [-1])];
    const find = reasonFinder({ codings: [], reasons: { groups: [group] } }, features);
    const textOf = (...contributions) => reasonText(find({ towards: 1, contributions }, 0, 1)[0]);
    expect(textOf(0.1, 2)).toBe('months = -1, counted with total (+)');
    expect(textOf(3, -1)).toBe('months = -1, counted with total (+)');
    expect(textOf(0, 2)).toBe('total = -1, counted with months (+)');
    expect(textOf(1, -2)).toBe('total and months together (-)');
    expect(textOf(-2, 0)).toBe('months = -1, counted with total (-)');
  });

  it('include categories that share a common level', async () => {
    const { pick } = dice(1);
    const status = times(400, () => pick(['married', 'single', 'divorced', 'widowed']));
    const role = status.map((own) => pick(own === 'married' ? ['husband', 'wife'] : ['child', 'lodger', 'alone']));
    const { groups } = await explained('bayes', { ...mixedTable(1, 400), status, role });
    expect(groups).toEqual([['status', 'role']]);
  });

  it('do not include a real reversal', async () => {
    const { ask, model } = await analysed('default.csv', {
      response: 'default',
      exclude: ['fold'],
      models: ['logistic'],
    });
    const { line } = await ask('startingRow');
    const changes = [
      ['student', 'Yes'],
      ['balance', 1500],
      ['income', 40000],
    ];
    const { reasons } = (await ask('whatIf', { line, changes, model: model.name })).steps;
    // An Introduction to Statistical Learning, table 4.3, and the 2,944 students of 10,000.
    expect(reasons[1]).toMatchObject({
      column: 'student',
      related: [],
      contribution: expect.closeTo(-0.6468 * 0.7056, 4),
    });
  });

  it('are not found by luck among many columns and few rows', async () => {
    const noise = Object.fromEntries(times(200, (j) => [`x${j}`, times(40, dice(100 + 37 * j).normal)]));
    expect((await explained('bayes', { ...noise, y: times(40, (i) => i % 2) })).groups).toEqual([]);
  });

  it('are learnt on the training rows alone', async () => {
    const table = mixedTable(1, 300);
    const { normal } = dice(9);
    // The test rows alone would tie the two.
    const [a, twin] = [0, 1].map(() => table.fold.map((fold, i) => (fold === 0 ? 10 + i : normal())));
    const validation = { method: 'split', column: 'fold', test: [0] };
    expect((await explained('lda', { ...table, a, twin }, { validation })).groups).toEqual([]);
    expect((await explained('lda', { ...table, a, twin })).groups).toEqual([['a', 'twin']]);
  });
});

describe('the words', () => {
  it('name source columns, and never a term or a column derived from a feature', async () => {
    const settings = { derive: { square: 'a^2' }, features: ['a', 'square', 'poly(b, 2)*c', 'log(fold + 1)'] };
    const { texts } = await explained('logistic', mixedTable(1), settings);
    for (const own of texts) {
      expect(own.toSorted().join(' | ')).toMatch(
        /^a = [-\d.]+, counted with square \(.\) \| (b = ([-\d.]+|\(missing\)), counted with c|c = ., counted with b|(b and c|c and b) together) \(.\) \| fold = \d \(.\)$/,
      );
    }
  });

  it('say when a cell is missing or a level is new', async () => {
    const { model } = await finalOf('bayes', mixedTable(1), { features: ['b', 'c'] });
    const c = { type: 'categorical', name: 'c', levels: ['new'], codes: Int32Array.of(0), missing: 0 };
    const texts = strongestReasons(model, withRows([numbers('b', [NaN]), c]), 5, quiet)(0).map(reasonText);
    expect(texts.map((text) => text.slice(0, -4)).sort()).toEqual(['b = (missing)', 'c = new (unseen)']);
  });

  it('turn about with the positive class', async () => {
    const [yes, no] = await Promise.all(['yes', 'no'].map((positive) => explained('lda', mixedTable(1), { positive })));
    const turned = yes.texts.flat().map((text) => text.replace(/.(?=\)$)/, (sign) => (sign === '+' ? '-' : '+')));
    expect(no.texts.flat()).toEqual(turned);
  });
});

it("a held-out row's reasons are those of the fit that held it out", async () => {
  const table = mixedTable(2);
  const lines = times(120, (row) => row + 2).filter((_, row) => table.fold[row] === 3);
  const [folded, split] = await Promise.all(
    [BY_FOLD, { method: 'split', column: 'fold', test: [3] }].map(async (validation) => {
      const { ask } = await analysed(table, { models: ['logistic'], validation });
      return ask('rowReasons', { lines });
    }),
  );
  const { model, plan } = await finalOf('logistic', table, {
    validation: { method: 'split', column: 'fold', test: [3] },
  });
  const reasonsAt = strongestReasons(model, plan, 3, quiet);
  const near = (reason) => ({ ...reason, contribution: expect.closeTo(reason.contribution, 8) });
  const expected = lines.map((line) => [line, reasonsAt(line - 2).map(near)]);
  expect(folded).toEqual(expected);
  expect(split).toEqual(expected);
});

it('a fold is fitted again only once, whichever of its rows are asked for', async () => {
  const table = mixedTable(2);
  const [first, second] = times(120, (row) => row + 2).filter((_, row) => table.fold[row] === 3);
  const [one, other] = await Promise.all(
    times(2, () => analysed(table, { models: ['logistic'], validation: BY_FOLD })),
  );
  await one.ask('rowReasons', { lines: [first] });
  const [[, kept]] = await one.ask('rowReasons', { lines: [second] });
  const [[, again]] = await one.ask('rowReasons', { lines: [second] });
  expect(again).toBe(kept);
  expect(await other.ask('rowReasons', { lines: [second] })).toEqual([[second, kept]]);
});
