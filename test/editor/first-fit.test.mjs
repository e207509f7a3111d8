import { expect, it } from 'vitest';
import { firstScreen, fitClassifier, openFile, panelOf, pick, rightClick, runCommand } from './gestures.mjs';
import { installed, matrixIn, matrixOf, table } from './installed.mjs';

const editor = installed({
  'wdbc.csv': table('wdbc.csv'),
  'penguins.csv': table('penguins.csv'),
  'default.csv': table('default.csv'),
  'western.csv': Buffer.from(table('iris.csv').replace('Species', 'Espèce'), 'latin1'),
  'IRIS.TSV': table('iris.csv').replaceAll(',', '\t'),
  'other.csv': table('iris.csv'),
});

it.each([
  ['wdbc.csv', 'diagnosis'],
  ['penguins.csv', 'species'],
  ['default.csv', 'default'],
])('goes from a right-click on %s to three charts, for each model', async (file, response) => {
  for (const model of ['Logistic', 'LDA', 'QDA', 'KNN']) {
    const panel = await fitClassifier(editor.page, file, {
      response: model === 'Logistic' ? response : undefined,
      model,
    });
    const report = editor.classify('fit', file, '--model', model.toLowerCase());
    await expect
      .poll(() => panel.getByRole('combobox', { name: 'Model' }).locator('option:checked').textContent())
      .toBe(model);
    await expect.poll(() => matrixOf(panel)).toEqual(matrixIn(report));
    await firstScreen(panel);
    expect(await panel.getByRole('alert').count()).toBe(0);
  }
});

it('takes an encoding with Enter, before there is a config', async () => {
  const { page } = editor;
  await rightClick(page, 'western.csv', 'Fit classifier');
  await pick(page, 'How to read');
  await pick(page, 'Response', 'Espèce');
  await pick(page, 'Features');
  await pick(page, 'Model');
  await firstScreen(panelOf(page));
  expect(editor.read('western.classify.json')).toContain('"encoding": "windows-1252"');
});

it("fits from the editor's title button with Enter alone, and compares from the palette", async () => {
  const { page } = editor;
  await openFile(page, 'IRIS.TSV');
  await page.locator('.editor-actions').getByRole('button', { name: 'Fit classifier' }).click();
  for (const step of ['Response', 'Features', 'Model']) await pick(page, step);
  await firstScreen(panelOf(page));
  expect(editor.read('IRIS.classify.json')).toContain('"response": "Species"');
  await runCommand(page, 'Classify CSV: Compare models');
  const headings = panelOf(page).getByRole('table', { name: 'Models side by side' }).locator('thead');
  const models = ['Logistic', 'LDA', 'QDA', 'KNN', 'Naive Bayes', 'Tree', 'Forest', 'Boosting'];
  await expect
    .poll(async () => (await headings.locator('th').allTextContents()).sort())
    .toEqual(['Metric', ...models, 'Baseline'].sort());
});

it("starts a table's own config when the folder's predicts a column that it lacks", async () => {
  const { page } = editor;
  editor.write('.classify.json', '{"response": "churn"}');
  await rightClick(page, 'other.csv', 'Fit classifier');
  await page.getByRole('button', { name: 'Start other.classify.json' }).click();
  for (const step of ['Response', 'Features', 'Model']) await pick(page, step);
  await firstScreen(panelOf(page));
  expect(editor.read('.classify.json')).toBe('{"response": "churn"}');
});

it("opens a sample from the walkthrough, with the lecture's matrix", async () => {
  const { page } = editor;
  await runCommand(page, 'Welcome: Open Walkthrough...');
  await page.locator('.quick-input-list').getByText('Get Started with Classify CSV').click();
  await page.getByRole('button', { name: 'Open sample', exact: true }).click();
  await pick(page, 'Sample', 'Breast cancer');
  await page.getByRole('tab', { name: 'Classify breast-cancer.csv', selected: true }).waitFor();
  await expect
    .poll(() => matrixOf(panelOf(page)))
    .toEqual({
      'Truth B, predicted B': 80,
      'Truth B, predicted M': 1,
      'Truth M, predicted B': 16,
      'Truth M, predicted M': 45,
    });
});
