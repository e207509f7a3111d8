import { expect, test } from 'vitest';
import { contentOf, csvOf, read, tableOf, unsaved, writtenCells } from './tables';

const people = csvOf(20, {
  name: (i) => `P${i}`,
  x: (i) => 10 * i + 0.5,
  z: (i) => i % 3,
  w: (i) => i % 5,
  y: (i) => i % 2,
});

test.each([
  ['a total', 'Total,1910,19,40,10\n', 21],
  ['summaries that look like rows', 'Min,0.5,0,0,0\nMax,190.5,2,4,1\n', 21],
  ['extremes that name their column', 'Min x,0.5,,,\nMax x,190.5,,,\n', 21],
  ['an average in percent', 'Average,95.5,#DIV/0!,2,50%\n', 21],
  ['a total that is out of date', 'Total,2500,25,48,13\n', 21],
  ['labels that go on', 'Total (20 people),1910,19,40,10\nStd. deviation,59.2,0.8,1.5,0.5\nMax.,190.5,2,4,1\n', 21],
  ['a word among the means', 'Mean,95.5,All,2,0.5\n', 21],
  ['a total among means', 'Total,1910,0.95,2,0.5\n', 21],
  ['extremes and a range', 'Min,0.5,0,0,0\nMax,190.5,2,4,1\nRange,190,2,4,1\n', 21],
  ["pandas' description", 'count,20,20,20,20\nmean,95.5,0.95,2,0.5\n25%,48,0,1,0\n50%,95.5,1,2,0.5\n', 21],
  ['a source', ',,,,\nSource: a survey,,,,\n', 22],
])('a CSV with %s under it gives the table alone', async (_, foot, last) => {
  const source = unsaved(people + foot);
  const [table, clean] = [await tableOf(source), await read(people)];
  expect(contentOf(table)).toEqual(contentOf(clean));
  expect(table.columns.flatMap(({ signs }) => signs)).toEqual([]);
  expect(await writtenCells(source, table)).toHaveLength(20);
  expect(table.notes).toMatchObject([{ code: 'skipped-lines', place: { line: last + 1 } }]);
});

const ratings = csvOf(200, { name: (i) => `P${i}`, rating: (i) => 1 + (i % 5), y: (i) => i % 2 });
const regions = csvOf(200, { name: (i) => `P${i}`, region: (i) => ['North', 'South'][i % 2], x: (i) => i });

test.each([
  ['Max, with the top rating,', `${ratings}Max Weber,5,1\n`, 201],
  ['Min, with the lowest,', `${ratings}Min,1,0\n`, 201],
  ['Max, with a region and the top value,', `${regions}Max,South,199,a\n`, 201],
  ['Max Weber, at the top in every column,', `${people}Max Weber,190.5,2,4,1\n`, 21],
  ['Min, with a region of her own,', `${regions}Min,West,0,\n`, 201],
  ['Max, as old as the elder of two,', 'name,age,pay\nAnn,30,4\nBob,45,6\nMax,45,\n', 3],
  ['Max Price, with the top price,', 'name,price,n\nAnn,30,4\nBob,45,6\nMax Price,45,\n', 3],
  ['a large firm whose name starts with Total', `${people}Total Wine,950,9,12,1\n`, 21],
  ['a name that starts with Max, and no other cell,', `${people}Max Weber,,,,\n`, 21],
  ['a sparse row after a cell of two lines', `${people}"Ann\nLee",1,1,1,1\nBo,,,,\n`, 22],
  ['a sparse row among empty lines', `${people}Bo,,,,\n`.replaceAll('\n', '\r\r\n'), 21],
  ['a grade among a few rows', 'quality,x,z\nGood,1,2\nPoor,2,3\nAverage,3,4\n', 3],
  ['a firm called Total', `${people}Total,150,1,3,1\n`, 21],
  ['Min, after Max,', `${people}Max,150,2,4,1\nMin,30,0,0,0\n`, 22],
  ['a sparse row after Max', `${people}Max,150,2,4,1\nZoe,30,,,\n`, 22],
  ['a grade among many rows', `${people}Average,150,1,2,1\n`, 21],
  ['a sparse case after an empty row', `${people}\nAnn,30,,,\nBo,40,,,\n`, 22],
  ['a label beside other words', `${people}Total,1,1,Recall,1\n`, 21],
])('%s is a row of the table', async (_, text, rows) => {
  expect(await read(text)).toMatchObject({ rows, notes: [] });
});

test('a mean under a total is skipped, though its label is also a grade', async () => {
  const graded = csvOf(20, { grade: (i) => ['Good', 'Average'][i % 2], x: (i) => i, z: (i) => i % 5, y: (i) => i % 2 });
  expect((await read(`${graded}Total,190,40,10\nAverage,9.5,2,0.5\n`)).rows).toBe(20);
  expect((await read(`${graded}Average,9.5,2,0.5\n`)).rows).toBe(21);
});

test.each([
  ['one sum', 'Total,,600,\n'],
  ['one sum and a mean', 'Total,30,600,\n'],
  ['a sum and then a mean', 'Total,,600,\nAverage,30,200,\n'],
  ['a lone mean that is out of date', 'Average,,170,\n'],
  ['both extremes', 'Min,20,100,\nMax,40,300,\n'],
  ['a sum that names its column', 'Total pay,,600,\n'],
  ['a mean that names its column', 'Average Age:,30,,\n'],
])('%s is no row of a short list', async (_, foot) => {
  expect((await read(`name,age,pay,town\nAnn,20,100,Bern\nBo,30,200,Genf\nCy,40,300,Bern\n${foot}`)).rows).toBe(3);
});

test("a total may name its column by a part of the column's name", async () => {
  expect((await read('bird,Body Mass (g),sex\nA,3750,m\nB,3800,f\nC,3250,f\nTotal mass,10800,\n')).rows).toBe(3);
});

test('a total is found under numbers with a unit', async () => {
  expect((await read('name,net,gross\nA,1.5 kg,2 kg\nB,2.5 kg,3 kg\nC,3 kg,4 kg\nTotal,7 kg,9 kg\n')).rows).toBe(3);
});
