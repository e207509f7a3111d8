// No file of the user's is damaged, and nothing wrong is handed over.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { expect, it } from 'vitest';
import {
  choosePath,
  firstScreen,
  fitClassifier,
  focusEditor,
  openFile,
  panelOf,
  pick,
  rightClick,
  runCommand,
} from './gestures.mjs';
import { installed, table } from './installed.mjs';
import { slowTable } from './slow-table.mjs';

const IRIS = table('iris.csv');
const GERMAN = IRIS.replace('Species', 'Gattung').replaceAll('setosa', 'Käfer').replaceAll('virginica', 'Möwe');
const western = (text) => Buffer.from(text, 'latin1');
/** "あ" in Shift JIS, which is no UTF-8. */
const JAPANESE = IRIS.replaceAll('setosa', '\x82\xa0'.repeat(8));
const FOOTNOTE = 'Quelle: Amt,a,b,c,d,e,f\n';

const editor = installed({
  'footnote.csv': western(GERMAN + FOOTNOTE),
  'japanese.csv': western(JAPANESE.replace(/^((?:.*\n){29}.*)/, '$1,a,b')),
  'japanese.classify.json': '{"response": "Species", "csv": {"encoding": "shift_jis"}}',
  'unfitted.csv': western(GERMAN),
  'unfitted.classify.json': '{"response": "Gattung", "csv": {"encoding": "windows-1252"}}',
  'resaved.csv': GERMAN.replace('Gattung', 'Ávila'),
  'resaved.classify.json': '{"response": "Ávila", "csv": {"encoding": "windows-1252"}}',
  'edited.csv': IRIS,
  'edited.classify.json': '{"response": "Species", "model": "lda"}',
  'iris.csv': IRIS,
  'iris.classify.json': '{"response": "Species", "model": "lda", "csv": {"encoding": "windows-1252"}}',
  'new.csv': western(GERMAN),
  'slow.csv': slowTable(),
  'slow.classify.json': '{"response": "y", "models": ["qda", "knn"]}',
  'short.csv': 'a,b\n1,2\n3,4\n',
});

const bytesOf = (name) => fs.readFileSync(editor.at(name));
const toast = (text) => editor.page.locator('.notification-toast', { hasText: text });
const status = (text) => editor.page.locator('.statusbar-item', { hasText: text }).waitFor();

async function deleteLine() {
  await editor.page.keyboard.press('ControlOrMeta+Shift+K');
  await editor.page.locator('.tab.dirty').first().waitFor();
}

it.each([
  ["in its config's encoding before any fit", 'unfitted.csv', 'Windows 1252'],
  ['as UTF-8 when it is that, whatever its config says', 'resaved.csv', 'UTF-8'],
])('opens a table %s', async (_, file, encoding) => {
  const before = bytesOf(file);
  await openFile(editor.page, file);
  await editor.page.locator('.view-line', { hasText: 'Käfer' }).first().waitFor();
  await focusEditor(editor.page, file);
  await editor.page.keyboard.press('ControlOrMeta+End');
  await editor.page.keyboard.type('1');
  await editor.page.keyboard.press('ControlOrMeta+S');
  await expect.poll(() => bytesOf(file).toString('latin1')).toBe(`${before.toString('latin1')}1`);
  await status(encoding);
});

it('keeps the umlauts of a table that is mended as advised', async () => {
  const { page } = editor;
  await rightClick(page, 'footnote.csv', 'Fit classifier');
  await pick(page, 'How to read');
  await page.getByRole('button', { name: 'Show line 152' }).click();
  await status('Ln 152');
  await deleteLine();
  await page.keyboard.press('ControlOrMeta+S');
  await expect.poll(() => bytesOf('footnote.csv').toString('latin1')).toBe(GERMAN);

  await firstScreen(await fitClassifier(page, 'footnote.csv', { response: 'Gattung' }));
  expect(editor.read('footnote.classify.json')).toContain('"encoding": "windows-1252"');
});

it('opens a table from the Problems view in its encoding, at the line', async () => {
  const { page } = editor;
  await fitClassifier(page, 'japanese.csv');
  await page.keyboard.press('Escape');
  await page.locator('#status\\.problems').click();
  await page.locator('.markers-panel').getByText('line 30').dblclick();
  await page.locator('.view-line', { hasText: 'あ' }).first().waitFor();
  await status('Shift JIS');
  await status('Ln 30,');
  await page.locator('.squiggly-error').waitFor();
  await runCommand(page, 'View: Toggle Panel Visibility');
});

it('checks the columns of a file to score before it asks where to save', async () => {
  await firstScreen(await fitClassifier(editor.page, 'edited.csv'));
  await runCommand(editor.page, 'Classify CSV: Predict on another CSV');
  await choosePath(editor.page, 'Rows to score', editor.at('short.csv'));
  await toast('short.csv lacks').locator('.notification-list-item.expanded').waitFor();
});

it("saves a table that was fitted unsaved, so that the report's hash is the file's", async () => {
  const { page } = editor;
  await openFile(page, 'edited.csv');
  await focusEditor(page, 'edited.csv');
  await page.keyboard.press('ArrowDown');
  await deleteLine();
  await runCommand(page, 'Classify CSV: Export HTML report');
  await page.getByRole('button', { name: 'Save and export' }).click();
  await pick(page, 'What the report holds');
  await choosePath(page, 'Export HTML report');
  await expect.poll(() => editor.read('edited.report.html')).not.toBe('');
  expect(editor.read('edited.csv').trim().split('\n')).toHaveLength(150);
  expect(editor.read('edited.report.html')).toContain(createHash('sha256').update(bytesOf('edited.csv')).digest('hex'));
});

it('opens no line that an unsaved edit has moved', async () => {
  const { page } = editor;
  const panel = await fitClassifier(page, 'edited.csv');
  await firstScreen(panel);
  await panel.getByRole('button', { name: /^Truth setosa, predicted setosa/ }).click();
  const lines = panel.getByRole('button', { name: /^Open line/ });
  await lines.first().click();
  await status(`Ln ${await lines.first().textContent()},`);
  await deleteLine();
  await lines.nth(1).click();
  await toast('may hold another row now').getByRole('button', { name: 'Fit again' }).click();
  await panel.getByText('148 rows').first().waitFor();
});

it('copies all the rows of a cell', async () => {
  const panel = await fitClassifier(editor.page, 'iris.csv');
  await firstScreen(panel);
  await panel.getByRole('button', { name: /^Truth setosa, predicted setosa/ }).click();
  await panel
    .getByRole('button', { name: /^Open line/ })
    .first()
    .waitFor();
  await panel.getByRole('button', { name: /^Save or copy/ }).click();
  await panel.getByRole('menuitem', { name: /^Copy.*CSV/ }).click();
  const copied = () => editor.page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(async () => (await copied()).match(/,setosa,setosa,/g)?.length).toBe(50);
});

it('predicts with the model that has just been picked, and opens the result in its encoding', async () => {
  const { page } = editor;
  const panel = await fitClassifier(page, 'iris.csv');
  await firstScreen(panel);
  await panel.getByRole('button', { name: 'Export' }).click();
  // In one turn of the page, so that no report can come between the two.
  await panel.getByRole('combobox', { name: 'Model', exact: true }).evaluate((select) => {
    const predict = [...document.querySelectorAll('[role=menuitem]')].find((item) => /Predict/.test(item.textContent));
    select.selectedIndex = [...select.options].findIndex(({ text }) => text === 'KNN');
    select.dispatchEvent(new Event('change'));
    predict.click();
  });
  await choosePath(page, 'Rows to score with KNN', editor.at('new.csv'));
  await pick(page, 'What to write');
  await choosePath(page, 'Save the predictions');
  await panel.getByRole('button', { name: 'Open new.predicted.csv' }).click();
  await page.locator('.view-line', { hasText: 'Käfer' }).first().waitFor();
});

it('goes stale when another program moves the folder', async () => {
  fs.mkdirSync(editor.at('d'));
  editor.write('d/train.csv', IRIS);
  editor.write('d/train.classify.json', '{"response": "Species", "model": "lda"}');
  await editor.page.getByRole('treeitem', { name: 'd', exact: true }).click();
  const panel = await fitClassifier(editor.page, 'train.csv');
  await firstScreen(panel);
  fs.renameSync(editor.at('d'), editor.at('e'));
  await panel.getByText('has been moved or deleted').first().waitFor();
});

it('exports the finished models of a cancelled comparison', async () => {
  const { page } = editor;
  await openFile(page, 'slow.classify.json');
  await runCommand(page, 'Classify CSV: Compare models');
  await panelOf(page).getByText('Fitting KNN').first().waitFor();
  await panelOf(page).getByRole('button', { name: 'Cancel' }).first().click();
  await runCommand(page, 'Classify CSV: Export as R');
  await choosePath(page, 'Export as R');
  await expect.poll(() => editor.read('slow_classify.R')).toContain('qda(');
  expect(editor.read('slow_classify.R')).not.toContain('knn(');
});
