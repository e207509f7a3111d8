import { expect, it } from 'vitest';
import { firstScreen, fitClassifier, focusEditor, openFile } from './gestures.mjs';
import { installed, table } from './installed.mjs';

const FIRST = '{\n  "response": "default", // who\n  "exclude": ["fold"]\n}\n';
const SECOND = '{ "response": "default", "exclude": ["fold", "balance"] }\n';

const editor = installed({ 'default.csv': table('default.csv'), 'default.classify.json': FIRST });

it('says what a change did, and restores an earlier config as one step of undo', async () => {
  const { page } = editor;
  const panel = await fitClassifier(page, 'default.csv');
  await firstScreen(panel);
  const [line, history] = [panel.locator('.change'), panel.getByRole('button', { name: 'History' })];
  expect([await line.count(), await history.count()]).toEqual([0, 0]);

  editor.write('default.classify.json', SECOND);
  await line.getByText('Without balance:').waitFor();
  expect(await line.textContent()).toMatch(/AUC −0\.\d+ \(−0\.\d+ to −0\.\d+\), worse/);

  await history.click();
  await panel.getByRole('menuitem', { name: /^First fit/ }).click();
  await line.getByText('With balance:').waitFor();
  expect(editor.read('default.classify.json')).toBe(FIRST);

  await openFile(page, 'default.classify.json');
  await focusEditor(page, 'default.classify.json');
  await page.keyboard.press('ControlOrMeta+Z');
  await page.keyboard.press('ControlOrMeta+S');
  await expect.poll(() => editor.read('default.classify.json')).toBe(SECOND);
});
