import axe from 'axe-core';
import { stringify } from 'csv-stringify/sync';
import { expect, it } from 'vitest';
import { firstScreen, fitClassifier, focusEditor, runCommand } from './gestures.mjs';
import { installed, matrixIn, matrixOf, table } from './installed.mjs';

const CONFIG = '{\n  "response": "default", // who\n  "exclude": ["fold"],\n  "threshold": 0.5 /* for now */\n}\n';

const NAMES = ['<img src=x onerror=alert(1)>', 'a.b[0] "c"', '__proto__', '$(bug) datum.x+1'];
const LABELS = ['<b>yes</b>', 'constructor'];
const HOSTILE = stringify([
  NAMES,
  ...Array.from({ length: 80 }, (_, i) => [
    ((i * 7) % 31) + 12 * (i % 2),
    ((i * 11) % 23) + 7 * (i % 2),
    ["it's", '{{x}}', '&amp;'][i % 3],
    LABELS[i % 2],
  ]),
]);

const editor = installed({ 'default.csv': table('default.csv'), 'hostile.csv': HOSTILE }, { theme: 'dark' });

async function fitDefault() {
  editor.write('default.classify.json', CONFIG);
  const panel = await fitClassifier(editor.page, 'default.csv');
  await firstScreen(panel);
  return panel;
}

const drawn = (panel) => panel.locator('main:not(.stale):not(:has(.progress, [aria-busy=true]))').waitFor();

it("gives the command line's matrix while the slider is dragged, and writes the config on release", async () => {
  const { mouse } = editor.page;
  const panel = await fitDefault();
  const slider = panel.getByRole('slider', { name: 'Threshold' });
  const { x, y, width, height } = await slider.boundingBox();
  await mouse.move(x + width / 2, y + height / 2);
  await mouse.down();
  await mouse.move(x + width / 4, y + height / 2, { steps: 8 });
  await expect.poll(async () => Number(await slider.inputValue())).toBeLessThan(0.3);

  const moved = CONFIG.replace('0.5', await slider.inputValue());
  editor.write('moved.json', moved);
  const expected = matrixIn(editor.classify('fit', 'default.csv', '--config', editor.at('moved.json')));
  await expect.poll(() => matrixOf(panel)).toEqual(expected);
  expect(editor.read('default.classify.json')).toBe(CONFIG);
  await mouse.up();
  await expect.poll(() => editor.read('default.classify.json')).toBe(moved);
  await firstScreen(panel);
  expect(await matrixOf(panel)).toEqual(expected);
});

it("adds the panel's edit to unsaved changes without saving them, and undoes it", async () => {
  const { page } = editor;
  const panel = await fitDefault();
  await runCommand(page, 'Classify CSV: Open config');
  await focusEditor(page, 'default.classify.json');
  await page.keyboard.press('Control+End');
  await page.keyboard.insertText('// mine');
  await panel.getByRole('combobox', { name: 'Model' }).selectOption({ label: 'QDA' });
  await expect.poll(() => matrixOf(panel)).toEqual(matrixIn(editor.classify('fit', 'default.csv', '--model', 'qda')));
  const lines = page.locator('.monaco-editor[data-uri$="classify.json"] .view-lines');
  await lines.filter({ hasText: '"model": "qda"' }).waitFor();
  expect(editor.read('default.classify.json')).toBe(CONFIG);

  await focusEditor(page, 'default.classify.json');
  await page.keyboard.press('ControlOrMeta+Z');
  await lines.filter({ hasNotText: 'qda' }).waitFor();
  await page.keyboard.press('ControlOrMeta+S');
  await expect.poll(() => editor.read('default.classify.json')).toBe(`${CONFIG}// mine`);
});

it('leads from a cell to its rows, and from a row to its line of the CSV', async () => {
  const { page } = editor;
  const panel = await fitDefault();
  await panel.getByRole('button', { name: /^Truth No, predicted Yes/ }).click();
  await drawn(panel);
  const first = panel.getByRole('button', { name: /^Open line/ }).first();
  const line = Number(await first.textContent());
  await first.click();
  await page.getByRole('tab', { name: /^default\.csv/, selected: true }).waitFor();
  await page.locator('.statusbar').getByText(`Ln ${line},`).waitFor();

  const lines = table('default.csv').split('\n');
  const { heldOut } = editor.classify('fit', 'default.csv', '--held-out').models[0];
  const [mostWrong] = heldOut
    .filter(({ row }) => lines[row].startsWith('"No"'))
    .sort((a, b) => b.probabilities[1] - a.probabilities[1]);
  expect(line).toBe(mostWrong.row + 1);
});

it('shows hostile names and labels literally in charts, tooltips and tables', async () => {
  const panel = await fitClassifier(editor.page, 'hostile.csv', { response: null, model: 'Logistic' });
  await firstScreen(panel);
  expect(editor.read('hostile.classify.json')).toContain(`"response": ${JSON.stringify(NAMES[3])}`);
  const words = (chart) => panel.locator(`[data-chart=${chart}] svg.marks text`).allTextContents();
  expect(await words('confusion')).toEqual(expect.arrayContaining(LABELS));
  await panel.getByRole('combobox', { name: 'Horizontal axis' }).selectOption({ label: NAMES[0] });
  await drawn(panel);
  await panel.getByRole('combobox', { name: 'Vertical axis' }).selectOption({ label: NAMES[1] });
  await expect.poll(() => words('regions')).toEqual(expect.arrayContaining(NAMES.slice(0, 2)));

  await panel.locator('[data-chart=regions] .mark-symbol.role-mark path').last().hover({ force: true });
  const tooltip = await panel.locator('#vg-tooltip-element.visible').textContent();
  expect(LABELS.some((label) => tooltip.includes(label))).toBe(true);

  await panel.getByRole('tab', { name: 'Model' }).click();
  await drawn(panel);
  const terms = await panel.getByRole('table', { name: 'Coefficients' }).locator('tbody th').allTextContents();
  expect(terms).toEqual(['(Intercept)', NAMES[0], NAMES[1], "__proto__=it's", '__proto__={{x}}']);
  expect(await panel.locator('body img, body b').count()).toBe(0);
});

it('works from the keyboard', async () => {
  const { keyboard } = editor.page;
  const panel = await fitDefault();
  async function tabTo(control) {
    for (let presses = 0; !(await control.evaluate((element) => element.matches(':focus'))); presses++) {
      expect(presses).toBeLessThan(40);
      await keyboard.press('Tab');
    }
  }
  await panel.getByRole('heading', { level: 1 }).click();
  await tabTo(panel.getByRole('slider', { name: 'Threshold' }));
  await keyboard.press('ArrowLeft');
  await expect.poll(() => editor.read('default.classify.json')).toContain('"threshold": 0.49');

  await tabTo(panel.getByRole('button', { name: 'Export' }));
  await keyboard.press('Enter');
  await panel.locator('[role=menuitem]:focus').waitFor();
  await keyboard.press('Escape');

  await tabTo(panel.getByRole('tab', { name: 'Overview' }));
  for (const key of ['ArrowRight', 'ArrowRight', 'ArrowRight', 'ArrowRight', 'Enter']) await keyboard.press(key);
  await drawn(panel);
  await tabTo(panel.getByRole('button', { name: /^Open line/ }).first());
  await keyboard.press('Enter');
  await editor.page.getByRole('tab', { name: /^default\.csv/, selected: true }).waitFor();
});

it('has nothing that axe-core finds serious, on any tab', async () => {
  const panel = await fitDefault();
  const frame = await (await panel.locator('body').elementHandle()).ownerFrame();
  await frame.evaluate(axe.source);
  const serious = [];
  for (const tab of await panel.getByRole('tab').all()) {
    await tab.click();
    await tab.and(panel.locator('[aria-selected=true]')).waitFor();
    await drawn(panel);
    await frame.evaluate(() => Promise.allSettled(document.getAnimations().map(({ finished }) => finished)));
    const { violations } = await frame.evaluate(() => window.axe.run(document.body));
    for (const { id, impact, nodes } of violations) {
      if (impact === 'serious' || impact === 'critical') serious.push([await tab.textContent(), id, nodes[0].html]);
    }
  }
  expect(serious).toEqual([]);
});
