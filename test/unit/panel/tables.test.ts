import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { summaryTables } from '../../../src/core/report/summary-tables';
import { comparisonTable, confusionTable, metricsTable, perClassTable } from '../../../src/core/report/tables';
import { tableAsCsv, tableAsMarkdown } from '../../../webview/components/table-text';
import { rankingTable } from '../../../src/core/report/ranking';
import { rowsTable } from '../../../webview/tabs/rows-table';
import { analysed } from './analysed';
import { madeReport } from './made-report';

const rowOf = (table, name) => table.rows.find(([first]) => first.text.startsWith(name)).slice(1);
const texts = (cells) => cells.map(({ text }) => text);

describe('tables', () => {
  const { report, model } = madeReport([
    [270, 30],
    [40, 60],
  ]);

  it('sets each metric beside its interval and the baseline', () => {
    const table = metricsTable(report, model);
    expect(texts(rowOf(table, 'Sensitivity'))).toEqual(['0.600', '0.502–0.691', '0.000']);
    expect(texts(rowOf(table, 'Precision (PPV)'))).toEqual(['0.667', '', '–']);
    expect(rowOf(table, 'Negative')[0].value).toBe(270 / 310);
  });

  it('saves an interval as two unrounded figures', () => {
    const row = parse(tableAsCsv(metricsTable(report, model)), { columns: true }).find(({ Metric }) =>
      /^Sens/.test(Metric),
    );
    // prop.test(60, 100, correct = FALSE)
    expect(Number(row['95% interval, low'])).toBeCloseTo(0.5020026, 7);
    expect(Number(row['95% interval, high'])).toBeCloseTo(0.6905987, 7);
  });

  it('marks no winner of the precision-recall area when a model’s scores are coarse', () => {
    const knn = (truePositives, falsePositives) => ({
      ...model,
      name: 'knn',
      metrics: { ...model.metrics, pr_auc: 0.7 },
      curves: [{ positives: 100, truePositives, falsePositives }],
    });
    const best = (other) => rowOf(comparisonTable({ ...report, models: [model, other] }), 'Precision-recall')[1].best;
    const steps = Array.from({ length: 21 }, (_, i) => 5 * i);
    expect([best(knn([0, 60, 100], [0, 30, 300])), best(knn(steps, steps))]).toEqual([undefined, true]);
  });

  it('ranks the models, and says that under a rule each has its own threshold', () => {
    const better = { ...model, name: 'qda', threshold: 0.31, metrics: { ...model.metrics, roc_auc: 0.9 } };
    const ruled = { ...report, thresholdRule: { minSensitivity: 0.9 }, models: [model, better] };
    const { rows, note } = rankingTable(ruled, 'roc_auc', [['knn', 'Fitting…']]);
    expect(rows.map((row) => [row[0].text, row.at(-1).text])).toEqual([
      ['QDA', '0.31'],
      ['Logistic', '0.50'],
      ['KNN', ''],
    ]);
    expect(note).toContain('Each model has its own threshold, and so has each of its folds.');
    expect(rowsTable(ruled, { truth: 0, predicted: 1 }, { features: [], rows: [], total: 0 }).note).toContain(
      'its own fold’s threshold',
    );
  });

  it('says why a metric is undefined', () => {
    const never = madeReport([
      [9, 0],
      [3, 0],
    ]);
    expect(rowOf(metricsTable(never.report, never.model, true), 'F1').at(-1).text).toBe(
      'Undefined. Every row is predicted No.',
    );
  });

  it('marks the higher score and the lower loss, and no winner of a tie', () => {
    const eager = {
      ...madeReport([
        [200, 100],
        [10, 90],
      ]).model,
      name: 'lda',
    };
    const table = comparisonTable({ ...report, models: [model, { name: 'qda', status: 'failed' }, eager] });
    const winners = (name) => rowOf(table, name).map(({ best }) => Boolean(best));
    expect(table.columns.map(({ label }) => label)).toEqual(['Metric', 'Logistic', 'LDA', 'Baseline']);
    expect(winners('Sensitivity')).toEqual([false, true, false]);
    expect(winners('Error rate')).toEqual([true, false, false]);
    expect(winners('ROC AUC')).toEqual([false, false, false]);
  });

  it('takes each class against the rest', () => {
    const three = madeReport(
      [
        [10, 0, 0],
        [1, 6, 3],
        [0, 2, 8],
      ],
      ['a', 'b', 'c'],
    );
    expect(texts(rowOf(perClassTable(three.report, three.model), 'b')).slice(0, 5)).toEqual([
      '10',
      '0.600',
      '0.900',
      '0.750',
      '0.667',
    ]);
  });

  it('shows no p-values for a ridge fit, and no estimate for an unbounded term', () => {
    const term = {
      term: 'plan=gold',
      estimate: -17.2,
      stdError: null,
      z: null,
      p: null,
      oddsRatio: 3e-8,
      oddsInterval: null,
    };
    const coefficients = (fit) => {
      const shared = {
        kind: 'logistic',
        references: [{ feature: 'plan', level: 'basic' }],
        aic: null,
        residualDegrees: null,
      };
      return summaryTables(report, { fit: { kind: 'logistic', ...shared, ...fit } })[0];
    };
    const ridge = coefficients({ penalty: 2, coefficients: [term] });
    expect(ridge.columns.map(({ label }) => label)).toEqual(['Term', 'Estimate', 'Odds ratio']);
    expect(ridge.note).toContain('Reference level: plan = basic.');
    const separated = coefficients({ penalty: 0, coefficients: [{ ...term, unbounded: true }] });
    expect(texts(rowOf(separated, 'plan'))).toEqual(['-∞ (unbounded)', '–', '–', '–', '–', '–']);
  });
});

it('shows a small covariance matrix in the open', async () => {
  const { report } = await analysed('iris.csv', { response: 'Species', models: 'qda' });
  const open = summaryTables(report, report.models[0]).filter(({ detail }) => !detail);
  // cov(iris[1:50, 1:4])[1, ]
  expect(
    texts(
      rowOf(
        open.find(({ title }) => title === 'Covariance of setosa'),
        'Sepal.Length',
      ),
    ),
  ).toEqual(['0.1242', '0.09922', '0.01636', '0.01033']);
});

describe('a table as text', () => {
  const table = confusionTable(
    ['=1+1', 'a|b, "c"\n<i>_x_'],
    [
      [1200, 3],
      [4, 5],
    ],
  );

  it('keeps formulas as text in CSV, and numbers as numbers', () => {
    expect(parse(tableAsCsv(table)).slice(1)).toEqual([
      ["'=1+1", '1200', '3'],
      ['a|b, "c"\n<i>_x_', '4', '5'],
    ]);
  });

  it('keeps markup literal in Markdown', () => {
    expect(tableAsMarkdown(table).split('\n').slice(1, 4)).toEqual([
      '| --- | ---: | ---: |',
      '| =1+1 | 1,200 | 3 |',
      '| a\\|b, "c" \\<i\\>\\_x\\_ | 4 | 5 |',
    ]);
  });
});
