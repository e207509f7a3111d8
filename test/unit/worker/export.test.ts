import { createHash } from 'node:crypto';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { parseConfig } from '../../../src/core/config/parse';
import { finalModel } from '../../../src/core/resample/final-model';
import { silentContext } from '../../../src/core/task-context';
import { createEngine } from '../../../src/engine/engine';
import { packaged } from '../cli/folder';
import { folderWith, platform } from '../platform/current';
import { tableOf, unsaved, writtenCells } from '../table/tables';

vi.mock('../../../src/core/resample/final-model', { spy: true });

const [header, ...rows] = packaged('wdbc-lecture').trim().split('\n');
const TABLE = [`id,${header}`, ...rows.map((row, i) => `r${i + 1},${row}`)].join('\n');
/** The same size and lines, with other records on them. */
const REVERSED = [TABLE.split('\n')[0], ...TABLE.split('\n').slice(1).reverse()].join('\n');

async function fitted(text) {
  const {
    folder: cwd,
    at,
    save,
    list,
    text: textOf,
  } = folderWith({ 'table.csv': TABLE, 'new.csv': TABLE, 'short.csv': 'id,z\na,1\nb,2\n' });
  const engine = createEngine(platform);
  const validation = { method: 'split', column: 'set', test: 'test' };
  const config = parseConfig(
    JSON.stringify({ response: 'diagnosis', exclude: ['id'], lda: { method: 'mle' }, validation }),
  );
  const job = { data: { path: at('table.csv'), text }, config, configFolder: cwd, models: ['lda'] };
  const given = { session: 's', job, model: 'lda', language: 'r', folder: cwd, configText: '', out: at('out.csv') };
  const call = (name, more) => engine[name]({ ...given, ...more }, silentContext());
  const resave = (name) => save(name, REVERSED);
  return { report: await call('analyse'), call, at, resave, list, textOf };
}

describe('a file that is saved again', () => {
  test.each(['exportHeldOut', 'copyHeldOut', 'exportScript', 'snapshot'])('stops %s', async (name) => {
    const { call, resave, list } = await fitted();
    resave('table.csv');
    await expect(call(name)).rejects.toThrow('table.csv has changed since it was read');
    expect(list()).toEqual(['new.csv', 'short.csv', 'table.csv']);
  });

  test('during the fit is not scored', async () => {
    const { call, at, resave, list } = await fitted();
    finalModel.mockImplementationOnce((...given) => (resave('new.csv'), finalModel(...given)));
    await expect(call('predict', { rows: { path: at('new.csv') } })).rejects.toThrow('new.csv has changed');
    expect(list()).not.toContain('out.csv');
  });
});

test("the report's hash is the file's", async () => {
  const { call } = await fitted();
  expect((await call('snapshot')).inputs[0].sha256).toBe(createHash('sha256').update(TABLE).digest('hex'));
});

test.each(['exportScript', 'snapshot'])('%s does not point to a file whose unsaved text was fitted', async (name) => {
  const { call } = await fitted(REVERSED);
  await expect(call(name)).rejects.toThrow('table.csv was fitted with unsaved changes');
});

test.each(['r', 'python'])('a script in %s finds the table from its own folder', async (language) => {
  const { call, at } = await fitted();
  expect(await call('exportScript', { language, folder: at('scripts') })).toContain('"../table.csv"');
});

test('the report has the chosen axes', async () => {
  const { call, report } = await fitted();
  const [first, second] = report.data.features.map(({ name }) => name);
  for (const [x, y] of [
    [first, second],
    [second, first],
  ]) {
    const [{ regions }] = (await call('snapshot', { regions: { x, y } })).views;
    expect([regions.x.feature, regions.y.feature]).toEqual([x, y]);
  }
});

test('a file that lacks a column is refused before any fit', async () => {
  const { call, at } = await fitted();
  finalModel.mockClear();
  for (const name of ['checkRows', 'predict']) {
    await expect(call(name, { rows: { path: at('short.csv') } })).rejects.toThrow('short.csv lacks');
  }
  expect(finalModel).not.toHaveBeenCalled();
});

describe('the rows of a cell', () => {
  // MASS::lda's matrix on the test rows is 80, 1, 16, 45. At threshold 0, all 81 of class B are called M.
  test.each([
    [{ truth: 0, predicted: 0 }, 80, 'B', 'B'],
    [{ truth: 1, predicted: 0 }, 16, 'M', 'B'],
    [{ truth: 0, predicted: 1, threshold: 0 }, 81, 'B', 'M'],
  ])('%j are all %i, with every column', async (cell, count, diagnosis, predicted) => {
    const { call, textOf } = await fitted();
    const text = await call('copyHeldOut', { cell });
    const records = parse(text, { columns: true });
    expect(records).toHaveLength(count);
    for (const record of records) {
      const [source] = parse(`${header}\n${rows[record.id.slice(1) - 1]}`, { columns: true });
      expect(record).toMatchObject({ ...source, set: 'test', diagnosis, predicted });
    }
    await call('exportHeldOut', { cell });
    expect(textOf('out.csv')).toBe(text);
    const explained = parse(await call('copyHeldOut', { cell: { ...cell, reasons: true } }), { columns: true });
    expect(explained).toMatchObject(records);
    for (const record of explained) {
      const [, column, value] = /^(\w+) = ([\d.]+).* \([+-]\)$/.exec(record.reason_1);
      expect(Number(value)).toBe(Number(record[column]));
    }
  });
});

test('a quote after a space takes no spaces from the other cells', async () => {
  const cells = fc.constantFrom(
    ['  a', '  a'],
    [' 5" pipe', ' 5" pipe'],
    ['\u00a0é ', '\u00a0é '],
    [' ', ' '],
    ['', ''],
    ['" b"', ' b'],
    [' "c,;|\t""d""\n e"', 'c,;|\t"d"\n e'],
    ['\u00a0"e,"', 'e,'],
    ['""', ''],
    [` ${'long'.repeat(30_000)}`, ` ${'long'.repeat(30_000)}`],
  );
  const records = fc.array(fc.tuple(cells, cells), { maxLength: 6 });
  const marks = fc.constantFrom(',', ';', '|', '\t');
  const check = async (drawn, delimiter, lineEnd) => {
    const all = [
      [
        [' "q"', 'q'],
        ['z', 'z'],
      ],
      ...drawn,
    ].map(([first, last], i) => [first, [` ${i}`, ` ${i}`], last]);
    const lines = [['a', 'b', 'c'], ...all.map((record) => record.map(([written]) => written))];
    const source = unsaved(lines.map((line) => line.join(delimiter)).join(lineEnd));
    const read = await writtenCells(source, await tableOf(source, { delimiter, headerLine: 1 }));
    expect(read).toEqual(all.map((record) => record.map(([, meant]) => meant)));
  };
  await fc.assert(fc.asyncProperty(records, marks, fc.constantFrom('\n', '\r\n', '\n\n'), check), {
    seed: 1,
    numRuns: 50,
  });
});
