import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { parse } from 'csv-parse/sync';
import { expect, it } from 'vitest';
import { choosePath, firstScreen, fitClassifier, openFile, pick, quickInput, runCommand } from './gestures.mjs';
import { installed, table } from './installed.mjs';
import { ROOT } from './workbench.mjs';

const CANCER = table('wdbc-lecture.csv');

const editor = installed({
  'cancer.csv': CANCER,
  'cancer.classify.json': fs.readFileSync(`${ROOT}/media/samples/breast-cancer.classify.json`),
  'new.csv': CANCER.replace(/^.*"train"\r?\n/gm, ''),
});

async function fitCancer() {
  const panel = await fitClassifier(editor.page, 'cancer.csv');
  await firstScreen(panel);
  return panel;
}

async function written(name) {
  await expect.poll(() => editor.read(name)).not.toBe('');
  return editor.read(name);
}

const message = (text) => editor.page.locator('.notification-toast', { hasText: text }).waitFor();

/** MASS::lda's posteriors of the first two test rows. */
function expectPosteriors(text) {
  const rows = parse(text, { columns: true }).filter(({ predicted }) => predicted);
  expect(rows).toHaveLength(142);
  expect(Number(rows[0].p_M)).toBeCloseTo(0.729999, 5);
  expect(Number(rows[1].p_M)).toBeCloseTo(0.445951, 5);
}

it('predicts on another CSV, and says how the model did', async () => {
  const panel = await fitCancer();
  await panel.getByRole('button', { name: 'Export' }).click();
  await panel.getByRole('menuitem', { name: 'Predict on another CSV' }).click();
  await choosePath(editor.page, 'Rows to score', editor.at('new.csv'));
  await pick(editor.page, 'What to write');
  await choosePath(editor.page, 'Save the predictions');
  expectPosteriors(await written('new.predicted.csv'));
  await panel.getByRole('button', { name: 'Open new.predicted.csv' }).waitFor();
  // MASS::lda gets 125 of the 142 right.
  await panel.getByRole('row', { name: /^Accuracy.*(0\.880|88\.0%)/ }).waitFor();
});

it('exports the held-out predictions', async () => {
  await fitCancer();
  await runCommand(editor.page, 'Classify CSV: Export held-out predictions');
  await choosePath(editor.page, 'held-out');
  expectPosteriors(await written('cancer.held-out.csv'));
});

it("hands over the panel's fit while a table with no config is in front", async () => {
  await fitCancer();
  await openFile(editor.page, 'new.csv');
  await runCommand(editor.page, 'Classify CSV: Export as R');
  await choosePath(editor.page, 'Export as R', editor.at('front.R'));
  expect(await written('front.R')).toContain('"cancer.csv"');
});

it.each([
  ['Export as R', 'cancer_classify.R', 'lda('],
  ['Export as Python', 'cancer_classify.py', 'sklearn'],
])('runs %s', async (title, file, call) => {
  await fitCancer();
  await runCommand(editor.page, `Classify CSV: ${title}`);
  await choosePath(editor.page, title);
  expect(await written(file)).toContain(call);
  expect(editor.read(file)).toContain('"cancer.csv"');
});

it('exports the model as SQL, for the database and the table that are asked for', async () => {
  const panel = await fitCancer();
  await panel.getByRole('button', { name: 'Export' }).click();
  await panel.getByRole('menuitem', { name: 'SQL query' }).click();
  await pick(editor.page, 'Database for the query', 'PostgreSQL');
  await editor.page.locator('.quick-input-title', { hasText: 'Table to score' }).waitFor();
  const input = quickInput(editor.page);
  await expect.poll(() => input.inputValue()).toBe('cancer');
  await input.fill('clinic.biopsies');
  await input.press('Enter');
  await choosePath(editor.page, 'Export as SQL');
  expect(await written('cancer.postgres.sql')).toMatch(/FROM "clinic"\."biopsies"[^]*AS "p_M"/);
});

it.each([
  ['PNG', /^.PNG/s],
  ['SVG', /Model: LDA/],
])('saves a chart as %s', async (type, content) => {
  const panel = await fitCancer();
  await panel
    .locator('[data-chart=roc]')
    .getByRole('button', { name: /^Save or copy/ })
    .click();
  await panel.getByRole('menuitem', { name: `Save as ${type}` }).click();
  await choosePath(editor.page, 'Save as', editor.at(`roc.${type.toLowerCase()}`));
  expect(await written(`roc.${type.toLowerCase()}`)).toMatch(content);
});

it('refuses to export over the table', async () => {
  await fitCancer();
  await runCommand(editor.page, 'Classify CSV: Export as R');
  await choosePath(editor.page, 'Export as R', editor.at('cancer.csv'));
  await editor.page.locator('.quick-input-title', { hasText: 'already exists' }).waitFor();
  await editor.page.keyboard.press('Enter');
  await message('would overwrite the input');
  expect(editor.read('cancer.csv')).toBe(CANCER);
});

it.each([
  [undefined, 'figures.html', false],
  ['With rows', 'rows.html', true],
])('exports a report that draws with no network (%s)', async (choice, file, hasRows) => {
  await fitCancer();
  await runCommand(editor.page, 'Classify CSV: Export HTML report');
  await pick(editor.page, 'What the report holds', choice);
  await choosePath(editor.page, 'Export HTML report', editor.at(file));
  // A concave_points_mean that only one misclassified test row has.
  expect((await written(file)).includes('0.08089')).toBe(hasRows);

  const page = await editor.page.context().browser().newPage();
  const [requests, errors] = [[], []];
  page.on('request', (request) => requests.push(request.url())).on('pageerror', (error) => errors.push(error));
  const address = pathToFileURL(editor.at(file)).href;
  await page.goto(address);
  for (const name of ['confusion', 'roc', 'regions'])
    await page.locator(`[data-chart=${name}] svg.marks`).first().waitFor();
  expect(await page.locator('.verdict').first().textContent()).toContain('88%');
  expect(await page.locator('.front .answer h2').textContent()).toContain('88 rows in 100');
  await page.close();
  expect([requests, errors]).toEqual([[address], []]);
});
