import { expect, it } from 'vitest';
import { analysed, dice, times } from './analysed';

/** Visits that resemble each other, and a class by turns that nothing in them tells. */
function visits(name, patients, each, seed = 1) {
  const { normal } = dice(seed);
  const traits = times(patients, () => times(3, normal));
  const of = times(patients * each, (row) => Math.floor(row / each));
  const column = (j) => of.map((patient) => traits[patient][j] + 0.1 * normal());
  const y = of.map((patient) => (patient % 2 ? 'yes' : 'no'));
  return { [name]: of.map((patient) => `P${patient}`), a: column(0), b: column(1), c: column(2), y };
}

it('keeps a dozen patients together, also once their column is left out', async () => {
  const { report } = await analysed(visits('patient_id', 12, 10), { exclude: ['patient_id'], models: ['lda'] });
  expect(report.validation.keptTogether).toContain('patient_id');
});

it('asks about a column that behaves as subjects do under another name', async () => {
  const settings = { exclude: ['chick'], models: ['knn'], knn: { k: 3 } };
  const { report, model } = await analysed(visits('chick', 60, 6), settings);
  const [{ edits }] = report.notes.find(({ code }) => code === 'subjects').fixes;
  expect(edits).toEqual([{ path: ['validation', 'keepTogether'], value: 'chick' }]);
  const kept = await analysed(visits('chick', 60, 6), { ...settings, validation: { keepTogether: 'chick' } });
  expect([model.metrics.roc_auc > 0.9, kept.model.metrics.roc_auc < 0.7]).toEqual([true, true]);
});

it('does not ask about a category whose levels hold both classes', async () => {
  const table = visits('site', 30, 10);
  const { note } = await analysed({ ...table, y: table.y.map((_, row) => row % 2) }, { models: ['lda'] });
  expect(note('subjects')).toBeUndefined();
});

it('does not ask about a measurement that was left out as a leak', async () => {
  const table = visits('dose', 30, 10);
  const dose = table.dose.map((_, row) => 0.5 + Math.floor(row / 10));
  const { note } = await analysed({ ...table, dose }, { exclude: ['dose'], models: ['lda'] });
  expect(note('subjects')).toBeUndefined();
});

it('counts patients, not visits, in the intervals of the counts', async () => {
  const { model } = await analysed(visits('patient_id', 30, 20), { models: ['lda'] });
  const [low, high] = model.intervals.accuracy;
  const p = model.metrics.accuracy;
  const z = 1.959964;
  // Wilson's interval on 30 trials.
  expect(high - low).toBeCloseTo((2 * z * Math.sqrt((p * (1 - p)) / 30 + z ** 2 / 3600)) / (1 + z ** 2 / 30), 6);
});

it('reads -99 among ages as missing, but not among balances', async () => {
  const { normal } = dice(2);
  const coded = (value, row) => (row % 40 ? value : -99);
  const table = {
    age: times(200, (row) => 21 + ((row * 7) % 60)).map(coded),
    balance: times(200, () => Math.round(25 * normal())).map(coded),
    y: times(200, (row) => row % 2),
  };
  const { report } = await analysed(table, { models: ['lda'] });
  expect(report.data.reading.columns.map(({ missing }) => missing)).toEqual([5, 0, 0]);
});
