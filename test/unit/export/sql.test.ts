// What needs no database. test/sql runs the queries.
import { expect, test } from 'vitest';
import { defaultTableName, tableNameParts } from '../../../src/core/export/sql/target';
import { silentContext } from '../../../src/core/task-context';
import { dice, engine, jobOf, mixedTable, times, TRAINING } from '../engine/analysed';

const queryOf = (table, dialect, settings = {}) =>
  engine.exportSql(
    { job: jobOf(table, { models: ['logistic'], validation: TRAINING, ...settings }), dialect },
    silentContext(),
  );

test.each([
  ['Telco-Churn.csv', 'telco_churn'],
  ['größe 2024.csv.gz', 'größe_2024'],
  ['--.csv', 'new_rows'],
])('the table of %s is %s', (file, name) => expect(defaultTableName(file)).toBe(name));

test.each([
  ['Sales.Churn', 'duckdb', ['Sales', 'Churn']],
  ['data/new.csv', 'duckdb', ['data/new.csv']],
  ['Sales."Churn"', 'postgres', ['sales', 'Churn']],
  ['`a``b`."c.""d"', 'spark', ['a`b', 'c."d']],
])('%s is read as %s would read it', (name, dialect, parts) => expect(tableNameParts(name, dialect)).toEqual(parts));

test.each(['', 'a.', '"a', 'a"b"', "read_csv('a.csv')", 'a; b'])('%j is no table', (name) =>
  expect(() => tableNameParts(name, 'duckdb')).toThrow("is no table's name"),
);

test('a linear model has a line for each column, under its name and its labels', async () => {
  // The odds of yes are 1 to 3 on the basic plan and 3 to 1 on the other, so its coefficient is log 9.
  const table = {
    'Price Plan': times(40, (i) => (i % 8 < 4 ? 'basic' : 'plus')),
    y: times(40, (i) => ([0, 4, 5, 6].includes(i % 8) ? 'yes' : 'no')),
  };
  const [, coefficient] = /price_plan_level = 'plus' THEN ([\d.]+)e0/.exec(await queryOf(table, 'duckdb'));
  expect(Number(coefficient)).toBeCloseTo(Math.log(9), 6);
});

test.each([['name'], ['factor(number)']])('a query that would list the rows by %s is refused', (feature) => {
  const table = { name: times(40, (i) => `Person ${i}`), number: times(40, (i) => i), y: times(40, (i) => i % 2) };
  return expect(queryOf(table, 'duckdb', { features: [feature] })).rejects.toThrow('so a query would list them');
});

const renamed = (first, second) => {
  const { a, b, y } = mixedTable(1);
  return { [first]: a, [second]: b, y };
};

test.each([
  ['duckdb', 'Age', 'age'],
  ['sqlite', 'Age', 'age'],
  ['spark', 'Öl', 'öl'],
  ['postgres', `${'é'.repeat(32)}1`, `${'é'.repeat(32)}2`],
])('two columns that %s takes for one are refused', (dialect, first, second) =>
  expect(queryOf(renamed(first, second), dialect)).rejects.toThrow('for one name. Rename one of them'),
);

test('PostgreSQL tells names apart by their case', async () => {
  expect(await queryOf(renamed('Age', 'age'), 'postgres')).toMatch(/\."Age" AS age_stored,[^]*\."age" AS age_stored_1/);
});

test('a name that Spark would fill in is refused', () =>
  expect(queryOf(renamed('${x}', 'b'), 'spark')).rejects.toThrow('for a variable'));

test('formulas of more steps than Spark resolves are refused', async () => {
  const derive = Object.fromEntries(times(18, (i) => [`c${i + 1}`, `sqrt(abs(${i ? `c${i}` : 'a'}) * 2) + b`]));
  await expect(queryOf(mixedTable(1), 'spark', { derive, features: ['c18'] })).rejects.toThrow(
    /needs \d+ steps, and the most for Spark is 60\. Use shorter formulas/,
  );
});

test('a forest that is too large is refused, with a number of trees that is not', async () => {
  const { normal, pick } = dice(1);
  const noise = { a: times(1500, normal), b: times(1500, normal), y: times(1500, () => pick(['no', 'yes'])) };
  const forestOf = (trees) => queryOf(noise, 'spark', { models: ['forest'], forest: { trees } });
  const { message } = await forestOf(500).catch((fault) => fault);
  const [, size, most, trees] =
    /needs ([\d,]+) operations, and the most for Spark is ([\d,]+)\. Set forest\.trees to (\d+)/
      .exec(message)
      .map((figure) => Number(figure.replaceAll(',', '')));
  expect(most).toBe(25_000);
  expect(size).toBeGreaterThan(most);
  expect(await forestOf(trees)).toContain('AS (`predicted`, `p_no`, `p_yes`)');
});
