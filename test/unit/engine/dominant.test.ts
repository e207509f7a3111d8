import { describe, expect, it } from 'vitest';
import { analysed, dice, times, TRAINING } from './analysed';

/** A column for each name, which parts the classes by that many standard deviations. */
function tableOf(shifts, rows = 600) {
  const { normal } = dice(1);
  const y = times(rows, (i) => i % 2);
  const columns = Object.entries(shifts).map(([name, shift]) => [name, y.map((k) => shift * k + normal())]);
  return { ...Object.fromEntries(columns), y };
}

const WEAK = { a: 0.4, b: 0.3, c: 0, d: 0, e: 0 };
const noteOn = async (table, settings) =>
  (await analysed(table, { models: ['logistic'], ...settings })).report.notes.find(({ code }) => code === 'dominant');

describe('a column that carries most of the skill', () => {
  it.each([600, 12_000])('is asked about on %d rows, with a fix that keeps what is excluded already', async (rows) => {
    const { message, fixes } = await noteOn(tableOf({ ...WEAK, duration: 1.5 }, rows), { exclude: ['e'] });
    expect(message).toMatch(/^Is duration known before the outcome\?/);
    // Φ(d / √2), for d = 1.5 alone, 1.58 with the others, and 0.5 for the others.
    const figures = message.match(/0\.\d\d/g).map(Number);
    [0.856, 0.868, 0.638].forEach((auc, i) => expect(figures[i]).toBeCloseTo(auc, 1));
    expect(fixes[0].edits).toEqual([{ path: ['exclude'], value: ['e', 'duration'] }]);
  });

  const dominated = tableOf({ ...WEAK, duration: 1.5 });
  it.each([
    ['among three features', tableOf({ a: 0.4, b: 0.3, duration: 1.5 }), {}],
    ['when it is a leak, which has its own note', tableOf({ ...WEAK, duration: 6 }), {}],
    ['when another can replace it', { ...dominated, minutes: dominated.duration.map((x, i) => x + (i % 7) / 20) }, {}],
    ['when the model has little skill', tableOf({ a: 0, b: 0, c: 0, d: 0, duration: 0.6 }), {}],
    ['when it is fixed at birth', tableOf({ ...WEAK, Age: 1.5 }), {}],
    ['on training error', dominated, { validation: TRAINING }],
  ])('is not asked about %s', async (_, table, settings) => {
    expect(await noteOn(table, settings)).toBeUndefined();
  });
});
