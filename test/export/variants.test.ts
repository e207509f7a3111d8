import { expect, test } from 'vitest';
import { exportAndRun, LANGUAGES } from './run-script';
import { csv, patients } from './tables';

const models = [
  'knn',
  { name: 'k=1', model: 'knn', k: 1 },
  { name: '"),quit(1)#', model: 'knn', k: 9, scale: false },
  'logistic',
  { name: '2ridge', model: 'logistic', penalty: 30 },
];

test.each(Object.keys(LANGUAGES))(
  'in %s each variant has its own options, and its name stays text',
  async (language) => {
    const config = {
      response: 'outcome',
      exclude: ['site'],
      validation: { method: 'cv', folds: 3 },
      knn: { k: 5 },
      models,
    };
    const { report, stdout } = await exportAndRun(language, { files: { 'table.csv': csv(patients(150)) }, config });
    for (const { name } of models) if (name) expect(stdout.split(/\r?\n/)).toContain(name);
    const aucs = /^roc_auc(.*)/m.exec(stdout)[1].trim().split(/\s+/).map(Number);
    expect(aucs).toEqual(report.models.map(({ metrics }) => expect.closeTo(metrics.roc_auc, 3)));
  },
);
