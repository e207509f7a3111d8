import axe from 'axe-core';
import { expect, it } from 'vitest';
import { firstScreen, fitClassifier } from './gestures.mjs';
import { installed } from './installed.mjs';

/** The class is "in" on the 40 rows where the number lies between 30 and 70. */
const ROWS = Array.from({ length: 100 }, (_, i) => `${i + 0.5},${i >= 30 && i < 70 ? 'in' : 'out'}`);

const editor = installed({
  'band.csv': ['<b>x</b>,y', ...ROWS].join('\n'),
  'band.classify.json': '{ "response": "y", "model": "tree" }',
});

it("lists a leaf's rows on a click, and from the keyboard", async () => {
  const panel = await fitClassifier(editor.page, 'band.csv');
  await firstScreen(panel);
  const leaf = (rule) => panel.locator('[data-chart=tree]').getByTitle(rule);
  const lines = panel.getByRole('table', { name: 'Rows in this leaf' }).getByRole('button', { name: /^Open line/ });

  await panel.getByRole('tab', { name: 'Model' }).click();
  await leaf('30 ≤ <b>x</b> < 70').waitFor();
  const frame = await (await panel.locator('body').elementHandle()).ownerFrame();
  await frame.evaluate(axe.source);
  const { violations } = await frame.evaluate(() => window.axe.run('[data-chart=tree], .rules'));
  expect(violations.map(({ id }) => id)).toEqual([]);
  await leaf('30 ≤ <b>x</b> < 70').click();
  await expect.poll(() => lines.first().textContent()).toBe('32');
  await panel.getByText('The first 25 of 40 held-out rows').waitFor();

  await panel.getByRole('tab', { name: 'Model' }).click();
  await leaf('<b>x</b> ≥ 70').press('Enter');
  await expect.poll(() => lines.first().textContent()).toBe('72');

  await panel.getByRole('button', { name: 'List by class instead' }).click();
  await panel.getByRole('combobox', { name: 'True class' }).waitFor();
});
