import { expect, test } from 'vitest';
import { contentOf, csvOf, noise, read, tableOf, unsaved, writtenCells } from './tables';

const people = csvOf(20, { name: (i) => `P${i}`, x: noise, z: (i) => i % 3, w: (i) => i % 5, y: (i) => i % 2 });

test.each([
  ['a total', 'Total,7040,19,40,10\n', 21],
  ['summaries that look like rows', 'Min,0.5,0,0,0\nMax,703.5,2,4,1\n', 21],
  ['an average in percent', 'Average,352,#DIV/0!,2,50%\n', 21],
  ['a source', ',,,,\nSource: a survey,,,,\n', 22],
])('a CSV with %s under it gives the table alone', async (_, foot, last) => {
  const source = unsaved(people + foot);
  const [table, clean] = [await tableOf(source), await read(people)];
  expect(contentOf(table)).toEqual(contentOf(clean));
  expect(table.columns.flatMap(({ signs }) => signs)).toEqual([]);
  expect(await writtenCells(source, table)).toHaveLength(20);
  expect(table.notes).toMatchObject([{ code: 'skipped-lines', place: { line: last + 1 } }]);
});

test.each([
  ['a sparse row after a cell of two lines', `${people}"Ann\nLee",1,1,1,1\nBo,,,,\n`, 22],
  ['a sparse row among empty lines', `${people}Bo,,,,\n`.replaceAll('\n', '\r\r\n'), 21],
  ['a grade among a few rows', 'quality,x,z\nGood,1,2\nPoor,2,3\nAverage,3,4\n', 3],
  ['a label beside other words', `${people}Total,1,1,Recall,1\n`, 21],
])('%s is a row of the table', async (_, text, rows) => {
  expect(await read(text)).toMatchObject({ rows, notes: [] });
});
