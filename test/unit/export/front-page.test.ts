import { expect, test } from 'vitest';
import { columnBlocks } from '../../../webview/components/column-blocks';
import { csvOf, dice, times } from '../engine/analysed';
import { analysed } from '../panel/analysed';

async function frontOf(table, settings = {}) {
  const text = typeof table === 'string' ? table : csvOf(table);
  const { front } = await analysed(text, { response: 'y', models: ['logistic'], ...settings }, false);
  return {
    ...front,
    driver: (name) => front.drivers.find(({ feature }) => feature === name),
    doubts: front.caveats.map(({ title }) => title),
  };
}

/** For each [cells, rows, how many are yes], that many rows. */
function tallied(names, cases) {
  const rows = cases.flatMap(([cells, size, yes]) => times(size, (i) => [...cells, i < yes ? 'yes' : 'no']));
  const { uniform } = dice(1);
  const shuffled = rows.map((row) => [uniform(), row]).sort(([a], [b]) => a - b);
  return Object.fromEntries([...names, 'y'].map((name, j) => [name, shuffled.map(([, row]) => row[j])]));
}

const PLANS = tallied(
  ['plan'],
  [
    [['monthly'], 200, 160],
    [['yearly'], 300, 30],
  ],
);

test('the answer and the rates are the counts of the table', async () => {
  const { setting, answer, driver, doubts } = await frontOf(PLANS);
  expect(setting).toContain('Of the 500 rows, 190 (38%) have y = yes.');
  expect(answer.headline).toBe(
    'Yes, up to a point. It is right for 86 rows in 100, against 62 by always answering “no”.',
  );
  expect(answer.scores.map(({ detail }) => detail)).toEqual([
    '430 of 500 rows',
    '160 of 190 found, 30 missed',
    '160 of 200, with 40 false alarms',
  ]);
  expect(driver('plan')).toMatchObject({
    direction: '“yes” is likelier where plan is monthly.',
    text: 'Its rate is 80% for “monthly”, against 10% for “yearly”.',
  });
  expect(doubts).toEqual(['A pattern is not a cause.']);
});

test('a direction is the table’s, and says so where the model’s is the reverse', async () => {
  // Students owe more, and so default more: 240 of 500 against 170 of 500. At each debt they default less.
  const cases = [
    [['y', 'high'], 400, 238],
    [['y', 'low'], 100, 2],
    [['n', 'high'], 100, 90],
    [['n', 'low'], 400, 80],
  ];
  const { driver } = await frontOf(tallied(['student', 'debt'], cases));
  expect(driver('student').direction).toBe('“yes” is likelier where student is y.');
  expect(driver('student').text).toMatch(/48% for “y”, against 34% .* the model finds the reverse/);
  expect(driver('debt').text).not.toContain('reverse');
});

test('no reverse is claimed of a column that another all but copies', async () => {
  // The class follows 3 × minutes − 2 × charge. Both copies of the minutes can be spared, so the charge is named.
  const { normal } = dice(3);
  const minutes = times(1500, normal);
  const charge = minutes.map((own) => own + 0.3 * normal());
  const y = minutes.map((own, i) => (3 * own - 2 * charge[i] + normal() > 0 ? 'yes' : 'no'));
  const { driver } = await frontOf({ minutes, seconds: minutes.map((own) => 60 * own), charge, y });
  expect(driver('charge').direction).toBe('“yes” is likelier where charge is higher.');
  expect(driver('charge').text).not.toContain('reverse');
});

test('a column of hidden labels is not said to be likeliest at one of them', async () => {
  const cases = [
    [['S1'], 200, 160],
    [['S2'], 200, 40],
  ];
  const { driver } = await frontOf(tallied(['store_id'], cases), { features: ['store_id'] });
  expect(driver('store_id')).toMatchObject({
    direction: '“yes” is likelier for some values of store_id than for others.',
    text: 'Its rate runs from 20% to 80%. Values that may be ids or names are hidden.',
  });
});

test('a derived column is spelt out, and cut at short numbers', async () => {
  const cases = [2, 3, 5, 7].map((x, i) => [[x], 200, [20, 22, 160, 162][i]]);
  const settings = { derive: { size: 'log(x)' }, features: ['size'] };
  const { driver, driversText } = await frontOf(tallied(['x'], cases), settings);
  expect(driversText).toContain('Here size stands for log(x).');
  // log 3 is 1.0986, and log 5 is 1.6094.
  expect(driver('size').groups.map(({ label }) => label)).toEqual(['up to 1.4', 'over 1.4']);
});

test('of many levels, a low one is shown beside the high ones', async () => {
  const high = [...'abcd'].map((job) => [[job], 50, 45]);
  const low = [...'efgh'].map((job, i) => [[job], 200, 20 + 10 * i]);
  const { driver } = await frontOf(tallied(['job'], [...high, ...low]));
  expect(driver('job').text).toMatch(/^Its rate is 90% for “.”, against 10% for “e”/);
  expect(driver('job').direction).not.toContain('likeliest');
});

test('no reverse is claimed of a hump that a straight line misses', async () => {
  const cases = [
    [[0], 600, 120],
    [[1], 600, 420],
    [[2], 60, 6],
  ];
  const { driver } = await frontOf(tallied(['x'], cases));
  expect(driver('x').text).toBe('Its rate is 70% for “1”, against 10% for “2”.');
});

test('a few picks are counted, and not scaled up to a hundred', async () => {
  const cases = [
    [['a'], 20, 18],
    [['b'], 480, 32],
  ];
  const { answer } = await frontOf(tallied(['x'], cases), { threshold: 0.4 });
  expect(answer.headline).toContain('Of the 20 rows that it picks, 18 are right, against 2 at random.');
});

test('a budget is answered for the very share that was asked', async () => {
  // The 200 monthly rows tie, and 80% of them are yes.
  const { answer } = await frontOf(PLANS, { threshold: { topShare: 0.1 }, validation: { method: 'training' } });
  expect(answer.text).toContain(
    'The 10% that it ranks highest (50 rows) hold about 40 of the 190 “yes” rows, against 19 if picked at random.',
  );
  expect(answer.text).toMatch(/The figures below use a cut-off .* picks (0|200) rows/);
});

test.each([
  [[20, 60, 120, 180], '“yes” is likelier where x is higher.'],
  [[180, 120, 60, 20], '“yes” is likelier where x is lower.'],
  [[20, 60, 180, 120], '“yes” is likeliest where x is 2.'],
  [[180, 20, 178, 60], '“yes” is likeliest where x is 0 or 2.'],
])('a number with %j in 200 is said to rise or fall only if it does', async (counts, direction) => {
  const { driver } = await frontOf(
    tallied(
      ['x'],
      counts.map((yes, x) => [[x], 200, yes]),
    ),
  );
  expect(driver('x').direction).toBe(direction);
});

test.each([1, 2, 3])('noise %i gets no yes and no driver', async (seed) => {
  const { normal, pick } = dice(seed);
  const table = { a: times(200, normal), b: times(200, normal), y: times(200, () => pick(['no', 'yes'])) };
  const { answer, drivers } = await frontOf(table, { models: ['logistic', 'lda', 'knn'] });
  expect([answer.grade, drivers]).toEqual(['poor', []]);
});

test('training error is no answer', async () => {
  const { answer } = await frontOf(PLANS, { validation: { method: 'training' } });
  expect(answer.headline).toMatch(/^We cannot tell yet/);
});

test('a rare class that is never predicted is no yes', async () => {
  const { answer, doubts } = await frontOf(
    tallied(
      ['plan'],
      [
        [['a'], 200, 50],
        [['b'], 800, 8],
      ],
    ),
  );
  expect(answer.headline).toMatch(/^In part.*right no more often than always answering “no”/);
  expect(answer.text).toContain('It never answers “yes”.');
  expect(doubts).toContain('“yes” is rare.');
});

test('a cost rule is answered with its totals', async () => {
  // Acting on the monthly rows makes 40 false alarms and 30 misses. There are 190 yes and 310 no.
  const { answer } = await frontOf(PLANS, { threshold: { costs: { falsePositive: 1, falseNegative: 2 } } });
  expect(answer.headline).toMatch(/^Yes, up to a point\. .*cost 100, against 380 .* and 310 /);
});

test('later rows that are worse are the answer', async () => {
  const { normal } = dice(4);
  const x = times(600, normal);
  const day = times(600, (i) => new Date(Date.UTC(2020, 0, i + 1)).toISOString().slice(0, 10));
  const y = x.map((own, i) => ((i < 480 ? 2 * own : 0) + normal() > 0 ? 'yes' : 'no'));
  const { answer, doubts } = await frontOf({ day, x, y });
  expect([answer.grade, doubts[0]]).toEqual(['mixed', 'Later rows are harder.']);
});

test('a slight gain in accuracy is no yes', async () => {
  // Saying yes for plan a spares 80 of the 1,780 errors of always saying no.
  const table = tallied(
    ['plan'],
    [
      [['a'], 80, 80],
      [['b'], 3000, 1400],
      [['c'], 3000, 300],
    ],
  );
  expect((await frontOf(table)).answer.headline).toMatch(/^In part/);
});

test('a class that is commoner in the tested rows, and a column that is often missing, are caveats', async () => {
  const y = times(500, (i) => (i % (i < 400 ? 10 : 2) ? 'no' : 'yes'));
  const x = y.map((own, i) => (i % 4 === 1 ? '' : (i % 7) + 2 * (own === 'yes')));
  const { caveats } = await frontOf({ x, y }, { validation: { method: 'time' } });
  const texts = caveats.map(({ text }) => text).join(' ');
  expect(texts).toContain('“yes” is 50% of them, but 10% of the rows that the model learnt from.');
  expect(texts).toContain('It has no value in 125 of the table’s 500 rows');
});

test('a derived response is spelt out, and many classes have a hardest', async () => {
  const derived = await frontOf('iris.csv', { response: 'big', derive: { big: '`Sepal.Length` > 6' } });
  expect(derived.setting).toMatch(/^Here big stands for `Sepal.Length` > 6\./);
  // With CV = TRUE, MASS::lda finds 50, 48 and 49 of the three species.
  const { answer } = await frontOf('iris.csv', {
    response: 'Species',
    features: ['Sepal.Length', 'Sepal.Width', 'Petal.Length', 'Petal.Width'],
    models: ['lda'],
    validation: { method: 'loo' },
  });
  expect(answer.scores.map(({ detail }) => detail)).toEqual(['147 of 150 rows', '50 of 50 found', '48 of 50 found']);
});

test('a wide table prints in blocks that keep the names and lose no column', () => {
  const columns = times(40, (j) => ({ label: `c${j}`, align: j ? 'right' : 'left' }));
  const blocks = columnBlocks({ columns, rows: [times(40, () => ({ text: '-0.001234' }))] });
  expect(blocks.map(([first]) => first)).toEqual([0, 0, 0, 0, 0]);
  expect(blocks.flatMap((block) => block.slice(1))).toEqual(times(39, (j) => j + 1));
});
