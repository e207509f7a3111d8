import { describe, expect, test } from 'vitest';
import { parseConfig } from '../../../src/core/config/parse';
import { definitionOf, MODEL_NAMES } from '../../../src/core/models/registry';
import { silentContext } from '../../../src/core/task-context';
import { BY_FOLD, csvOf, engine, mixedTable, TRAINING } from '../engine/analysed';
import { folderWith } from '../platform/current';

/** Rows with gaps, a level that no training row has, and a far cell. */
const NEW_ROWS = `${csvOf(mixedTable(3, 20))}\n0.5,1,new,0,no\n90,,,0,yes\n`;

/** Fits `model` on a table, and saves it as a.model.json. */
async function savedFrom(table, settings, model) {
  const files = folderWith({ 'train.csv': csvOf(table), 'test.csv': csvOf(mixedTable(2, 40)), 'new.csv': NEW_ROWS });
  const configText = JSON.stringify({ response: 'y', features: ['a', 'b', 'c'], ...settings });
  const data = { path: files.at('train.csv') };
  const job = { data, config: parseConfig(configText), configFolder: files.folder, models: [model] };
  const [session, saved] = [files.folder, files.at('a.model.json')];
  const report = await engine.analyse({ session, job }, silentContext());
  const summary = await engine.saveModel({ session, model, configText, out: saved }, silentContext());
  await engine.close({ session }, silentContext());
  const scored = async (source) => {
    const input = { ...source, rows: { path: files.at('new.csv') }, out: files.at('out.csv') };
    return { ...(await engine.predict(input, silentContext())), text: files.text('out.csv') };
  };
  return { files, job, saved, report, summary, scored };
}

describe.each(MODEL_NAMES)('%s', (model) => {
  test.each([
    {},
    { validation: { method: 'holdout' } },
    { validation: { method: 'time' } },
    { validation: { method: 'split', column: 'fold', test: [0] } },
    { validation: BY_FOLD },
    { validation: { method: 'file', test: 'test.csv' } },
    { validation: { method: 'loo' } },
    { validation: TRAINING },
    { threshold: { minSensitivity: 0.9 } },
    { threshold: { maximize: 'mcc' }, validation: { method: 'holdout' } },
    { derive: { size: 'abs(b)' }, filter: 'a > -2', features: ['ns(a, 3)', 'c*size', 'poly(b, 2)'] },
    { missing: 'drop', threshold: 0.3, positive: 'no' },
  ])('saved under %j, it scores as the table did, once that is deleted', async (settings) => {
    const { files, job, saved, scored, report } = await savedFrom(mixedTable(1), settings, model);
    const expected = await scored({ job });
    for (const name of ['train.csv', 'test.csv', 'out.csv']) files.remove(name);
    expect(await scored({ saved })).toEqual(expected);
    expect(expected.scoring).toMatchObject({ rows: 22, threshold: report.models[0].threshold });
  });

  test('so it does with three classes', async () => {
    const { job, saved, scored } = await savedFrom(mixedTable(1, 120, ['no', 'yes', '__proto__']), {}, model);
    expect(await scored({ saved })).toEqual(await scored({ job }));
  });

  test('its file holds the cells of a row only if it says so, and nothing of a held-out row', async () => {
    const table = mixedTable(1);
    table.c[0] = 'held out alone';
    const validation = { method: 'split', column: 'fold', test: [0] };
    const { files } = await savedFrom(table, { validation }, model);
    const text = files.text('a.model.json');
    expect(text).not.toContain('held out alone');
    // The ends of its range, its median and its centre are cells of a column.
    if (!definitionOf(model).holdsRows)
      expect(table.a.filter((cell) => text.includes(String(cell))).length).toBeLessThanOrEqual(4);
  });
});

test('a saved model describes itself', async () => {
  const table = mixedTable(1);
  const { saved, report, summary } = await savedFrom(table, {}, 'lda');
  const { confusion, metrics, intervals } = report.models[0];
  expect(await engine.describeModel({ path: saved }, silentContext())).toEqual(summary);
  expect(summary).toMatchObject({
    ...{ model: 'lda', response: 'y', classes: ['no', 'yes'], positive: 'yes', confusion, metrics, intervals },
    table: { file: 'train.csv', rows: 120 },
    validation: { label: '10-fold CV', rows: 120, heldOut: true },
    features: [{ range: [Math.min(...table.a), Math.max(...table.a)] }, { name: 'b' }, { levels: ['p', 'q', 'r'] }],
  });
});

test('scoring never writes over the model', async () => {
  const { files, saved } = await savedFrom(mixedTable(1), {}, 'lda');
  const input = { saved, rows: { path: files.at('new.csv') }, out: saved };
  await expect(engine.predict(input, silentContext())).rejects.toThrow(/overwrite/);
});
