import { describe, expect, test } from 'vitest';
import { learnInputs } from '../../../src/core/predict/inputs';
import { matchResponse } from '../../../src/core/predict/match';
import { shiftsOf } from '../../../src/core/predict/shifts';
import { allRows } from '../../../src/core/table/profile';
import { cellsOf, codesOf, csvOf, noise, noteOf, planOf, problemOf, read } from '../table/tables';
import { matchedColumns } from './matched';

const among = (labels) => (i) => labels[(i >> 1) % labels.length];
const age = (i) => 20 + ((i * 37) % 61);
const dose = (i) => (1 + ((i * 37) % 997) / 1000).toFixed(3);
const income = (i) => 1000 + i * 73;
const dollars = (i) => `$${age(i)}`;

/** Trains on 100 rows of `cell`, and gives the cells as the model would score them. */
async function matched(cell, cells, { insist = false, name = 'c' } = {}) {
  const plan = await planOf(csvOf(100, { [name]: cell }), { features: [name] });
  const text = [name, ...cells].map((one, i) => `${one},${i ? 1 : 'z'}\n`).join('');
  return cellsOf(matchedColumns(plan, await read(text, { headerLine: 1 }), insist)[0]);
}

describe('another spelling is the same value', () => {
  test.each([
    [
      ['TRUE', 'FALSE'],
      [1, 0, '1.0'],
      ['TRUE', 'FALSE', 'TRUE'],
    ],
    [
      ['TRUE', 'FALSE'],
      ['t', 'f', 'WAHR'],
      ['TRUE', 'FALSE', 'TRUE'],
    ],
    [
      ['Yes', 'No'],
      ['Y', 'no', 'False'],
      ['Yes', 'No', 'No'],
    ],
    [
      ['Yes', 'No', 'No phone'],
      ['TRUE', 'FALSE', 'No phone'],
      ['Yes', 'No', 'No phone'],
    ],
    [
      [1, 0],
      ['TRUE', 'false', '', 1],
      [1, 0, null, 1],
    ],
    [[1, 0], ['f'], [0]],
    [
      ['01', '02', '10'],
      [1, '2.0', 10],
      ['01', '02', '10'],
    ],
  ])('%j, given %j', async (trained, cells, expected) => {
    expect(await matched(among(trained), cells)).toEqual(expected);
  });

  test('also in the response', async () => {
    const response = matchResponse({ response: 'y', classes: ['FALSE', 'TRUE'] }, await read('x,y\n5,1\n6,0\n'));
    expect(cellsOf(response)).toEqual(['TRUE', 'FALSE']);
  });

  test('but F is not false for a sex', async () => {
    expect(await matched(among([0, 1]), ['F', 'M'])).toEqual([null, null]);
    expect(await matched(among([0, 1]), ['F'], { name: 'Sex' })).toEqual([null]);
  });
});

describe('a column is refused', () => {
  test.each([
    ['in another currency', dollars, ['¥26'], /c is in ¥, but the model has it in \$/],
    ['with one cell in another currency', dollars, ['$30', '$40', '€26'], /c is in €/],
    ['in percent, not dollars', dollars, ['26%'], /c is in %/],
    ['in two currencies', age, ['$30', '€26'], /c mixes \$ and €/],
    ['with a comma that may be its decimal mark', dose, ['"1,503"'], /"1,503" in c may be 1503 or 1.503/],
    ['with a point that may part its thousands', income, ['1.503', '2.500'], /"1.503" in c may be 1.503 or 1503/],
    ['the same, before a unit', (i) => `${income(i)} kg`, ['1.503 kg'], /"1.503 kg" in c may be 1.503 or 1503/],
    ['of one cell in another unit', (i) => `${age(i)} kg`, ['90 lb'], /needs numbers in kg, but .*"90 lb".*Convert/],
    ['with true and false for a quantity', age, ['TRUE', 'FALSE', 'TRUE'], /needs numbers/],
  ])('%s, even if the user insists', async (_, cell, cells, message) => {
    const problem = await problemOf(matched(cell, cells, { insist: true }));
    expect(problem).toMatchObject({ message: expect.stringMatching(message), place: { file: 'other' } });
    expect([problem.retry, problem.fixes]).toEqual([undefined, undefined]);
  });

  test.each([
    ['in months, not years', age, [756, 444, 30], /c runs from 30 to 756, far outside its training range of 20 to 80/],
    ['with no known level', among(['gold', 'basic']), ['G', 'B', '', 'G'], /c holds "B" and "G".*"basic" and "gold"/],
    ['coded 1 and 2, not yes and no', among(['yes', 'no']), [1, 2, 1], /c holds "1" and "2"/],
    ['with 0 and 1 beside a third level', among(['yes', 'no', 'maybe']), [0, 1, 1, 'maybe'], /c holds "0" and "1"/],
  ])('%s, unless the user insists', async (_, cell, cells, message) => {
    const problem = await problemOf(matched(cell, cells));
    expect(problem).toMatchObject({ message: expect.stringMatching(message), retry: 'insist' });
    expect(problem.fixes).toBeUndefined();
    expect(await matched(cell, cells, { insist: true })).toHaveLength(cells.length);
  });
});

test.each([
  ['next year', among([2023, 2024]), [2025, 2025, 2025]],
  ['a new level in two rows', among(['a', 'b']), ['c', 'd']],
  ['a new level beside a known one', among(['a', 'b']), ['c', 'c', 'c', 'a']],
  ['new levels where most are rare', (i) => `town ${i % 70}`, ['Bern', 'Genf', 'Rom']],
  ['a constant that has moved', () => 2024, [2025, 2025, 2030]],
  ['a flag that is all ones', among([0, 0, 0, 1]), [1, 1, 1]],
  ['one far row', age, [900]],
  ['half of the rows far', age, [900, 800, 30, 40]],
  ['skewed amounts', (i) => Math.round(1e5 / (i + 1) ** 1.5), [150_000, 4e6, 7, 0]],
  ['three decimals', dose, [1.503, 2.125]],
  ['a mean among whole numbers', age, [29.699, 30]],
  ['an empty column', age, [null, null, null]],
])('an ordinary file is not refused: %s', async (_, cell, cells) => {
  expect(
    await matched(
      cell,
      cells.map((one) => one ?? ''),
    ),
  ).toEqual(cells);
});

describe('a test file', () => {
  const tested = (cell, other) =>
    planOf(csvOf(100, { c: cell }), { validation: { method: 'file', test: 'test.csv' } }, csvOf(20, { c: other }));

  test('has its spellings matched', async () => {
    const plan = await tested(among(['TRUE', 'FALSE']), among([1, 0]));
    expect([cellsOf(plan.features[0]).slice(100, 103), codesOf(plan)]).toEqual([['TRUE', 'TRUE', 'FALSE'], []]);
  });

  test('is refused in another currency', async () => {
    expect((await problemOf(tested(dollars, (i) => `¥${age(i)}`))).message).toContain('¥');
  });

  test('is tested with a warning when it is far from the training range', async () => {
    expect(noteOf(await tested(age, (i) => 12 * age(i)), 'unlike-training').message).toContain('c runs from');
  });
});

test('the shifts are the columns that differ by more than chance, the largest first', async () => {
  const columns = { same: noise, x: among([0, 2]), town: among(['a', 'b']), gaps: age };
  const table = await read(
    csvOf(100, { ...columns, x: () => 3, town: among(['a', 'a', 'a', 'a', 'c']), gaps: () => '' }),
  );
  const plan = await planOf(csvOf(100, columns));
  const shifts = shiftsOf(learnInputs(plan, plan.rows, table), matchedColumns(plan, table), allRows(table));
  // Cohen's h is 2 |asin √p − asin √q|, and the sd of fifty 0s and fifty 2s is √(100 / 99).
  expect(shifts).toEqual([
    { column: 'gaps', measure: 'missing', training: 0, scored: 1, size: Math.PI },
    { column: 'x', measure: 'mean', training: 1, scored: 3, size: expect.closeTo(2 / Math.sqrt(100 / 99)) },
    { column: 'town', measure: 'level', level: 'b', training: 0.5, scored: 0, size: expect.closeTo(Math.PI / 2) },
  ]);
});
