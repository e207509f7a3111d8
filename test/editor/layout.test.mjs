import { expect, it } from 'vitest';
import { firstScreen, fitClassifier } from './gestures.mjs';
import { installed, matrixIn, matrixOf, table } from './installed.mjs';

// Beside the explorer, this window leaves the panel about 740 × 800.
const editor = installed(
  { 'default.csv': table('default.csv'), 'penguins.csv': table('penguins.csv') },
  { width: 1060, height: 882 },
);

async function fit(file, config) {
  editor.write(file.replace('.csv', '.classify.json'), JSON.stringify(config));
  const panel = await fitClassifier(editor.page, file);
  await firstScreen(panel);
  return panel;
}

const configOf = (name) => JSON.parse(editor.read(`${name}.classify.json`));
const open = (panel, name) => panel.getByRole('tab', { name }).click();

it.each([
  ['default.csv', { response: 'default', exclude: ['fold'] }],
  ['penguins.csv', { response: 'species', exclude: ['fold'] }],
])('fits the tabs, the verdict and the three charts of %s in the panel', async (file, config) => {
  const panel = await fit(file, config);
  const sizes = await panel.locator('html').evaluate((page) => ({
    panel: [page.clientWidth <= 760, page.clientHeight <= 800],
    overflow: [page.scrollWidth - page.clientWidth, page.scrollHeight - page.clientHeight],
    charts: [...page.querySelectorAll('svg.marks')].map((chart) => chart.getBoundingClientRect().height > 150),
  }));
  expect(sizes).toEqual({ panel: [true, true], overflow: [0, 0], charts: [true, true, true] });
});

it('comes back from Compare to the chosen model, without the others’ warnings', async () => {
  const config = { response: 'species', exclude: ['fold'], models: ['logistic', 'qda'], model: 'knn' };
  const panel = await fit('penguins.csv', config);
  await open(panel, 'Compare');
  const ranking = panel.getByRole('table', { name: 'Ranking' });
  await ranking.getByText('Suggested').waitFor();
  expect((await ranking.getByRole('button').allTextContents()).sort()).toEqual(['Logistic', 'QDA']);
  expect(await panel.locator('.lead').textContent()).toContain('QDA');

  await open(panel, 'Overview');
  await firstScreen(panel);
  expect(await matrixOf(panel)).toEqual(matrixIn(editor.classify('fit', 'penguins.csv')));
  expect(await panel.locator('.lead').textContent()).not.toMatch(/QDA|logistic/i);
  expect(configOf('penguins')).toEqual(config);
});

it('steps the threshold by a hundredth, takes 0.8 as 80%, and says that each fold tunes its own', async () => {
  const panel = await fit('default.csv', { response: 'default', exclude: ['fold'] });
  await panel.getByRole('spinbutton', { name: 'Threshold value' }).press('ArrowUp');
  await expect.poll(() => configOf('default').threshold).toBe(0.51);

  await open(panel, 'Threshold');
  await panel.getByRole('combobox', { name: 'Choose the threshold' }).selectOption({ label: 'To find enough of Yes' });
  await panel.getByRole('textbox', { name: 'Least sensitivity' }).fill('0.8');
  await panel.getByRole('button', { name: 'Apply' }).click();
  await expect.poll(() => configOf('default').threshold).toEqual({ minSensitivity: 0.8 });
  await panel.locator('header').getByText('each fold tunes its own').waitFor();
});

it('keeps the focus in the panel when a fix takes its own button away', async () => {
  const panel = await fit('default.csv', { response: 'default', exclude: ['fold'] });
  const fix = panel.getByRole('button', { name: 'Balance the two kinds of error' });
  await fix.press('Enter');
  await fix.waitFor({ state: 'detached' });
  await panel.locator('[role=tabpanel]:focus').waitFor();
  expect(configOf('default').threshold).toEqual({ maximize: 'j_index' });
});

it('mends the config when a text column is set to number and back', async () => {
  const config = { response: 'species', exclude: ['fold'] };
  const panel = await fit('penguins.csv', config);
  await open(panel, 'Explore');
  const type = panel.getByRole('combobox', { name: 'Type of island' });
  await type.selectOption({ label: 'number' });
  await panel.getByRole('alert').waitFor();
  await type.selectOption({ label: 'category' });
  await panel.getByRole('alert').waitFor({ state: 'detached' });
  expect(configOf('penguins')).toEqual(config);
});

it('shows the slice on request, with the values that it holds', async () => {
  const panel = await fit('default.csv', { response: 'default', exclude: ['fold'] });
  await panel.getByRole('combobox', { name: 'Shading' }).selectOption({ label: 'Exact slice' });
  // median(Default$income) is 34552.64.
  await panel.locator('[data-chart=regions]').getByText('for a row with income = 34553').waitFor();
  expect(await panel.getByRole('alert').count()).toBe(0);
});
