import { describe, expect, it } from 'vitest';
import { dateReader } from '../../../src/core/table/dates';
import { splitRows } from '../../../src/core/prepare/row-sets';
import { innerFolds } from '../../../src/core/resample/folds';
import { csvOf, noise, noteOf, planOf, problemOf } from '../table/tables';
import { analysed, dice, times } from './analysed';

const dayOf = (i) => new Date(Date.UTC(2024, 0, 1 + i)).toISOString().slice(0, 10);

describe('a written date', () => {
  it.each([
    ['2024-03-31', '2024-03-31'],
    ['2024/3/31', '2024-03-31'],
    ['2024年3月31日', '2024-03-31'],
    ['31-Mar-24', '2024-03-31'],
    ['Sunday, March 31st, 2024', '2024-03-31'],
    ['2024-03', '2024-03-01'],
    ['Mar-99', '1999-03-01'],
    ['2024 Q2', '2024-04-01'],
    ['2024-03-31 13:05', '2024-03-31T13:05Z'],
    ['2024-03-31T13:05:30.5-05:30', '2024-03-31T18:35:30.500Z'],
    ['31 Mar 2024 12:05 AM', '2024-03-31T00:05Z'],
    ['31/Mar/2024:13:05:00 +0100', '2024-03-31T12:05Z'],
    ['24 Mar', ''],
    ['pending', ''],
  ])('%s is %s', (text, iso) => expect(dateReader()(text)).toBe(Date.parse(iso)));
});

describe('time validation', () => {
  const planBy = (cells, keys = {}) =>
    planOf(csvOf(cells.length, { when: (i) => cells[i], x: noise }), {
      validation: { method: 'time', column: 'when', ...keys },
    });
  const tested = async (cells, keys = {}) => {
    const { isTest } = (await planBy(cells, keys)).validation;
    return cells.filter((_, row) => isTest[row]);
  };
  const OPEN = ['01/02/2024', '02/01/2024', '01/03/2024', '03/01/2024', '01/01/2024'];

  it.each([
    [[10, 9, 100, 2, 30], [100]],
    [['31.01.2024', '01.02.2024', '15.12.2023', '02.01.2024', '03.01.2024'], ['01.02.2024']],
    [['1/31/24', '2/1/24', '12/15/23', '1/2/24', '1/3/24'], ['2/1/24']],
    [['01/11/2023', '01/02/2024', '01/12/2023', '01/01/2024', '01/10/2023'], ['01/02/2024']],
    // Two of ten rows are wanted. Whole times give three or none, and then one or five.
    [
      [1, 1, 2, 2, 3, 3, 3, 4, 4, 4],
      [4, 4, 4],
    ],
    [[1, 1, 2, 2, 2, 3, 3, 3, 3, 4], [4]],
  ])('of %j tests %j', async (cells, latest) => expect(await tested(cells)).toEqual(latest));

  it('asks when day and month could be swapped', async () => {
    const { fixes } = await problemOf(planBy(OPEN));
    expect(fixes.map(({ edits }) => edits[0].value)).toEqual(['dmy', 'mdy']);
    expect(await tested(OPEN, { dateOrder: 'dmy' })).toEqual(['01/03/2024']);
    expect(await tested(OPEN, { dateOrder: 'mdy' })).toEqual(['03/01/2024']);
  });

  it.each([
    [['24-01-31', '24-02-01', '23-12-15', '24-01-02', '24-01-03'], /day first or year first/],
    [[...OPEN, '13/01/2024', '01/13/2024'], /No one order.*"01\/13\/2024" and "13\/01\/2024"/],
    [['low', 'high', 'low', 'mid'], /must hold dates or numbers.*line 2 has "low"/],
    [times(6, () => '2024-01-01'), /Every row has the same when/],
    [[1, 9, 2, 9, 3, 9], /earlier rows are all "a"/],
  ])('refuses %j', async (cells, message) => expect((await problemOf(planBy(cells))).message).toMatch(message));

  it('only trains on a row with no time, and says so', async () => {
    const plan = await planBy([...times(20, dayOf), '', 'soon']);
    expect([...plan.validation.isTest.subarray(15)]).toEqual([0, 1, 1, 1, 1, 0, 0]);
    expect(noteOf(plan, 'undated').message).toMatch(/^2 rows.*line 23 has "soon"/);
  });

  it('tunes on rows that come after all that they are trained on', async () => {
    const time = (i) => (i * 37) % 50;
    const plan = await planBy(times(200, time));
    const folds = innerFolds(plan, plan.rows);
    const spans = times(folds.count, (fold) => {
      const { train, test } = splitRows(folds, plan.rows, fold);
      return [train.length, Math.max(...train.map(time)), Math.min(...test.map(time)), test.length];
    });
    expect(spans).toEqual(times(5, (fold) => [100 + 20 * fold, 24 + 5 * fold, 25 + 5 * fold, 20]));
  });

  it('does not choose k by neighbours in time', async () => {
    // Each run of ten rows has one class and its own place, so a row's neighbours tell its class but not the future's.
    const { normal } = dice(2);
    const places = times(60, () => [normal(), normal()]);
    const column = (j) => times(600, (i) => places[Math.floor(i / 10)][j] + normal() / 1000);
    const table = { a: column(0), b: column(1), y: times(600, (i) => Math.floor(i / 10) % 2) };
    const kUnder = async (method) => (await analysed(table, { models: ['knn'], validation: { method } })).model.fit.k;
    expect(await kUnder('cv')).toBe(1);
    expect(await kUnder('time')).toBeGreaterThan(10);
  });
});

describe('the test on later rows', () => {
  /** `logit` gives row i's log odds from its feature. */
  function rowsOf(seed, count, logit = (x, _i) => 2 * x) {
    const { normal, uniform } = dice(seed);
    return times(count, (i) => {
      const x = normal();
      return { x, y: +(uniform() < 1 / (1 + Math.exp(-logit(x, i)))) };
    });
  }
  const fit = (rows, settings = {}) => {
    const table = Object.fromEntries(Object.keys(rows[0]).map((name) => [name, rows.map((row) => row[name])]));
    return analysed(table, { models: ['lda'], ...settings });
  };
  const dated = (rows, name = 'date') => rows.map((row, i) => ({ [name]: dayOf(i), ...row }));
  const fading = rowsOf(1, 1000, (x, i) => (i < 750 ? 2 * x - 1 : 0.5));

  it.each([
    ['dates, newest first', dated(fading).toReversed(), 'date'],
    ['drifting classes', fading, undefined],
  ])('finds lost skill by %s, and its fix gives the same figure', async (_, rows, column) => {
    const { report, model } = await fit(rows);
    expect(model.laterRows).toEqual(expect.objectContaining({ rows: 200, column, worse: true }));
    const [{ value: validation }] = report.notes.find(({ code }) => code === 'order').fixes[0].edits;
    expect((await fit(rows, { validation })).model.metrics.roc_auc).toBe(model.laterRows.roc_auc);
  });

  const steady = rowsOf(2, 1000);
  const sorted = (rows, name) => rows.toSorted((a, b) => a[name] - b[name]);
  it.each([
    ['shuffled', steady, {}],
    ['sorted by class', sorted(steady, 'y'), {}],
    ['sorted by class in blocks', times(4, (i) => sorted(steady.slice(250 * i, 250 * (i + 1)), 'y')).flat(), {}],
    ['sorted by a feature', sorted(steady, 'x'), {}],
    ['dated only by birth', dated(steady, 'birth_date'), {}],
    ['not to be checked', dated(fading), { validation: { checkOrder: false } }],
  ])('is not run on a table that is %s', async (_, rows, settings) => {
    expect((await fit(rows, settings)).model.laterRows).toBeUndefined();
  });

  it('seldom warns of a table that does not change', async () => {
    const verdicts = [];
    for (let seed = 1; seed <= 60; seed++) verdicts.push((await fit(dated(rowsOf(seed, 200)))).model.laterRows.worse);
    expect(verdicts.filter(Boolean).length).toBeLessThanOrEqual(2);
  });
});
