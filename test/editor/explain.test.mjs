import { expect, it } from 'vitest';
import { firstScreen, fitClassifier } from './gestures.mjs';
import { installed, table } from './installed.mjs';

const editor = installed({ 'default.csv': table('default.csv') });

async function fitDefault(tab) {
  editor.write('default.classify.json', '{ "response": "default", "exclude": ["fold"] }');
  const panel = await fitClassifier(editor.page, 'default.csv');
  await firstScreen(panel);
  await panel.getByRole('tab', { name: tab }).click();
  return panel;
}

it('draws the effects, and tries changes to a row from Rows that outlast a refit', async () => {
  const panel = await fitDefault('Rows');
  await panel.getByRole('checkbox', { name: 'Reasons' }).check();
  // The defaulter that the model is surest will pay owes little.
  await expect
    .poll(() => panel.locator('.reasons li').allTextContents())
    .toContainEqual(expect.stringMatching(/^−balance = 652\./));
  await panel
    .getByRole('button', { name: /^What if, from line/ })
    .first()
    .press('Enter');
  await panel.locator('.effects svg.marks').nth(2).waitFor();
  expect(await panel.locator('.effects figure h2').first().textContent()).toBe('balance');

  const card = panel.getByRole('region', { name: 'What if' });
  const probability = () => card.locator('.gauge strong').textContent();
  const start = await probability();
  const box = (name) => card.getByRole('spinbutton', { name: `${name} value` });
  await card.getByRole('combobox', { name: 'student' }).selectOption({ label: 'Yes' });
  await box('income').fill('40000');
  await box('balance').fill('1500');
  // An Introduction to Statistical Learning, equation 4.8.
  await expect.poll(probability).toBe('5.8%');
  // Its coefficient in table 4.3, times the distance from the mean: 0.005737 × (1500 − 835.4).
  const steps = card.getByRole('table', { name: 'Reasons' }).getByRole('row');
  expect(await steps.nth(2).textContent()).toBe('balance = 1500+3.81');
  expect(await steps.last().textContent()).toBe('This row: 5.8%−2.79');
  await card.getByRole('slider', { name: 'balance' }).press('End');
  await card.getByText('Predicts Yes in place of No').waitFor();
  await box('balance').fill('9000');
  await card.getByText(/^Outside the training range, 0 to 2654/).waitFor();
  await box('balance').fill('5000');
  await expect.poll(probability).toBe('>99.99%');
  expect(await card.locator('.gauge strong').evaluate((text) => text.scrollWidth - text.clientWidth)).toBe(0);
  await box('balance').fill('9000');

  const held = editor.read('default.classify.json');
  editor.write('default.classify.json', held.replace('"fold"', '"fold", "income"'));
  await box('income').waitFor({ state: 'detached' });
  expect(await box('balance').inputValue()).toBe('9000');
  editor.write('default.classify.json', held);
  await box('income').waitFor();
  await card.getByRole('button', { name: 'Reset' }).press('Enter');
  await expect.poll(probability).toBe(start);
});

it('writes the picked column to the config, and follows the slider while it is held', async () => {
  const panel = await fitDefault('Metrics');
  await panel.getByRole('combobox', { name: 'Metrics by group' }).selectOption({ label: 'student' });
  await expect.poll(() => editor.read('default.classify.json')).toMatch(/"by": \[\s*"student"\s*\]/);
  const students = panel.getByRole('table', { name: 'By student' }).locator('tbody tr').nth(1).locator('td');
  await expect.poll(() => students.first().textContent()).toBe('2,944');

  await panel.getByRole('slider', { name: 'Threshold' }).focus();
  await editor.page.keyboard.down('Home');
  await expect.poll(() => students.nth(2).textContent()).toBe('100%');
  expect(editor.read('default.classify.json')).not.toContain('threshold');
  await editor.page.keyboard.up('Home');
});
