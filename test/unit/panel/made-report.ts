import { countMetrics } from '../../../src/core/metrics/confusion';

const SCORES = { roc_auc: 0.8, pr_auc: 0.6, average_precision: 0.6, mn_log_loss: 0.5, brier_class: 0.2 };

/** A report around one confusion matrix, small enough to check by arithmetic. */
export function madeReport(confusion, classes = ['No', 'Yes'], changes = {}) {
  const positive = classes.length === 2 ? 1 : null;
  const classCounts = confusion.map((row) => row.reduce((a, b) => a + b));
  const rows = classCounts.reduce((a, b) => a + b);
  const counted = countMetrics(confusion, classes, positive);
  const model = {
    name: 'logistic',
    model: 'logistic',
    status: 'ok',
    threshold: positive && 0.5,
    confusion,
    ...counted,
    metrics: { ...counted.metrics, ...SCORES },
    trainingError: 0.1,
    curves: [],
  };
  const alwaysFirst = classCounts.map((count) => classes.map((_, k) => (k ? 0 : count)));
  const report = {
    data: {
      file: 'churn.csv',
      reading: {},
      rowsRead: rows,
      rowsUsed: rows,
      response: 'Churn',
      classes,
      classCounts,
      positive: positive && classes[positive],
      features: [{ name: 'age' }, { name: 'plan' }],
    },
    validation: { method: 'cv', label: '10-fold CV', folds: 10, rowsScored: rows, aucLabel: 'mean of 10 folds' },
    baseline: { class: classes[0], metrics: { ...countMetrics(alwaysFirst, classes, positive).metrics } },
    notes: [],
    models: [model],
    comparisons: [],
    ...changes,
  };
  return { report, model };
}
