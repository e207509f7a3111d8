import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { parseTop } from '../../../src/core/export/top-list';
import { highest } from '../../../src/core/metrics/top-rows';
import { folderOf, packaged } from './folder';

/** The classes have the means 2 and 4 and the same spread, so LDA's probability of yes rises with x, and is ½ at 3. */
const FILES = {
  'train.csv': `x,y\n${'1,no\n2,no\n3,no\n3,yes\n4,yes\n5,yes\n'.repeat(5)}`,
  'train.classify.json': { response: 'y', model: 'lda' },
  'new.csv': 'id,x,y\na,1,no\nb,4,no\nc,2.5,yes\nd,5,yes\ne,4,yes\nf,0,no\ng,4,no\nh,2,no\n',
};

function top(options, files = {}) {
  const { stdout, stderr, status } = folderOf({ ...FILES, ...files }).classify(`predict train.csv new.csv ${options}`);
  const rows = status === 0 ? parse(stdout, { columns: true }) : [];
  return { rows, ids: rows.map(({ id }) => id).join(''), said: stderr.replace(/\s+/g, ' '), status };
}

test('the top rows come best first, with a rank in place of the class, and ties in the order of the file', () => {
  const { rows, ids, said } = top('--top 3');
  expect(ids).toBe('dbe');
  expect(Object.keys(rows[0])).toEqual(['id', 'x', 'y', 'rank', 'p_no', 'p_yes', 'note']);
  expect(rows.map(({ rank }) => rank)).toEqual(['1', '2', '3']);
  // 3 of the 8 rows are yes, so chance gives 9/8.
  expect(said).toContain('The top 3 hold 2 of the 3 yes, where chance gives 1.1.');
  expect(said).toContain('The cut falls among 3 rows that tie, and keeps the first 2 in the file.');
});

test('rows whose probabilities all round to 1 are still in order, and a taken name gets a number', () => {
  const { rows, ids, said } = top('--top 2 --force', { 'new.csv': 'id,x,Rank\na,100,\nb,300,\nc,200,\n' });
  expect([ids, rows[0].p_yes, rows[1].p_yes, rows[1].rank_2]).toEqual(['bc', '1', '1', '2']);
  expect(said).toContain('The top 2 are the likeliest to be yes. Their probability is 100%.');
  expect(said).not.toContain('tie');
});

test('a count past the rows ranks them all', () => {
  expect(top('--top 1,000')).toMatchObject({ ids: 'dbegchaf', said: expect.stringContaining('the whole file') });
});

test('rows of unknown class count neither as hits nor towards chance', () => {
  const { said } = top('--top 3', { 'new.csv': 'x,y\n5,\n4,yes\n3,no\n2,no\n1,no\n' });
  expect(said).toContain('Of the top 3, the 2 of known class hold 1 of the 1 yes, where chance gives 0.5.');
});

test('a saved model takes a share, and gives the summary as JSON', () => {
  const config = { response: 'y', model: 'lda', threshold: { topShare: 0.15 } };
  const folder = folderOf({ ...FILES, 'train.classify.json': config });
  folder.classify('fit train.csv --save a.model.json');
  const summary = JSON.parse(folder.classify('predict a.model.json new.csv --top 50% --json --out top.csv').stdout);
  expect(summary).toMatchObject({ rows: 8, topShare: 0.15, top: { class: 'yes', rows: 4 } });
  expect(summary.top.hits).toEqual({ rows: 4, found: 2, chance: 1.5, positives: 3 });

  const high = folderOf({ 'a.model.json': folder.bytes('a.model.json'), 'high.csv': `x\n${'5\n'.repeat(20)}` });
  expect(high.classify('predict a.model.json high.csv').stderr).toMatch(/for 100%[^]*tuned\s+to\s+pick\s+15%/);
});

test('with three classes the one to rank by must be named', () => {
  const iris = packaged('iris');
  const files = { 'train.csv': iris, 'new.csv': iris, 'train.classify.json': { response: 'Species', model: 'lda' } };
  expect(top('--top 50', files)).toMatchObject({ status: 2, said: expect.stringContaining('--class') });
  expect(top('--top 50 --class Setosa', files).said).toContain(
    'The top 50 hold 50 of the 50 setosa, where chance gives 17.',
  );
});

test('each written row gets its own reasons, as text, for the class that it is ranked by', () => {
  // The training mean is 3, so a larger x speaks for yes.
  const renamed = (name) => FILES[name].replace('x,y', '=x,y');
  const files = { 'train.csv': renamed('train.csv'), 'new.csv': renamed('new.csv') };
  const reasons = (options) => top(options, files).rows.map((row) => [row.reason_1, row.reason_2]);
  expect(reasons('--reasons 2').slice(0, 2)).toEqual([
    ["'=x = 1 (-)", ''],
    ["'=x = 4 (+)", ''],
  ]);
  expect(reasons('--reasons 2 --top 2')).toEqual([
    ["'=x = 5 (+)", ''],
    ["'=x = 4 (+)", ''],
  ]);
  expect(reasons('--reasons 1 --top 1 --class no')).toEqual([["'=x = 0 (+)", undefined]]);
});

test.each([
  ['--reasons 1.5', 'whole number'],
  ['--reasons 3 --model knn', 'KNN gives no reasons'],
  ['--top 0', 'above 0'],
  ['--top 2 --class maybe', "not one of the model's classes"],
  ['--class yes', 'Add --top'],
  ['--json', '--out'],
])('%s is refused', (options, cause) => {
  expect(top(options)).toMatchObject({ status: 2, said: expect.stringContaining(cause) });
});

test('a count is read as people type it', () => {
  for (const typed of ['1000', '1,000', ' 1 000 ', '1’000']) expect(parseTop(typed)).toEqual({ rows: 1000 });
  for (const typed of ['2.5%', '2,5 %']) expect(parseTop(typed)).toEqual({ share: 0.025 });
  for (const typed of ['', '0', '-3', '1.5', '1,5', '1.000', '0,100', '0%', '101%', 'ten']) {
    expect(parseTop(typed), typed).toBeUndefined();
  }
});

test('the highest scores are the first of a stable sort, at every count', () => {
  const scores = Float64Array.of(0, Infinity, 2, -0, -Infinity, 2, Infinity, 0, -Infinity, 1);
  const sorted = [1, 6, 2, 5, 9, 0, 3, 7, 4, 8];
  for (let count = 1; count <= 10; count++) expect([...highest(scores, count).order]).toEqual(sorted.slice(0, count));
});
