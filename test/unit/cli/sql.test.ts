import { expect, test } from 'vitest';
import { folderOf, packaged } from './folder';

const FILES = { 'iris.csv': packaged('iris'), 'iris.classify.json': { response: 'Species' } };
const SQL = '--to sql --dialect duckdb';

test('a saved model gives the query that its table gives, by default on a table of that name', () => {
  const { classify, bytes } = folderOf(FILES);
  const { stdout } = classify(`export iris.csv --model lda ${SQL}`);
  expect(stdout).toContain('FROM "iris" AS');
  expect(stdout).toMatch(/AS "predicted",\n.*AS "p_setosa",\n.*AS "p_versicolor",\n.*AS "p_virginica"\n/);
  classify('fit iris.csv --model lda --save m.model.json');
  expect(classify(`export m.model.json ${SQL} --out m.sql`).stderr).toBe('Wrote m.sql\n');
  expect(bytes('m.sql').toString()).toBe(stdout);
});

test.each([
  ['iris.csv --to sql', 'Add --dialect with duckdb, postgres, sqlite or spark'],
  ['iris.csv --to r --table t', '--table goes with --to sql'],
  [`iris.csv ${SQL} --model knn`, 'KNN cannot be exported as SQL'],
  [`iris.csv ${SQL} --table a..b`, "is no table's name"],
  [`iris.csv ${SQL} --out iris.csv`, 'would overwrite the input'],
  [`m.model.json ${SQL} --model lda`, 'A saved model is already fitted'],
])('export %s is refused', (line, message) => {
  const { status, stdout, stderr } = folderOf(FILES).classify(`export ${line}`);
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr.replace(/\s+/g, ' ')).toContain(message);
});
