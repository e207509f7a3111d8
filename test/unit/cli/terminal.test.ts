import { expect, test } from 'vitest';
import { progressLine } from '../../../src/cli/progress';
import { Terminal } from '../../../src/cli/terminal';
import { figureColumns } from '../../../src/core/text/plain-table';

const table = {
  title: 'Title',
  columns: figureColumns('Name', ['A']),
  rows: [
    [{ text: '日本語' }, { text: '10', best: true }],
    [{ text: 'e\u0301' }, { text: '2' }],
  ],
};

test('columns line up by their width on screen', () => {
  expect(new Terminal({}).table(table).split('\n')).toEqual([
    'Title',
    '  Name      A',
    '  ──────   ───',
    '  日本語   10*',
    '  e\u0301         2',
    '  * Best in its row.',
  ]);
});

test('only a terminal that has colours gets them', () => {
  const hasEscapes = (stream) => new Terminal(stream).table(table).includes('\x1b');
  expect(hasEscapes({ isTTY: true, hasColors: () => true })).toBe(true);
  expect(hasEscapes({ isTTY: true, hasColors: () => false })).toBe(false);
});

test('a paragraph wraps to the terminal, and hangs under its bullet', () => {
  expect(new Terminal({ columns: 10 }).paragraph('one two three', undefined, '- ')).toBe('- one two\n  three');
});

test('progress gives the stage, the share done and the time left', () => {
  const line = progressLine({ stage: 'Fitting KNN', done: 0.25, secondsLeft: 11.2 });
  expect(line).toBe(`${'█'.repeat(5)}${'░'.repeat(15)} Fitting KNN 25%, about 12 s left`);
});
