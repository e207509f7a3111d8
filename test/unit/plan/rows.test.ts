import { describe, expect, test } from 'vitest';
import { matchResponse } from '../../../src/core/predict/match';
import { cellsOf, codesOf, csvOf, noise, noteOf, planOf, problemOf, read } from '../table/tables';
import { matchedColumns } from './matched';

const withClasses = (labels, settings?) =>
  planOf(csvOf(60, { x: noise, y: (i) => labels[i % labels.length] }), settings);
const CLEAN = csvOf(40, { x: noise, site: (i) => ['n', 's', 'w', 'n', 's'][i % 5] });

describe('classes', () => {
  test('a clean table gets no note', async () => {
    expect(codesOf(await planOf(CLEAN))).toEqual([]);
  });

  test('labels that objects own are ordinary', async () => {
    const plan = await withClasses(['toString', '__proto__', 'constructor']);
    expect([plan.classes, plan.positive]).toEqual([['__proto__', 'constructor', 'toString'], null]);
  });

  test.each([
    [['1', '1', '0'], undefined, '1'],
    [['TRUE', 'TRUE', 'FALSE'], undefined, 'TRUE'],
    [['Up', 'Up', 'Down'], undefined, 'Up'],
    [['spam', 'spam', 'non-spam'], undefined, 'spam'],
    [['B', 'M', 'M'], undefined, 'B'],
    [['B', 'M'], undefined, 'M'],
    [['TRUE', 'FALSE'], false, 'FALSE'],
    [['1.0', '2.0'], 1, '1'],
  ])('of %j, given %s, the positive is %s', async (labels, positive, expected) => {
    const plan = await withClasses(labels, { positive });
    expect(plan.classes[plan.positive]).toBe(expected);
  });

  test('priors follow the classes, and sum to 1', async () => {
    expect((await withClasses(['a', 'b'], { lda: { priors: { B: 1, a: 3 } } })).options.lda.priors).toEqual([
      0.75, 0.25,
    ]);
  });

  test.each([
    [['a'], {}, /y has only one class, "a"/],
    [['EU', 'NA'], {}, /"NA", in 50% of the rows, was read as missing/],
    [['a', 'b'], { positive: 'c' }, /"c", but the classes of y are "a" and "b"/],
    [['a', 'b'], { qda: { priors: { a: 1 } } }, /qda\.priors lacks "b"/],
  ])('%j with %j is refused', async (labels, settings, pattern) => {
    expect((await problemOf(withClasses(labels, settings))).message).toMatch(pattern);
  });

  test('a threshold for three classes is not ignored in silence', async () => {
    expect(codesOf(await withClasses(['a', 'b', 'c'], { threshold: 0.3 }))).toEqual(['unused-setting']);
  });
});

describe('dropped rows', () => {
  test('are each accounted for', async () => {
    const plan = await planOf(`${CLEAN}1,n,\n2,n,typo\nx,site,y\nx,site,y\n3,s,c\n4,s,c\n`);
    expect([plan.rowsRead, plan.rows.length, plan.classes]).toEqual([46, 42, ['a', 'b', 'c']]);
    expect([...plan.y.subarray(40)]).toEqual([-1, -1, -1, -1, 2, 2]);
    expect(plan.notes.map(({ message }) => message)).toEqual([
      'Dropped 1 row with no y (line 42).',
      expect.stringMatching(/header.*44 and 45/),
      expect.stringMatching(/"typo".*line 43/),
      expect.stringMatching(/Under five rows in "c" \(2\)/),
    ]);
  });

  test('a costly NA is a warning, whose fix keeps it', async () => {
    const { severity, fixes } = noteOf(await withClasses(['EU', 'AS', 'NA']), 'dropped-rows');
    const kept = await withClasses(['EU', 'AS', 'NA'], { csv: { missingValues: fixes[0].edits[0].value } });
    expect([severity, kept.classes]).toEqual(['warning', ['AS', 'EU', 'NA']]);
  });

  test('missing: drop leaves out incomplete rows, and a class that this leaves with one', async () => {
    const plan = await planOf(`${CLEAN},n,a\n1,,c\n2,s,c\n`, { missing: 'drop' });
    expect([plan.rows.length, plan.classes, codesOf(plan)]).toEqual([40, ['a', 'b'], ['dropped-rows', 'rare-class']]);
  });
});

describe('the audit', () => {
  const leakIn = async (columns) => noteOf(await planOf(csvOf(900, { x: noise, ...columns })), 'leak')?.message;

  test('finds a number that leaks, with its exact AUC', async () => {
    // 4 of the 450 rows of b lie above every a, so the AUC is 446 / 450.
    expect(await leakIn({ c: (i) => (i % 2 ? (i < 8 ? 9 : 0) : 1) })).toContain('c (AUC 0.991)');
    expect(await leakIn({ c: (i) => (i % 2 ? (i < 10 ? 9 : 0) : 1) })).toBeUndefined();
  });

  test('finds a category that leaks, by its labels or by its gaps', async () => {
    expect(await leakIn({ c: (i) => 'uvwz'[i % 4] })).toContain('c (AUC 1.000)');
    expect(await leakIn({ c: (i) => (i % 2 ? 'left' : '') })).toContain('c (AUC 1.000)');
    expect(await leakIn({ c: (i) => `pair ${i % 450}` })).toBeUndefined();
  });

  test('with more classes, needs every pair told apart', async () => {
    const y = (i) => 'abc'[i % 3];
    expect(await leakIn({ c: (i) => [5, 1, 3][i % 3], y })).toContain('c (AUC 1.000)');
    expect(await leakIn({ c: (i) => [5, 1, 1][i % 3], y })).toBeUndefined();
  });

  const copied = (i) => i % 80;
  const COPIES = csvOf(100, {
    x: (i) => noise(copied(i)),
    z: (i) => noise(3 * copied(i)),
    w: (i) => noise(7 * copied(i)),
    who: copied,
  });

  test('finds copies that can straddle folds', async () => {
    expect(noteOf(await planOf(COPIES), 'duplicates').message).toMatch(/^20 rows.*line 82 repeats line 2\b/);
  });

  test('passes copies that stay together, and repeats that few values must give', async () => {
    expect(codesOf(await planOf(COPIES, { validation: { method: 'groups', column: 'who' } }))).toEqual([]);
    expect(codesOf(await planOf(csvOf(500, { u: (i) => i % 7, v: (i) => i % 3 })))).toEqual([]);
  });

  test('notes a rare positive class', async () => {
    const plan = await planOf(csvOf(200, { x: noise, y: (i) => (i % 25 ? 'no' : 'yes') }));
    expect(noteOf(plan, 'rare-positive').message).toContain('"yes" is rare (8 rows, 4%)');
  });
});

describe('validation', () => {
  const by = (validation, text = CLEAN) => planOf(text, { validation });

  test('a split marks its rows, and its column is no feature', async () => {
    const { validation, features } = await by({ method: 'split', column: 'site', test: ['W'] });
    expect([validation.values, [...validation.isTest.subarray(0, 5)], features.length]).toEqual([
      ['w'],
      [0, 0, 1, 0, 0],
      1,
    ]);
  });

  test('groups are numbered in order, with the rows that lack one last', async () => {
    const { validation } = await by({ method: 'groups', column: 'site' }, `${CLEAN}1,,a\n`);
    expect([validation.groups, validation.folds, [...validation.group.subarray(37)]]).toEqual([4, 4, [2, 0, 1, 3]]);
  });

  test.each([
    [{ method: 'split', column: 'site', test: ['e'] }, /"e".*Its values are "n", "s" and "w"/],
    [{ method: 'split', column: 'site', test: ['n', 's', 'w'] }, /no row to train on/],
    [{ method: 'groups', column: 'y' }, /y is the response/],
    [{ method: 'groups', column: 'one' }, /only one group/],
  ])('%j is refused', async (validation, pattern) => {
    const text = CLEAN.replace(/^(?=.)/gm, (_, at) => (at ? '1,' : 'one,'));
    expect((await problemOf(by(validation, text))).message).toMatch(pattern);
  });

  test("a test file's rows follow, with the levels merged and sorted", async () => {
    const validation = { method: 'file', test: 'more/test.csv' };
    const plan = await planOf(CLEAN, { validation }, 'Y;site;x\nB;e;1,5\nc;n;2\na;W;oops\n');
    expect(plan.validation).toEqual({ method: 'file', file: 'test.csv', firstTestRow: 40 });
    expect([plan.rowsRead, [...plan.rows.subarray(40)], [...plan.y.subarray(40)]]).toEqual([43, [40, 42], [1, -1, 0]]);
    expect(plan.features[1].levels).toEqual(['e', 'n', 's', 'w']);
    expect(plan.features.map((column) => cellsOf(column).slice(39))).toEqual([
      [noise(39), 1.5, 2, null],
      ['s', 'e', 'n', 'w'],
    ]);
    expect(codesOf(plan)).toEqual(['dropped-rows', 'not-a-number', 'imputed']);
  });
});

describe('a second file', () => {
  test('is typed like the first, with unseen labels appended', async () => {
    const [plan, table] = [await planOf(CLEAN), await read('SITE,x\n7,$5\nS,\n')];
    const [x, site] = matchedColumns(plan, table);
    expect([cellsOf(x), site.levels, [...site.codes]]).toEqual([
      [5, null],
      ['n', 's', 'w', '7'],
      [3, 1],
    ]);
    expect(matchResponse(plan, table)).toBeUndefined();
  });

  test.each([
    ['x,sites\n1,n\n', /lacks "site".*Rename "sites"/],
    ['x,site\nlow,n\nhigh,s\nlow,w\n', /needs numbers.*"low" and "high" in x/],
  ])('%j is refused', async (text, pattern) => {
    const [plan, table] = [await planOf(CLEAN), await read(text)];
    expect((await problemOf(() => matchedColumns(plan, table))).message).toMatch(pattern);
  });
});
