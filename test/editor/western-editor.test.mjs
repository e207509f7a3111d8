// An editor whose files.encoding is not UTF-8.
import { expect, it } from 'vitest';
import { firstScreen, fitClassifier, openFile, runCommand } from './gestures.mjs';
import { installed, table } from './installed.mjs';

const editor = installed(
  {
    'iris.csv': Buffer.from(table('iris.csv').replace('Species', 'Espèce'), 'latin1'),
    'iris.classify.json': '// Été\n{"response": "Espèces"}',
  },
  { settings: { 'files.encoding': 'windows1252' } },
);

it('shows, mends and saves a config as UTF-8', async () => {
  const { page } = editor;
  await openFile(page, 'iris.classify.json');
  await page.locator('.view-line', { hasText: 'Espèces' }).waitFor();
  await runCommand(page, 'View: Close All Editors');
  const panel = await fitClassifier(page, 'iris.csv');
  await panel.getByRole('button', { name: 'Change to "Espèce"' }).click();
  await firstScreen(panel);
  expect(editor.read('iris.classify.json')).toBe('// Été\n{"response": "Espèce"}');
});
