import fs from 'node:fs';
import { parse } from 'csv-parse/sync';
import { expect, it } from 'vitest';
import {
  choosePath,
  firstScreen,
  fitClassifier,
  panelOf,
  pick,
  quickInput,
  rightClick,
  runCommand,
} from './gestures.mjs';
import { installed, table } from './installed.mjs';

const IRIS = table('iris.csv');
const [HEADER, ...ROWS] = IRIS.trim().split(/\r?\n/);

const editor = installed({
  'iris.csv': IRIS,
  'iris.classify.json': '{"response": "Species", "model": "lda", "validation": {"method": "loo"}}',
  'near.csv': IRIS,
  'near.classify.json': '{"response": "Species", "model": "knn"}',
  'new.csv': IRIS,
  'millimetres.csv': [HEADER, ...ROWS.map((row) => row.replace(/^(\d)\.?(\d)?/, (_, a, b = 0) => a + b))].join('\n'),
  'western.csv': Buffer.from([`${HEADER},Été`, ...ROWS.map((row) => `${row},é`)].join('\n'), 'latin1'),
  'damaged.model.json': '{"formatVersion": 1',
});

async function predict(rows) {
  await rightClick(editor.page, 'iris.model.json', 'Predict on a CSV');
  await choosePath(editor.page, 'Rows to score', editor.at(rows));
}

async function predictions(name) {
  await pick(editor.page, 'What to write');
  await choosePath(editor.page, 'Save the predictions');
  await panelOf(editor.page)
    .getByRole('button', { name: `Open ${name}` })
    .waitFor();
  return parse(editor.read(name), { columns: true });
}

it('saves a model, and shows what it is and how it did', async () => {
  const panel = await fitClassifier(editor.page, 'iris.csv');
  await firstScreen(panel);
  await panel.getByRole('button', { name: 'Export' }).click();
  await panel.getByRole('menuitem', { name: 'Save model' }).click();
  await choosePath(editor.page, 'Save model');
  await editor.page.locator('.tab.active', { hasText: 'iris.model.json' }).waitFor();
  await runCommand(editor.page, 'View: Close All Editors');
  fs.rmSync(editor.at('iris.csv'));

  await rightClick(editor.page, 'iris.model.json', 'Show saved model');
  const view = panelOf(editor.page);
  await view.getByText('predicts Species from 4 columns, and was fitted on 150 rows of iris.csv').waitFor();
  // MASS::lda(CV = TRUE) gets 147 of the 150 right.
  await view.getByRole('row', { name: /^Accuracy 0\.980/ }).waitFor();
  await view.getByRole('row', { name: /4\.3 to 7\.9/ }).waitFor();
});

it('scores a file with the table gone', async () => {
  await predict('new.csv');
  const rows = await predictions('new.predicted.csv');
  // MASS::lda's posterior for row 71.
  expect(Number(rows[70].p_virginica)).toBeCloseTo(0.746772, 5);
});

it('writes the top rows of a class with their reasons', async () => {
  const { page } = editor;
  await predict('new.csv');
  await page.locator('.quick-input-title', { hasText: 'What to write' }).waitFor();
  await quickInput(page).fill('30');
  await page.locator('.quick-input-list').getByText('The top 30, with 1 reason each').click();
  await pick(page, 'The class to rank', 'setosa');
  await choosePath(page, 'Save the predictions');
  // Setosa stands apart, and is a third of the rows.
  await panelOf(page).getByText('The top 30 hold 30 of the 50 setosa, where chance gives 10.').waitFor();
  const rows = parse(editor.read('new.top-30.csv'), { columns: true });
  expect(rows).toHaveLength(30);
  expect(rows[29]).toMatchObject({ rank: '30', reason_1: expect.stringMatching(/\(\+\)$/) });
});

it('scores a column in another unit only when the user insists', async () => {
  await predict('millimetres.csv');
  await editor.page.locator('.monaco-dialog-box', { hasText: /43 to 79.*4\.3 to 7\.9/ }).waitFor();
  await editor.page.getByRole('button', { name: 'Score anyway' }).click();
  expect(await predictions('millimetres.predicted.csv')).toHaveLength(150);
});

it("asks for the new file's own encoding", async () => {
  await predict('western.csv');
  await pick(editor.page, 'Encoding of western.csv');
  await predictions('western.predicted.csv');
  expect(fs.readFileSync(editor.at('western.predicted.csv'), 'latin1')).toContain('Été');
});

it('drops the scores when the file becomes another model', async () => {
  await predict('new.csv');
  await pick(editor.page, 'What to write');
  await choosePath(editor.page, 'Save the predictions', editor.at('again.csv'));
  const view = panelOf(editor.page);
  await view.getByRole('button', { name: 'Open again.csv' }).waitFor();
  editor.classify('fit', 'near.csv', '--model', 'qda', '--save', editor.at('iris.model.json'));
  await view.getByText('QDA predicts Species').waitFor();
  expect(await view.getByRole('tab').count()).toBe(0);
});

it('says plainly that a file is damaged', async () => {
  await rightClick(editor.page, 'damaged.model.json', 'Show saved model');
  await panelOf(editor.page).getByRole('alert').getByText('damaged').waitFor();
});

it("warns that KNN's file holds the rows, and writes nothing if that is declined", async () => {
  await firstScreen(await fitClassifier(editor.page, 'near.csv'));
  await runCommand(editor.page, 'Classify CSV: Save model');
  await editor.page.locator('.monaco-dialog-box', { hasText: 'every training row' }).waitFor();
  await editor.page.getByRole('button', { name: 'Cancel' }).click();
  expect(fs.existsSync(editor.at('near.model.json'))).toBe(false);
});
