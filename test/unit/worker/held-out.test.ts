import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { parseConfig } from '../../../src/core/config/parse';
import { silentContext } from '../../../src/core/task-context';
import { createEngine } from '../../../src/engine/engine';
import { packaged } from '../cli/folder';
import { folderWith, platform } from '../platform/current';

async function heldOut(files, settings) {
  const { folder, at, text } = folderWith(files);
  const engine = createEngine(platform);
  const config = parseConfig(JSON.stringify(settings));
  const job = { data: { path: at('table.csv') }, config, configFolder: folder, models: ['lda'] };
  await engine.analyse({ session: 's', job }, silentContext());
  await engine.exportHeldOut({ session: 's', model: 'lda', out: at('out.csv') }, silentContext());
  return parse(text('out.csv'), { columns: true });
}

const lecture = packaged('wdbc-lecture');
const only = (set) =>
  lecture
    .split('\n')
    .filter((line, i) => i === 0 || line.includes(set))
    .join('\n');
const mle = { response: 'diagnosis', exclude: ['set'], lda: { method: 'mle' } };
// MASS::lda's P(M) for the first test row, which is the table's fourth.
const POSTERIOR = 0.729998977652;

test('every row is kept, and only the held-out ones have a prediction', async () => {
  const rows = await heldOut(
    { 'table.csv': lecture },
    { ...mle, validation: { method: 'split', column: 'set', test: 'test' } },
  );
  expect(rows).toHaveLength(568);
  expect(rows.every(({ set, predicted }) => (set === 'test') === (predicted !== ''))).toBe(true);
  expect(rows[0].note).toBe('Used for training only.');
  expect(Number(rows[3].p_M)).toBeCloseTo(POSTERIOR, 10);
});

test("with a test file, the rows are that file's", async () => {
  const files = { 'table.csv': only('train'), 'test.csv': only('test') };
  const rows = await heldOut(files, { ...mle, validation: { method: 'file', test: 'test.csv' } });
  expect(rows).toHaveLength(142);
  expect(Number(rows[0].p_M)).toBeCloseTo(POSTERIOR, 10);
});

test('each row gives its fold, and what was made up for it', async () => {
  const table = `g,x,town,y\n${'7,1,A,no\n7,3,B,yes\n8,2,B,no\n8,5,A,yes\n9,4,A,no\n9,6,B,yes\n'.repeat(2)}8,,A,no\n9,2,C,no\n9,2,A,\n`;
  const rows = await heldOut({ 'table.csv': table }, { response: 'y', validation: { method: 'groups', column: 'g' } });
  expect(rows.slice(-4).map(({ fold, note }) => [fold, note])).toEqual([
    ['3', ''],
    ['2', expect.stringMatching(/median: x/)],
    ['3', expect.stringMatching(/Unseen level.*town=C/)],
    ['', 'Left out of the analysis.'],
  ]);
});
