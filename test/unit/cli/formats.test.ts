import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { fixture } from '../table/workbooks';
import { folderOf } from './folder';

const filesOf = (...names) => Object.fromEntries(names.map((name) => [name, fixture(name)]));

test('a workbook and a packed CSV are scored as the CSV is, and only into a CSV', () => {
  const { classify, list } = folderOf({
    ...filesOf('loans.csv', 'loans.xlsx'),
    'loans.csv.gz': gzipSync(fixture('loans.csv')),
  });
  const scored = (file) => classify(`predict ${file} ${file} -r repaid`).stdout.replaceAll('.0%', '%');
  const expected = scored('loans.csv');
  expect(expected.split('\n')).toHaveLength(122);
  expect([scored('loans.xlsx'), scored('loans.csv.gz')]).toEqual([expected, expected]);
  expect(classify('predict loans.csv loans.xlsx -r repaid -o out.xlsx').stderr).toContain('a name such as out.csv');
  expect(list()).toHaveLength(3);
});

test('the training rows, the test rows and the rows to score each have their sheet', () => {
  const validation = { method: 'file', test: 'seasons.xlsx' };
  const config = { sheet: 'Season 2007', response: 'species', model: 'lda', validation };
  const { classify } = folderOf({
    ...filesOf('seasons.xlsx', 'penguins.parquet'),
    'open.json': config,
    'whole.json': { ...config, validation: { ...validation, sheet: 'Season 2008' } },
  });
  expect(classify('fit seasons.xlsx -r species').stderr).toContain('Add --sheet with its name');
  expect(classify('fit seasons.xlsx -c open.json').stderr).toContain('validation.sheet');
  const { data } = JSON.parse(classify('fit seasons.xlsx -c whole.json --json --save a.model.json').stdout);
  expect(data).toMatchObject({ rowsUsed: 110 + 114, testRows: 114 });
  expect(classify('predict seasons.xlsx penguins.parquet --data-sheet a -s b').stderr).toContain('Leave out --sheet');
  expect(classify('predict a.model.json seasons.xlsx').stderr).toContain('Add --sheet with its name');
  expect(classify(['predict', 'a.model.json', 'seasons.xlsx', '-s', 'Season 2009']).stdout.split('\n')).toHaveLength(
    122,
  );
  expect(classify('predict a.model.json penguins.parquet').stdout.split('\n')).toHaveLength(346);
  expect(classify('fit penguins.parquet -r species -s A').stderr).toContain('has no sheets');
});
