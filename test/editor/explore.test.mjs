import { expect, it } from 'vitest';
import { firstScreen, fitClassifier, panelOf, rightClick } from './gestures.mjs';
import { installed, table } from './installed.mjs';

const editor = installed({ 'iris.csv': table('iris.csv'), 'penguins.csv': table('penguins.csv') });

it('explores with no config, splits at the median, and writes nothing until Fit', async () => {
  await rightClick(editor.page, 'iris.csv', 'Explore table');
  const panel = panelOf(editor.page);
  await panel.getByRole('combobox', { name: 'Response' }).selectOption({ label: 'Sepal.Length' });
  await panel.getByRole('button', { name: 'Split at the median' }).click();
  // sum(iris$Sepal.Length > median(iris$Sepal.Length)) is 70.
  await panel.getByText('Sepal.Length01 = TRUE (70)').waitFor();
  await panel.getByRole('checkbox', { name: 'Use Species' }).click();
  await panel.getByRole('row', { name: /Species.*left out/ }).waitFor();

  await panel.getByRole('button', { name: 'Correlations' }).click();
  await panel.getByRole('button', { name: 'Plot Petal.Length against Petal.Width' }).click();
  await panel.locator('[data-chart=two-columns] .mark-symbol.role-mark path').first().waitFor();
  expect(editor.read('iris.classify.json')).toBe('');

  await panel.getByRole('button', { name: 'Fit', exact: true }).click();
  await firstScreen(panel);
  expect(editor.read('iris.classify.json')).toMatch(/median\(Sepal\.Length\)[^]*"exclude": \["Species"\]/);
});

it('explores a table whose fit has failed, and mends the config from there', async () => {
  editor.write('penguins.classify.json', '{"response": "kind", "exclude": ["fold"]}');
  const panel = await fitClassifier(editor.page, 'penguins.csv');
  await panel.getByRole('alert').waitFor();
  await panel.getByRole('tab', { name: 'Explore' }).click();
  await panel.getByRole('button', { name: 'species', exact: true }).click();
  await panel.getByRole('button', { name: 'Make it the response' }).click();
  await panel.getByRole('alert').waitFor({ state: 'detached' });
  expect(JSON.parse(editor.read('penguins.classify.json'))).toEqual({ response: 'species', exclude: ['fold'] });
});
