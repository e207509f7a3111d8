import { afterEach, expect, test, vi } from 'vitest';
import { editedText } from '../../../src/core/config/edit-text';
import { parseConfig } from '../../../src/core/config/parse';
import { modelTitle } from '../../../src/core/report/verdict';
import { silentContext } from '../../../src/core/task-context';
import { rebased } from '../../../src/editor/config/rebase';
import { ThreadPool } from '../../../src/engine/pool/thread-pool';
import { modelSeries } from '../../../webview/charts/theme';
import { folderOf, packaged } from '../cli/folder';
import { analysed, engine, jobOf, mixedTable, probabilitiesOf, times } from './analysed';

afterEach(() => vi.restoreAllMocks());

const textOf = (settings) => JSON.stringify({ response: 'y', ...settings });
const knn = (k, name) => ({ name, model: 'knn', k });

test('a variant sets its options over its section, and is named after them', async () => {
  const table = mixedTable(1);
  const models = ['knn', knn(1, 'k = 1'), knn(9), { model: 'lda' }];
  const { report } = await analysed(table, { models, knn: { k: 3, scale: false } });
  expect(report.models.map((one) => [one.name, one.model, modelTitle(one)])).toEqual([
    ['knn', 'knn', 'KNN (k = 3)'],
    ['k = 1', 'knn', 'k = 1 (KNN)'],
    ['KNN (k = 9)', 'knn', 'KNN (k = 9)'],
    ['lda', 'lda', 'LDA'],
  ]);
  expect(report.comparisons).toHaveLength(6);
  const { model: plain } = await analysed(table, { models: ['knn'], knn: { k: 9, scale: false } });
  expect(probabilitiesOf(report.models[2])).toEqual(probabilitiesOf(plain));
});

test.each([
  [{ models: ['lda', knn(1, 'a b'), knn(2, 'AB')] }, ['models', 2, 'name'], /Two variants in models are named "AB"/],
  [{ models: [knn(1), knn(1)] }, ['models', 1], /Two variants/],
  [{ models: [knn(1, 'Naive Bayes')] }, ['models', 0, 'name'], /since a model is/],
  [{ models: [knn(1, ' ')] }, ['models', 0, 'name'], /1 to 40 characters/],
  [{ models: [knn(0)] }, ['models', 0, 'k'], /models.k must be a whole number, 1 or more/],
  [{ models: [{ model: 'knn', scal: true }] }, ['models', 0, 'scal'], /Did you mean "scale"/],
  [{ models: [{ model: 'lda', k: 1 }] }, ['models', 0, 'k'], /Use method, priors, regularization/],
  [{ models: [{ k: 1 }] }, ['models', 0, 'model'], /needs "models.model"/],
  [{ models: times(13, (i) => knn(i + 1)) }, ['models', 12], /more than 12 variants/],
  [{ models: [knn(1, 'near')], model: 'neer' }, ['model'], /Did you mean "near"/],
])('%j is refused at its place', (settings, path, message) => {
  const problem = { message: expect.stringMatching(message), place: expect.objectContaining({ path }) };
  expect(() => parseConfig(textOf(settings))).toThrow(
    expect.objectContaining({ problem: expect.objectContaining(problem) }),
  );
});

test('no two models share a colour and a dash, and the first eight share neither', () => {
  const { variants } = parseConfig(textOf({ models: ['lda', 'knn', ...times(12, (i) => knn(i + 1))] }));
  const { colors, dashes } = modelSeries([{ model: 'lda' }, { model: 'knn' }, ...variants], { dark: false });
  expect(new Set(colors.slice(0, 8)).size).toBe(8);
  expect(new Set(dashes.slice(0, 8).map(String)).size).toBe(8);
  expect(new Set(colors.map((color, i) => color + dashes[i])).size).toBe(14);
});

test('changing one variant refits that one, and renaming it refits none', async () => {
  const run = vi.spyOn(ThreadPool.prototype, 'run');
  const fittedBy = async (models) => {
    run.mockClear();
    await engine.analyse(
      { session: 'variants', job: jobOf('iris.csv', { response: 'Species', models }) },
      silentContext(),
    );
    return run.mock.calls.filter(([{ task }]) => task === 'assess').map(([{ input }]) => input.spec.options.k);
  };
  expect((await fittedBy([knn(1), knn(3), knn(5)])).sort()).toEqual([1, 3, 5]);
  expect(await fittedBy([knn(1), knn(7), knn(5)])).toEqual([7]);
  expect(await fittedBy([knn(1, 'one'), knn(7), knn(5)])).toEqual([]);
});

test('a fix edits the variant, wherever it has moved to, and keeps `model` on it', async () => {
  const settings = { models: ['lda', knn(500)], model: 'KNN (k = 500)' };
  const { error, fixes } = (await analysed(mixedTable(1), settings)).report.models[1];
  expect(error).toMatch(/^k of "KNN \(k = 500\)" is 500/);
  const now = textOf({ ...settings, models: ['qda', ...settings.models] });
  expect(JSON.parse(editedText(now, rebased(fixes[0].edits, textOf(settings), now)))).toEqual({
    response: 'y',
    models: ['qda', 'lda', { model: 'knn', k: 'auto' }],
    model: 'KNN (k = auto)',
  });
});

test("a fault in a variant's priors points into the variant", async () => {
  const models = [{ name: 'even', model: 'lda', priors: { no: 1, maybe: 1 } }];
  await expect(analysed(mixedTable(1), { models })).rejects.toMatchObject({
    problem: {
      place: { path: ['models', 0, 'priors', 'maybe'] },
      fixes: [{ edits: [{ path: ['models', 0, 'priors'] }] }],
    },
  });
});

test('of variants that are equally simple the best is suggested, and is not called simpler', async () => {
  const { report } = await analysed(mixedTable(3), { models: [knn(15), knn(17), knn(19)] });
  const best = report.models.reduce((a, b) => (b.metrics.roc_auc > a.metrics.roc_auc ? b : a));
  expect(report.choice.model).toBe(best.name);
  expect(report.choice.message).toMatch(/none of them is simpler/);
});

test('--model takes a variant, which saves and predicts as its model does', () => {
  const config = { response: 'Species', models: [knn(9, 'k = 9')], knn: { k: 1 } };
  const plain = { response: 'Species', model: 'knn', knn: { k: 9 } };
  const { classify } = folderOf({ 'iris.csv': packaged('iris'), 'iris.classify.json': config, 'plain.json': plain });
  const expected = classify('predict iris.csv iris.csv --config plain.json').stdout;
  expect(expected).toContain('setosa');
  expect(classify('predict iris.csv iris.csv --model K=9').stdout).toBe(expected);
  expect(classify('fit iris.csv --model k=9 --save m.json').stderr).toContain('holds the features');
  expect(classify('predict m.json iris.csv').stdout).toBe(expected);
});

test("a variant's held-out rows are those of its model with the same options", async () => {
  const rowsOf = async (model, settings) => {
    const job = jobOf('iris.csv', { response: 'Species', ...settings });
    await engine.analyse({ session: model, job }, silentContext());
    return engine.copyHeldOut({ session: model, model }, silentContext());
  };
  const variant = await rowsOf('nine', { models: ['knn', knn(9, 'nine')], knn: { k: 1 } });
  expect(variant).toBe(await rowsOf('knn', { models: ['knn'], knn: { k: 9 } }));
});
