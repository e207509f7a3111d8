import { gzipSync } from 'node:zlib';
import { describe, test } from 'vitest';
import { csvOf, noise } from '../unit/table/tables';
import { fixture } from '../unit/table/workbooks';
import { exportAndRun, LANGUAGES } from './run-script';

const models = ['lda'];
const loans = { response: 'repaid', models, validation: { folds: 3 } };
const byDate = { ...loans, features: ['rate', 'weekday(opened)'], validation: { method: 'time', column: 'opened' } };
const penguins = { response: 'sex', models, missing: 'drop' };
const from = (data, config, content = fixture(data.replace('table', 'loans'))) => ({
  data,
  files: { [data]: content },
  config,
});

const withFoot = csvOf(40, { name: (i) => `P${i}`, x: noise, z: (i) => (i === 7 ? 'NA' : i % 7), y: (i) => i % 2 })
  .replace('P9,', ',,,\n\nP9,')
  .concat('Min,0.5,0,0\nMax,1008.5,6,1\n,,,\nSource: a survey,,,\n');

const CASES = {
  'a CSV above its summaries': from('table.csv', { ...loans, response: 'y' }, withFoot),
  'a workbook with a title and cells of every kind': from('table.xlsx', loans),
  "a workbook's dates": from('table.xlsx', byDate),
  'an untidy workbook': from('table.xlsx', penguins, fixture('untidy.xlsx')),
  'merged cells above a summary': from('table.xlsx', { ...loans, response: 'y' }, fixture('merged.xlsx')),
  'a Parquet file with a nested column': from('table.parquet', loans),
  'a Parquet file of many pages': from('table.parquet', { ...loans, response: 'y' }, fixture('flags.parquet')),
  "a Parquet file's dates": from('table.parquet', byDate),
  'a packed CSV': from('table.csv.gz', loans, gzipSync(`\uFEFF${fixture('loans.csv')}`)),
  'a sheet, tested on a Parquet file': {
    data: 'table.xlsx',
    files: { 'table.xlsx': fixture('seasons.xlsx'), 'new.parquet': fixture('penguins.parquet') },
    config: { ...penguins, sheet: 'Season 2008', validation: { method: 'file', test: 'new.parquet' } },
  },
};

describe.each(Object.keys(LANGUAGES))('the %s script reads', (language) => {
  test.concurrent.for(Object.entries(CASES))('%s', async ([, spec], { expect }) => {
    const { report, models, script, stderr } = await exportAndRun(language, spec);
    const [{ confusion, metrics }] = report.models;
    expect(script).toContain(`locate("${spec.data}")`);
    expect(stderr).toBe('');
    expect(models[0].confusion).toEqual(confusion);
    for (const name of ['roc_auc', 'mn_log_loss'])
      expect(Math.abs(models[0].metrics[name] - metrics[name]), name).toBeLessThan(1e-4);
  });
});
