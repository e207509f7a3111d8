import { expect, test } from 'vitest';
import { cellsOf, csvOf, noise, noteOf, planOf } from '../table/tables';

const cycle = (cells) => (i) => cells[i % cells.length];
const tableOf = (cells) => csvOf(60, { c: cycle(cells), x: noise });

test.each([
  [['250.1', '250.10', '250.100', '250', '250.0', 'V45']],
  [['0.5', '.5', '00.5', '+0.5', '5e-1', '5', '5.', '5%', '$5', 'none']],
  [['0', '-0', '0.0', '-0.0', '-1.50', '-1.5', '10', '0.10000000000000000', '0.1', 'none']],
])('beside a word, numbers stay as written: %j', async (cells) => {
  const [column] = (await planOf(tableOf(cells))).features;
  expect(column.levels).toEqual(cells.toSorted());
  expect(cellsOf(column).slice(0, cells.length)).toEqual(cells);
});

test('padding and the decimal mark are no part of a spelling', async () => {
  const text = tableOf(['3.1', ' 3.1', '3.10 ', '3.10', '.5', 'beta']).replaceAll(',', ';').replaceAll('.', ',');
  expect((await planOf(text)).features[0].levels).toEqual(['.5', '3.1', '3.10', 'beta']);
});

test('numbers alone are labels by value, with a warning for fractions', async () => {
  const whole = await planOf(tableOf(['1', '1.0', '2.50', 'NA']), { categorical: ['c'] });
  expect([whole.features[0].levels, noteOf(whole, 'merged-labels')]).toEqual([['1', '2.5'], undefined]);
  const versions = await planOf(tableOf(['3.1', '3.10', '3.2']), { categorical: ['c'] });
  expect(versions.features[0].levels).toEqual(['3.1', '3.2']);
  expect(noteOf(versions, 'merged-labels').message).toContain('"3.1" and "3.10" in c');
});

test('a word in the response counts only if it stays a class', async () => {
  const text = csvOf(60, { x: noise, y: cycle(['0.0', '1.0', '1']) });
  expect((await planOf(`${text}7,Total\nx,y\nx,y\n`)).classes).toEqual(['0', '1']);
  expect((await planOf(`${text}7,beta\n8,beta\n`)).classes).toEqual(['0.0', '1', '1.0', 'beta']);
});

test.each([
  [
    ['3.1', '3.10', 'beta'],
    ['3.10', '3.1', '3.100'],
    ['3.10', '3.1', '3.100'],
  ],
  [
    ['1', '2', '3'],
    ['1.0', '2.00', 'beta'],
    ['1', '2', 'beta'],
  ],
])('a test file is read like the training file: %j', async (training, tested, expected) => {
  const settings = { categorical: ['c'], validation: { method: 'file', test: 'test.csv' } };
  const plan = await planOf(tableOf(training), settings, tableOf(tested));
  expect(cellsOf(plan.features[0]).slice(60, 63)).toEqual(expected);
});
