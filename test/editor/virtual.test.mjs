import path from 'node:path';
import { beforeAll, expect, it, vi } from 'vitest';
import { firstScreen, panelOf, pick, runCommand } from './gestures.mjs';
import { installed, matrixIn, matrixOf, table } from './installed.mjs';
import { PATIENCE } from './workbench.mjs';

const IRIS = table('iris.csv');

const editor = installed(
  {
    'my iris #1.csv': IRIS,
    'kept.csv': IRIS,
    'kept.classify.json': '{"response": "Species", "model": "lda"}',
  },
  { beside: path.join(import.meta.dirname, 'mirror') },
);

// The palette lists only the commands whose manifests had been read when it opened.
beforeAll(() =>
  vi.waitFor(
    async () => {
      const { page } = editor;
      await page.keyboard.press('Escape');
      await page.keyboard.press('F1');
      await page.locator('.quick-input-box input').fill('>Mirror: Fit', { timeout: 5000 });
      await page.locator('.quick-input-list').getByText('Mirror: Fit').waitFor({ timeout: 5000 });
      await page.keyboard.press('Escape');
    },
    { timeout: PATIENCE },
  ),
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

it('fits a table in a virtual file system, and saves its config there', async () => {
  const panel = await fit('mirror:/my iris %231.csv', 'Response', 'Features');
  expect(await matrixOf(panel)).toEqual(matrixIn(editor.classify('fit', 'my iris #1.csv')));
  expect(editor.read('my iris #1.classify.json')).toContain('"response": "Species"');
});

it('fits a table in a read-only file system', async () => {
  expect(await matrixOf(await fit('frozen:/kept.csv'))).toEqual(matrixIn(editor.classify('fit', 'kept.csv')));
});
