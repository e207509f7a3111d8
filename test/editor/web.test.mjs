import fs from 'node:fs';
import { expect, it } from 'vitest';
import {
  choosePath,
  firstScreen,
  fitClassifier,
  openFile,
  panelOf,
  pick,
  rightClick,
  runCommand,
} from './gestures.mjs';
import { installed, matrixIn, matrixOf, table } from './installed.mjs';
import { slowTable } from './slow-table.mjs';

const editor = installed({
  'penguins.csv': table('penguins.csv'),
  'default.csv': table('default.csv'),
  'default.classify.json': '{"response": "default"}',
  'slow.csv': slowTable(),
  'slow.classify.json': '{"response": "y", "models": ["lda", "knn"]}',
  'huge.csv': 'x,y\n',
});

/** The names of the extension's workers that are alive in the browser. A busy one cannot be asked for its own. */
async function workers() {
  const session = await editor.page.context().browser().newBrowserCDPSession();
  const { targetInfos } = await session.send('Target.getTargets');
  await session.detach();
  return targetInfos.flatMap(({ type, title }) => (type === 'worker' && /Classify CSV (\w+)/.exec(title)?.[1]) || []);
}

it('goes from a right-click to three charts, with the engine in the browser', async () => {
  const panel = await fitClassifier(editor.page, 'penguins.csv', { response: 'species' });
  await firstScreen(panel);
  expect(await matrixOf(panel)).toEqual(matrixIn(editor.classify('fit', 'penguins.csv')));
  expect(await workers()).toContain('engine');
  await runCommand(editor.page, 'Classify CSV: Save model');
  await choosePath(editor.page, 'Save model');
  await editor.page.locator('.tab.active', { hasText: 'penguins.model.json' }).waitFor();
  await panelOf(editor.page).getByText('predicts species from').waitFor();
});

it("compares the models, with the command line's figures", async () => {
  await openFile(editor.page, 'default.csv');
  await runCommand(editor.page, 'Classify CSV: Compare models');
  const { models } = editor.classify('compare', 'default.csv');
  const side = panelOf(editor.page).getByRole('table', { name: 'Models side by side' });
  for (const [label, metric] of [
    [/^ROC AUC/, 'roc_auc'],
    [/^Log loss/, 'mn_log_loss'],
  ]) {
    const figures = async () =>
      (await side.getByRole('row', { name: label }).getByRole('cell').allTextContents())
        .slice(0, models.length)
        .map((text) => /\d\.\d{3}/.exec(text)?.[0]);
    await expect
      .poll(async () => (await figures()).sort())
      .toEqual(models.map(({ metrics }) => metrics[metric].toFixed(3)).sort());
  }
});

it('ends a long fit on Cancel, and keeps the model that had finished', async () => {
  const { page } = editor;
  await openFile(page, 'slow.classify.json');
  await runCommand(page, 'Classify CSV: Compare models');
  const panel = panelOf(page);
  await panel.getByRole('status').filter({ hasText: 'Fitting KNN' }).waitFor();
  await expect.poll(workers).toContain('pool');
  const busy = (await workers()).length;
  await panel.getByRole('button', { name: 'Cancel' }).click();
  await panel.getByRole('status').filter({ hasText: 'cancelled' }).waitFor();
  await expect.poll(async () => (await workers()).length).toBeLessThan(busy);

  await runCommand(page, 'Classify CSV: Export as R');
  await choosePath(page, 'Export as R');
  await expect.poll(() => editor.read('slow_classify.R')).toContain('lda(');
});

it('refuses a table past the lower limit', async () => {
  fs.truncateSync(editor.at('huge.csv'), 51 * 2 ** 20);
  await rightClick(editor.page, 'huge.csv', 'Fit classifier');
  const message = 'huge.csv is 51 MB, and the limit is 50 MB a file in a browser';
  await editor.page.locator('.notification-toast', { hasText: message }).waitFor();
});

it("opens a sample from the extension's own files, with the lecture's matrix", async () => {
  await runCommand(editor.page, 'Classify CSV: Open sample');
  await pick(editor.page, 'Sample', 'Breast cancer');
  await expect.poll(async () => Object.values(await matrixOf(panelOf(editor.page))).sort()).toEqual([1, 16, 45, 80]);
});
