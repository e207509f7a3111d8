import { expect, it, vi } from 'vitest';
import { ThreadPool } from '../../../src/engine/pool/thread-pool';
import { analysed, BY_FOLD, dice, mixedTable, probabilitiesOf, times } from './analysed';

it('gives other threads many chunks with rows left out, and gets what this thread does without those rows', async () => {
  const { normal } = dice(7);
  const { a, c, fold, y } = mixedTable(6, 14_000);
  const others = Object.fromEntries(times(24, (j) => [`x${j}`, a.map(() => normal().toFixed(3))]));
  const table = { a, c, ...others, fold, y: y.map((label, row) => (row % 11 ? label : null)) };
  const isKept = (_, row) => table.y[row] && a[row] < 2;
  const kept = Object.fromEntries(Object.entries(table).map(([name, cells]) => [name, cells.filter(isKept)]));
  const settings = { models: ['logistic'], validation: BY_FOLD, threshold: { maximize: 'j_index' } };
  const figuresOf = ({ model }) => ({ ...model, heldOut: probabilitiesOf(model) });

  const { run } = ThreadPool.prototype;
  const runs = vi.spyOn(ThreadPool.prototype, 'run');
  const runAs = (heavy) =>
    runs.mockClear().mockImplementation(function (batch, checkpoint) {
      return run.call(this, { ...batch, heavy }, checkpoint);
    });
  runAs(false);
  const here = await analysed(kept, settings);
  runAs(true);
  expect(figuresOf(await analysed(table, { ...settings, filter: 'a < 2' }))).toEqual(figuresOf(here));
  expect(runs.mock.calls.map(([{ task }]) => task)).toEqual(expect.arrayContaining(['foldPass', 'scoreFolds']));
});
