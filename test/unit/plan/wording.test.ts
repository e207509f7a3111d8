import { expect, test } from 'vitest';
import { categoryCoding } from '../../../src/core/prepare/coding';
import { listed, quote } from '../../../src/core/text/wording';
import { csvOf, noise, noteOf, planOf, problemOf } from '../table/tables';

test('a list that is only the start of a longer one says how many it lacks', () => {
  expect(listed(['a', 'b', 'c'], 2)).toBe('a, b and c');
  expect(listed(['a', 'b', 'c'], 2, 500)).toBe('a, b and 498 more');
  expect(listed(['a', 'b'], 6, 3)).toBe('a, b and 1 more');
});

test('long text is cut between characters', () => {
  expect(quote(`${'x'.repeat(58)}😀 and more`)).toBe(`"${'x'.repeat(58)}…"`);
});

test('a paragraph for a name or a cell is cut in every note', async () => {
  const paragraph = 'word '.repeat(200).trim();
  const cell = (i) => (i === 3 ? paragraph : noise(i));
  const { notes } = await planOf(csvOf(60, { [paragraph]: cell, [`${paragraph}?`]: () => 1 }));
  expect(notes.map(({ code }) => code)).toEqual(['left-out', 'not-a-number', 'imputed']);
  for (const { message } of notes) expect(message.length).toBeLessThan(200);
});

test('labels spelt like the added levels keep their names, and the added levels take others', async () => {
  const label = (i) => ['(missing)', '(other)', '', `v${(i >> 2) % 60}`][i % 4];
  const plan = await planOf(csvOf(480, { c: label }));
  const { levels } = categoryCoding(plan.features[0], plan.rows);
  expect([...levels.slice(0, 2), ...levels.slice(-2)]).toEqual(['(missing)', '(other)', '((missing))', '((other))']);
  expect(noteOf(plan, 'imputed').message).toContain('((missing))');
});

test('a clash of types offers each way out', async () => {
  const text = csvOf(20, { c: (i) => 'uv'[(i >> 1) % 2], x: noise });
  const toCategory = [
    { path: ['categorical'], value: ['c'] },
    { path: ['numeric'], value: [] },
  ];
  const both = await problemOf(planOf(text, { numeric: ['C'], categorical: ['c'] }));
  expect(both.fixes.map(({ edits }) => edits[0].path)).toEqual([['numeric'], ['categorical']]);
  expect(both.fixes[1].edits).toEqual(toCategory);
  expect((await problemOf(planOf(text, { numeric: ['c'] }))).fixes[0].edits).toEqual(toCategory);
});
