import { expect, test } from 'vitest';
import { contentOf, problemOf, read } from './tables';

const rowsOf = (first = (i) => 100 + i) =>
  Array.from({ length: 30 }, (_, i) => `${first(i)},${20 + ((i * 7) % 13)},${(i % 9) / 2},${'ab'[i % 2]}\n`).join('');
const body = rowsOf();
const namesOf = ({ columns }) => columns.map(({ name }) => name).join();

test.each([
  ['kinds of answer', 'id,age,dose,y\nNumber,Open,Open,Response\n', 'id,age,dose,y'],
  ['units', 'id,age,dose,y\n,years,mg,\n', 'id,age,dose,y'],
  ['questions and import ids', 'id,Q1,Q2,y\nWho?,"How\nold?",Dose?,Well?\n{a},{b},{c},{d}\n', 'id,Q1,Q2,y'],
  ['merged cells', 'id,Measures,,y\n,age,dose,\n', 'id,age,dose,y'],
  ['repeats under groups', 'before,,after,\nmean,sd,mean,y\n', 'before mean,sd,after mean,y'],
  ['years under a group', 'id,Sales,,y\n,2022,2023,\n', 'id,Sales 2022,Sales 2023,y'],
  ['groups written out', 'id,size,size,y\n,mean,sd,\n', 'id,mean,sd,y'],
])('a header of several rows: %s', async (_, header, names) => {
  const table = await read(header + body);
  expect(contentOf(table)).toEqual(contentOf(await read(`${names}\n${body}`)));
  expect(table.notes).toMatchObject([
    { code: 'header-rows', fixes: [{ edits: [{ path: ['csv', 'headerLine'], value: 1 }] }] },
  ]);
  const oneRow = await read(`${header}1,2,3,a\n`, {}, { like: table });
  expect([namesOf(oneRow), oneRow.rows]).toEqual([names, 1]);
  expect((await read(`${names}\nnew,unknown,none,c\n${body}`, {}, { like: table })).rows).toBe(31);
});

test.each(['7,unknown,none,a', 'x,unknown,none,a', 'NA,NA,NA,c'])('%s is a row', async (row) => {
  expect((await read(`id,age,dose,y\n${row}\n${body}`)).rows).toBe(31);
});

test("a survey's tick boxes take their names from the second row", async () => {
  const rows = Array.from(
    { length: 30 },
    (_, i) => `${20 + i},${i % 3 ? 'Cats' : ''},${i % 5 ? '' : 'Dogs'},${'ab'[i % 2]}`,
  );
  const table = await read(['Age?,Pets?,,y', 'Open-Ended Response,Cats,Dogs,Response', ...rows].join('\n'));
  expect([namesOf(table), table.rows]).toEqual(['Age?,Cats,Dogs,y', 30]);
});

test('a header line in the config is the whole header', async () => {
  expect((await read(`id,age,dose,y\n,years,mg,\n${body}`, { headerLine: 1 })).rows).toBe(31);
});

test.each([
  ['id,age,dose', body],
  ['Name,age,y', rowsOf((i) => `n${i}`)],
  ['income,age,dose', rowsOf((i) => 20_000 + ((i * 7919) % 5003))],
  ['group,age,dose', rowsOf((i) => i % 3)],
  ['weight,age,dose', rowsOf((i) => i + 0.5)],
])('a header that lacks a name is named as the cause: %s', async (header, rows) => {
  const { message, place } = await problemOf(read(`${header}\n${rows}`));
  expect([message, place.line]).toEqual([expect.stringContaining('has 3 names, but the rows have 4 cells'), 1]);
});

test.each([
  ['age,dose,y', body],
  ['age,dose,y', rowsOf((i) => (i * 7) % 30)],
  ['id,dose,y', rowsOf((i) => `"${i}"`)],
])("R's row names need no name: %s", async (header, rows) => {
  expect(namesOf(await read(`${header}\n${rows}`))).toBe(`V1,${header}`);
});
