import fs from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { choosePath, firstScreen, fitClassifier, panelOf, pick, rightClick, runCommand } from './gestures.mjs';
import { installed, matrixIn, matrixOf, table } from './installed.mjs';

const fixture = (name) => fs.readFileSync(new URL(`../fixtures/formats/${name}`, import.meta.url));

const editor = installed({
  'seasons.xlsx': fixture('seasons.xlsx'),
  'birds.parquet': fixture('penguins.parquet'),
  'birds.classify.json': '{"response": "sex", "exclude": ["year"]}',
  'iris.csv.gz': gzipSync(table('iris.csv')),
});

it("asks for a workbook's sheet, keeps it, and opens a row in the panel", async () => {
  const { page } = editor;
  await rightClick(page, 'seasons.xlsx', 'Fit classifier');
  await pick(page, 'Sheet of seasons.xlsx', 'Season 2008');
  await pick(page, 'Response', 'sex');
  await pick(page, 'Features');
  await pick(page, 'Model');
  const panel = panelOf(page);
  await firstScreen(panel);
  expect(editor.read('seasons.classify.json')).toContain('"sheet": "Season 2008"');
  expect(await matrixOf(panel)).toEqual(matrixIn(editor.classify('fit', 'seasons.xlsx')));

  await panel.getByRole('tab', { name: 'Rows' }).click();
  const link = panel.getByRole('button', { name: /^Open row/ }).first();
  const line = Number(await link.textContent());
  await link.click();
  const row = panel.getByRole('dialog', { name: `Row ${line}` });
  const season = table('penguins.csv')
    .split('\n')
    .filter((text) => text.includes(',2008,'));
  await row.getByRole('row', { name: `body_mass_g ${season[line - 2].split(',')[5]}` }).waitFor();
  await row.getByRole('button', { name: 'Close' }).click();
  await row.waitFor({ state: 'detached' });
});

it('fits a Parquet file, and scores a sheet into a CSV', async () => {
  const { page } = editor;
  const panel = await fitClassifier(page, 'birds.parquet');
  await firstScreen(panel);
  await runCommand(page, 'Classify CSV: Predict on another CSV');
  await choosePath(page, 'Rows to score', editor.at('seasons.xlsx'));
  await pick(page, 'Sheet of seasons.xlsx', 'Season 2009');
  await pick(page, 'What to write');
  await choosePath(page, 'Save the predictions');
  await panel.getByRole('button', { name: 'Open seasons.predicted.csv' }).waitFor();
  await panel.getByText('rows of seasons.xlsx (Season 2009)').first().waitFor();
  expect(editor.read('seasons.predicted.csv').trimEnd().split('\n')).toHaveLength(1 + 120);
});

it('fits a packed CSV', async () => {
  const panel = await fitClassifier(editor.page, 'iris.csv.gz', { response: 'Species' });
  await firstScreen(panel);
  expect(await matrixOf(panel)).toEqual(matrixIn(editor.classify('fit', 'iris.csv.gz')));
});
