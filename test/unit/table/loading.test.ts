import { afterEach, describe, expect, test, vi } from 'vitest';
import { outlineOf } from '../../../src/core/table/describe';
import { LIMITS } from '../../../src/core/table/limits';
import { cancel, Cancelled, silentContext } from '../../../src/core/task-context';
import { TableCache } from '../../../src/engine/table-cache';
import { reader } from '../platform/current';
import { contentOf, csvOf, folder, noise, planOf, problemOf, read, saved, tableOf } from './tables';

afterEach(() => vi.restoreAllMocks());

describe('the cache', () => {
  const first = 'x,y\n1,a\n2,b\n';
  const second = 'x,y\n3,a\n4,b\n5,a\n';
  const newCache = () => new TableCache(reader, Infinity);
  /** Runs `change` once, as reading starts. */
  function during(change) {
    const context = silentContext();
    const { size } = reader.files;
    vi.spyOn(reader.files, 'size').mockImplementationOnce(async (location) => {
      const bytes = await size(location);
      change(context);
      return bytes;
    });
    return context;
  }

  test('gives one object until the file or its options change', async () => {
    const cache = newCache();
    const source = saved(first);
    const [a, b] = await Promise.all([
      cache.load(source, {}, silentContext()),
      cache.load(source, undefined, silentContext()),
    ]);
    expect(b).toBe(a);
    const relabelled = await cache.load(source, { missingValues: ['a'] }, silentContext());
    expect(relabelled.columns).toBe(a.columns);
    expect(contentOf(relabelled)[1][1]).toEqual([null, 'b']);
    expect((await cache.load(saved(second), {}, silentContext())).rows).toBe(3);
    expect((await cache.load({ ...source, text: first }, {}, silentContext())).rows).toBe(2);
  });

  test('reads again a file that changed meanwhile', async () => {
    const cache = newCache();
    const context = during(() => saved(second));
    const table = await cache.load(saved(first), {}, context);
    expect(contentOf(table)[0][1]).toEqual([3, 4, 5]);
    expect(await cache.load({ path: folder.at('table.csv') }, {}, silentContext())).toBe(table);
  });

  test('says so when the file is deleted meanwhile', async () => {
    const source = saved(first);
    const loading = newCache().load(
      source,
      {},
      during(() => folder.remove('table.csv')),
    );
    expect((await problemOf(loading)).message).toMatch(/table\.csv: there is no such file/);
  });

  test('cancels one call and serves the next', async () => {
    const cache = newCache();
    const source = saved(first);
    const cancelled = cache.load(
      source,
      {},
      during((context) => cancel(context.cancelled)),
    );
    const next = cache.load(source, {}, silentContext());
    await expect(cancelled).rejects.toBeInstanceOf(Cancelled);
    expect((await next).rows).toBe(2);
  });

  test("lets a second file keep its own dialect, and settles its doubts by the first's", async () => {
    const cache = newCache();
    const csv = { delimiter: ';', headerLine: 2 };
    const like = await cache.load(saved('Title\nx;y\n1,5;a\n'), csv, silentContext());
    const other = async (text) =>
      contentOf((await cache.read(saved(text, 'new.csv'), csv, silentContext(), like)).table)[0][1];
    expect(await other('x;y\n1.234;a\n')).toEqual([1234]);
    expect(await other('x,y\n1.234,ab\n')).toEqual([1.234]);
    expect((await problemOf(other('x,y\n1,a\n2\n3,a\n4,b\n'))).place).toEqual({ file: 'other', line: 3 });
  });
});

describe('limits', () => {
  const MB = 2 ** 20;
  const wide = (width, cell, rows = 6) =>
    csvOf(rows, Object.fromEntries(Array.from({ length: width }, (_, j) => [`x${j}`, cell])));
  const withCell = (cell) => `x,y\n${'1,a\n'.repeat(500)}${cell},b\n`;

  test('a file of over 500 MB, or a virtual one of over 50 MB, before it is read', async () => {
    const source = saved('x,y\n', 'huge.csv');
    const most = reader.files.isVirtual(source.path) ? 50 : 500;
    vi.spyOn(reader.files, 'size').mockResolvedValue(most * MB + 1);
    const read = vi.spyOn(reader.files, 'read');
    expect((await problemOf(tableOf(source))).message).toContain(`limit is ${most} MB`);
    expect(read).not.toHaveBeenCalled();
  });

  test.each([
    ['a cell of over 1 MB', withCell('w'.repeat(MB + 1)), /line 502 has a cell of over 1 MB/],
    ['a quote that runs on', withCell(`"${'1,a\n'.repeat(MB)}`), /line 502 has a cell of over 1 MB/],
    ['a first line with no end', 'w'.repeat(3 * MB), /line 1 has a cell of over 1 MB/],
    ['a row with no end', withCell(`${'w'.repeat(1000)},`.repeat(18_000)), /line 502 has a row of over 16 MB/],
    [
      'over 100,000 columns',
      `${'x,'.repeat(100_000)}y\n${'1,'.repeat(100_000)}a\n`,
      /100,001 columns, and the limit is 100,000/,
    ],
    ['over 2,000 terms and rows', wide(41, (i) => `level ${i % 50}`, 2001), /2,009 terms, and the limit is 2,000/],
    ['over 100 classes', csvOf(202, { x: noise, y: (i) => `c${i >> 1}` }), /101 classes, and the limit is 100/],
    ['a continuous response', csvOf(40, { x: noise, y: (i) => (i >> 1) / 4 }), /y is continuous/],
  ])('%s', async (_, text, pattern) => {
    expect((await problemOf(planOf(text))).message).toMatch(pattern);
  });

  test('a column with more text than there is room for is left out, and the rest is read', async () => {
    vi.spyOn(LIMITS, 'textBytes', 'get').mockReturnValue(5000);
    const text = csvOf(200, { remark: (i) => `remark ${i}`, x: noise });
    const plan = await planOf(text);
    expect(plan.notes.map(({ message }) => message)).toEqual(['Left out remark (text that is mostly distinct).']);
    expect(outlineOf(await read(text)).columns[0]).toMatchObject({ type: 'categorical', distinctAtLeast: true });
    expect((await problemOf(planOf(text, { features: ['remark'] }))).message).toMatch(
      /more distinct texts than memory/,
    );
  });

  test('what is just within them is read', async () => {
    expect((await read(withCell('w'.repeat(MB)))).rows).toBe(501);
    expect((await planOf(wide(1001, (i) => 'uvw'[i % 3]))).features).toHaveLength(1001);
    expect((await planOf(csvOf(200, { x: noise, y: (i) => `c${i >> 1}` }))).classes).toHaveLength(100);
    const levels = Object.fromEntries(Array.from({ length: 40 }, (_, j) => [`x${j}`, (i) => `level ${i % 100}`]));
    expect((await planOf(csvOf(300, levels))).features).toHaveLength(40);
  });
});
