import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, it } from 'vitest';
import { choosePath, firstScreen, panelOf, pick, runCommand } from './gestures.mjs';
import { installed, matrixIn, matrixOf, table } from './installed.mjs';

const IRIS = table('iris.csv');

const editor = installed(
  {
    'my iris #1.csv': IRIS,
    'kept.csv': IRIS,
    'kept.classify.json': '{"response": "Species", "model": "lda"}',
  },
  { beside: path.join(import.meta.dirname, 'mirror') },
);

async function fit(uri, ...steps) {
  const { page } = editor;
  await runCommand(page, 'Mirror: Fit');
  await page.locator('.quick-input-title', { hasText: 'URI of the table' }).waitFor();
  await page.locator('.quick-input-box input').fill(uri);
  await page.keyboard.press('Enter');
  for (const step of steps) await pick(page, step);
  await pick(page, 'Model', 'LDA');
  await firstScreen(panelOf(page));
  return panelOf(page);
}

it('fits, scores and exports in a virtual file system, and never writes over the table', async () => {
  const { page } = editor;
  const panel = await fit('mirror:/my iris %231.csv', 'Response', 'Features');
  expect(await matrixOf(panel)).toEqual(matrixIn(editor.classify('fit', 'my iris #1.csv')));

  await runCommand(page, 'Classify CSV: Predict on another CSV');
  await choosePath(page, 'Rows to score', '/kept.csv');
  await choosePath(page, 'Save the predictions');
  await panel.getByRole('button', { name: 'Open kept.predicted.csv' }).waitFor();
  // MASS::lda's posterior for row 71.
  expect(Number(parse(editor.read('kept.predicted.csv'), { columns: true })[70].p_virginica)).toBeCloseTo(0.746772, 5);

  fs.symlinkSync(editor.at('my iris #1.csv'), editor.at('link.R'));
  await runCommand(page, 'Classify CSV: Export as R');
  await choosePath(page, 'Export as R', '/link.R');
  await page.locator('.quick-input-title', { hasText: 'already exists' }).waitFor();
  await page.keyboard.press('Enter');
  await page.locator('.notification-toast', { hasText: 'would overwrite the input' }).waitFor();
  expect(editor.read('link.R')).toBe(IRIS);

  await runCommand(page, 'Classify CSV: Export as R');
  await choosePath(page, 'Export as R', '/script.R');
  await page.locator('.tab', { hasText: 'script.R' }).waitFor();
  expect(editor.read('script.R')).toContain('"my iris #1.csv"');
  expect(editor.read('script.R')).not.toMatch(/mirror:|where it was exported/);
});

it('fits a table in a read-only file system', async () => {
  expect(await matrixOf(await fit('frozen:/kept.csv'))).toEqual(matrixIn(editor.classify('fit', 'kept.csv')));
});
