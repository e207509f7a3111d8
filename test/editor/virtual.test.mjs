import path from 'node:path';
import { expect, it } from 'vitest';
import { firstScreen, panelOf, pick, quickInput, runCommand } from './gestures.mjs';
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
  await quickInput(page).fill(uri);
  await page.keyboard.press('Enter');
  for (const step of steps) await pick(page, step);
  await pick(page, 'Model', 'LDA');
  await firstScreen(panelOf(page));
  return panelOf(page);
}

it('fits a table in a virtual file system, and saves its config there', async () => {
  const panel = await fit('mirror:/my iris %231.csv', 'Response', 'Features');
  expect(await matrixOf(panel)).toEqual(matrixIn(editor.classify('fit', 'my iris #1.csv')));
  expect(editor.read('my iris #1.classify.json')).toContain('"response": "Species"');
});

it('fits a table in a read-only file system', async () => {
  expect(await matrixOf(await fit('frozen:/kept.csv'))).toEqual(matrixIn(editor.classify('fit', 'kept.csv')));
});
