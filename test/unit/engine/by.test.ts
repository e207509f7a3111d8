import { expect, it } from 'vitest';
import { parseConfig } from '../../../src/core/config/parse';
import { fisherTest } from '../../../src/core/metrics/fisher';
import { groupTables } from '../../../src/core/report/group-tables';
import { gapText } from '../../../src/core/report/groups';
import { silentContext } from '../../../src/core/task-context';
import { analysed, csvOf, dice, engine, jobOf, mixedTable, times } from './analysed';

const SETTINGS = { models: ['logistic'], features: ['a', 'b'] };
const sizes = ({ groups }) => groups.map(({ group, rows }) => [group, rows]);
const groupsOf = async (g) =>
  sizes((await analysed({ ...mixedTable(1, g.length), g }, { ...SETTINGS, by: 'g' })).model);

it.each([[['no', 'yes']], [['u', 'v', 'w']]])('counts each group as its held-out rows do: %j', async (classes) => {
  const table = mixedTable(1, 120, classes);
  const { model } = await analysed(table, { ...SETTINGS, by: ['c'] });
  expect(model.groups.map(({ column, group }) => column + group)).toEqual(['cp', 'cq', 'cr']);
  for (const { group, confusion, metrics } of model.groups) {
    const rows = model.heldOut
      .filter(({ row }) => table.c[row - 1] === group)
      .map(({ row, probabilities: p }) => ({
        p,
        truth: classes.indexOf(table.y[row - 1]),
        said: p.indexOf(Math.max(...p)),
      }));
    const count = (i, j) => rows.filter(({ truth, said }) => truth === i && said === j).length;
    expect(confusion).toEqual(classes.map((_, i) => classes.map((_, j) => count(i, j))));
    const of = (k) => rows.filter(({ truth }) => truth === k);
    const wins = (i, j) =>
      of(i).flatMap((a) => of(j).filter((b) => a.p[i] > b.p[i])).length / (of(i).length * of(j).length);
    const pairs = classes.flatMap((_, i) => classes.flatMap((_, j) => (i === j ? [] : wins(i, j))));
    expect(metrics.roc_auc).toBeCloseTo(pairs.reduce((a, b) => a + b) / pairs.length, 10);
  }
});

it('follows a threshold as a report at that threshold would', async () => {
  const at = (threshold) => analysed(mixedTable(2), { ...SETTINGS, by: 'c', threshold });
  expect(await (await at(0.5)).ask('groups', { threshold: 0.3 })).toEqual((await at(0.3)).model.groups);
});

it('cuts numbers into ranges, bounds the levels, and keeps missing cells', async () => {
  expect(await groupsOf(times(104, (i) => (i < 100 ? i + 1 : null)))).toEqual([
    ['up to 25', 25],
    ['over 25, up to 50', 25],
    ['over 50, up to 75', 25],
    ['over 75', 25],
    ['(missing)', 4],
  ]);
  expect((await groupsOf(times(100, (i) => Math.max(0, i - 69)))).map(([, rows]) => rows)).toEqual([70, 10, 10, 10]);
  expect(await groupsOf(times(100, (i) => Math.min(i, 20)))).toEqual([
    ['up to 19', 20],
    ['over 19', 80],
  ]);
  const levels = await groupsOf(times(120, (i) => `level ${i % 30}`));
  expect([levels.length, levels.at(-1)]).toEqual([12, ['(other)', 76]]);
});

it('leaves undefined what a group of one class cannot show', async () => {
  const g = times(120, (i) => (i === 0 ? 'lone' : 'rest'));
  const { report, model } = await analysed({ ...mixedTable(3), g }, { ...SETTINGS, by: 'g' });
  const [lone] = model.groups;
  const cells = groupTables(report, model.groups, 0.5)[0].rows[0].map(({ text }) => text);
  expect(cells).toEqual(['lone', '1', '0%', '–', '', '–', '', '–', '']);
  expect(lone).toMatchObject({ rows: 1, classCounts: [1, 0], metrics: { sensitivity: null, roc_auc: null } });
  expect(Object.keys(lone.intervals)).toEqual(['accuracy', 'specificity']);
  expect(lone.undefinedMetrics.roc_auc).toMatch(/one class/);
});

it('names the cause of a fault in the key, with a fix', async () => {
  const problem = (by) => analysed(mixedTable(1), { ...SETTINGS, by }).catch((error) => error.problem);
  expect(await problem(['c', 'folds'])).toMatchObject({
    place: { path: ['by', 1] },
    fixes: [{ edits: [{ value: ['c', 'fold'] }] }, { edits: [{ value: ['c'] }] }],
  });
  expect(await problem(['y'])).toMatchObject({
    message: expect.stringMatching(/the response/),
    fixes: [{ edits: [{ path: ['by'] }] }],
  });
  expect(() => parseConfig('{"response": "y", "by": true}')).toThrow(/by .*column names/);
});

it('groups the rows of a test file, by its own column or a derived one', async () => {
  const tested = (test, by) => {
    const job = jobOf(mixedTable(1), {
      ...SETTINGS,
      by,
      derive: { late: 'fold > 2' },
      validation: { method: 'file', test: 't.csv' },
    });
    return engine.analyse(
      { session: 'by', job: { ...job, test: { path: `${job.configFolder}/t.csv`, text: csvOf(test) } } },
      silentContext(),
    );
  };
  const { c, ...rest } = mixedTable(2, 40);
  const report = await tested({ ...rest, c: c.map((_, i) => (i < 30 ? 'p' : 'z')) }, ['c', 'late']);
  expect(sizes(report.models[0])).toEqual([
    ['p', 30],
    ['z', 10],
    ['FALSE', 24],
    ['TRUE', 16],
  ]);
  await expect(tested(rest, ['c'])).rejects.toThrow('by names "c", but the test file t.csv has no such column.');
});

it("gives twice the smaller tail of R's phyper", () => {
  // 2 * phyper(a - 1, m, n, a + b, lower.tail = FALSE)
  expect(fisherTest(3, 4, 1, 4)).toBeCloseTo(34 / 70, 12);
  expect(fisherTest(0, 5, 5, 5)).toBeCloseTo(2 / 252, 12);
  expect(fisherTest(160, 1000, 1200, 10_000)).toBeCloseTo(0.000459192794, 9);
  expect(fisherTest(0, 5, 0, 9)).toBe(1);
});

const DATA = { classes: ['no', 'yes'], positive: 'yes' };
const made = (group, negatives, alarms, positives, misses) => ({
  ...{ column: 'g', group, kind: 'value', rows: negatives + positives, classCounts: [negatives, positives] },
  confusion: [
    [negatives - alarms, alarms],
    [misses, positives - misses],
  ],
});

it('words a clear gap for the smaller group', () => {
  expect(gapText(DATA, [made('a', 1000, 80, 100, 40), made('b', 200, 48, 50, 19)])).toBe(
    'The largest clear gap: 24% false alarms for g = b against 8% for the others.',
  );
});

it('seldom finds a gap among many groups that have none', () => {
  const { uniform } = dice(4);
  const errors = (rows) => times(rows, uniform).filter((draw) => draw < 0.15).length;
  const alike = () => times(12, (i) => made(`${i}`, 1 + i * i, errors(1 + i * i), 2 + 3 * i, errors(2 + 3 * i)));
  expect(times(200, () => gapText(DATA, alike())).filter((text) => text.includes('largest')).length).toBeLessThan(10);
});
