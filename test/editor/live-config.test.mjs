import fs from 'node:fs';
import { expect, it } from 'vitest';
import { firstScreen, fitClassifier, focusEditor, openFile, panelOf, replaceText, runCommand } from './gestures.mjs';
import { installed, matrixIn, matrixOf, table } from './installed.mjs';
import { slowTable } from './slow-table.mjs';

const BASE = { response: 'default', features: ['balance', 'income'] };

const editor = installed({
  'own.csv': table('default.csv'),
  'bare.csv': table('default.csv'),
  'slow.csv': slowTable(),
});

async function fitBesideConfig(data, config) {
  editor.write(config, JSON.stringify(BASE));
  const panel = await fitClassifier(editor.page, data);
  await firstScreen(panel);
  await runCommand(editor.page, 'Classify CSV: Open config');
  await focusEditor(editor.page, config);
  return panel;
}

async function save(config, text) {
  await replaceText(editor.page, text);
  await editor.page.keyboard.press('ControlOrMeta+S');
  await expect.poll(() => editor.read(config), { interval: 5 }).toBe(text);
}

const agreesWithCommandLine = (panel, data) =>
  expect.poll(() => matrixOf(panel)).toEqual(matrixIn(editor.classify('fit', data)));

it.each([
  ['own.csv', 'own.classify.json'],
  ['bare.csv', '.classify.json'],
])('refits %s when %s is saved with another threshold, features or response', async (data, config) => {
  const panel = await fitBesideConfig(data, config);
  for (const change of [{ threshold: 0.2 }, { features: ['balance'] }, { response: 'student' }]) {
    const before = await matrixOf(panel);
    await save(config, JSON.stringify({ ...BASE, ...change }));
    await agreesWithCommandLine(panel, data);
    expect(await matrixOf(panel)).not.toEqual(before);
  }
});

it('keeps the last result, marked as stale, while the config is broken', async () => {
  const panel = await fitBesideConfig('own.csv', 'own.classify.json');
  const good = await matrixOf(panel);
  await save('own.classify.json', '{"response": "default", "features": [');
  await panel
    .getByRole('alert')
    .filter({ hasText: /not valid JSON.*stale/ })
    .waitFor();
  await panel.locator('main.stale').waitFor();
  expect(await matrixOf(panel)).toEqual(good);
  await save('own.classify.json', JSON.stringify(BASE));
  await panel.getByRole('alert').waitFor({ state: 'detached' });
  await firstScreen(panel);
  expect(await matrixOf(panel)).toEqual(good);
});

it('ends on the last of ten quick saves', async () => {
  const panel = await fitBesideConfig('own.csv', 'own.classify.json');
  for (let i = 1; i <= 10; i++) {
    await save(
      'own.classify.json',
      JSON.stringify({ ...BASE, model: i % 2 ? 'knn' : 'lda', seed: i, threshold: i / 40 }),
    );
  }
  await agreesWithCommandLine(panel, 'own.csv');
  await firstScreen(panel);
  expect(await matrixOf(panel)).toEqual(matrixIn(editor.classify('fit', 'own.csv')));
});

it('follows a table that another program deletes and writes anew', async () => {
  const panel = await fitBesideConfig('own.csv', 'own.classify.json');
  fs.rmSync(editor.at('own.csv'));
  await panel.getByRole('alert').filter({ hasText: 'own.csv' }).waitFor();
  editor.write('own.csv', table('default.csv').split('\n').slice(0, 3001).join('\n'));
  await agreesWithCommandLine(panel, 'own.csv');
  await firstScreen(panel);
});

it('comes back after a reload of the window, and still refits', async () => {
  await fitBesideConfig('own.csv', 'own.classify.json');
  await Promise.all([editor.page.waitForEvent('load'), runCommand(editor.page, 'Developer: Reload Window')]);
  const panel = panelOf(editor.page);
  await firstScreen(panel);
  await focusEditor(editor.page, 'own.classify.json');
  await save('own.classify.json', JSON.stringify({ ...BASE, threshold: 0.1 }));
  await agreesWithCommandLine(panel, 'own.csv');
});

it('cancels a long fit, and fits again when the config changes', async () => {
  editor.write('slow.classify.json', '{"response": "y", "model": "knn"}');
  const panel = await fitClassifier(editor.page, 'slow.csv');
  await panel.getByRole('status').filter({ hasText: 'KNN' }).waitFor();
  await panel.getByRole('button', { name: 'Cancel' }).click();
  await panel.getByRole('status').filter({ hasText: 'cancelled' }).waitFor();
  editor.write('slow.classify.json', '{"response": "y", "model": "lda"}');
  await firstScreen(panel);
  await agreesWithCommandLine(panel, 'slow.csv');
});

it('completes a column, and mends a misspelt one with a quick fix', async () => {
  const { page } = editor;
  const typed = '{"response": "defualt", "features": [""]}';
  await openFile(page, 'own.classify.json');
  await replaceText(page, typed);
  for (let i = 0; i < 3; i++) await page.keyboard.press('ArrowLeft');
  await page.keyboard.type('inc');
  await page.keyboard.press('Control+Space');
  await page.locator('.suggest-widget .monaco-list-row.focused', { hasText: 'income' }).waitFor();
  await page.keyboard.press('Enter');

  const lines = page.locator('.monaco-editor.focused .view-lines');
  await expect.poll(() => page.locator('.squiggly-error').count()).toBe(1);
  await lines.getByText('defualt').click();
  await page.keyboard.press('ControlOrMeta+Period');
  await page.locator('.action-widget .focused', { hasText: 'Change to "default"' }).waitFor();
  await page.keyboard.press('Enter');
  await lines.filter({ hasText: '{"response": "default", "features": ["income"]}' }).waitFor();

  // The editor replaces its lenses soon after an edit, and a click at that moment is lost.
  await expect
    .poll(
      async () => {
        await page.locator('.codelens-decoration').getByText('Fit classifier').click();
        return page.getByRole('tab', { name: 'Classify own.csv' }).count();
      },
      { interval: 1000 },
    )
    .toBe(1);
  await firstScreen(panelOf(page));
  expect(await panelOf(page).locator('[data-chart=regions]').textContent()).toContain('income');
});
