import { classMetrics, tallyOf } from '../metrics/confusion';
import { titleOf } from '../models/identity';
import { definitionOf } from '../models/registry';
import { fixed, pValue } from '../text/format';
import { counted, countText } from '../text/wording';
import { figureCell, figureColumns, interval, text, type PlainTable } from '../text/plain-table';
import { TEST_LEVEL } from './choice';
import {
  className,
  explanations,
  lowerIsBetter,
  MACRO_NOTE,
  METRIC_TITLES,
  SHOWN_METRICS,
  TEST_TITLES,
} from './glossary';
import { ranked } from './ranking';
import type { FittedReport, Report } from './report';
import { rowKind, scoredRowsText } from './verdict';

function metricsNote(report: Report): string {
  const averages = report.data.positive === null ? MACRO_NOTE : '';
  const guess = className(report.data, report.baseline.class);
  return `On ${scoredRowsText(report)}; AUC: ${report.validation.aucLabel}. The baseline always says ${guess}; its tied scores flatter its precision-recall AUC, so judge by average precision.${averages}`;
}

/** With `explained`, a last column says what each metric means, or why it is undefined. */
export function metricsTable(report: Report, model: FittedReport, explained = false): PlainTable {
  const meanings = explanations(report);
  const rows = SHOWN_METRICS.map((name) => {
    const reason = model.undefinedMetrics[name];
    return [
      text(METRIC_TITLES[name]),
      figureCell(model.metrics[name], fixed),
      interval(model.intervals[name], fixed),
      figureCell(report.baseline.metrics[name], fixed),
      text(reason ? `Undefined. ${reason}` : meanings[name]),
    ];
  });
  if (report.validation.method !== 'training') {
    const meaning = definitionOf(model.model).memorises
      ? 'On the rows it was fitted to. This model is built to follow them closely, so a low figure says nothing.'
      : 'On the rows it was fitted to. Far below the error rate can mean overfitting.';
    const row = [
      text('Training error rate'),
      figureCell(model.trainingError, fixed),
      text(''),
      text(''),
      text(meaning),
    ];
    rows.splice(SHOWN_METRICS.indexOf('error_rate') + 1, 0, row);
  }
  const columns = figureColumns('Metric', [titleOf(model.name), '95% interval', 'Baseline']);
  const reasons = explained ? [] : [...new Set(Object.values(model.undefinedMetrics))];
  return {
    title: 'Metrics',
    columns: explained ? [...columns, { label: 'Meaning', align: 'left' }] : columns,
    rows: explained ? rows : rows.map((row) => row.slice(0, -1)),
    note: [metricsNote(report), ...reasons].join(' '),
  };
}

/** The share of the positive class that may enter a curve at one step before its trapezoid flatters the model. */
const COARSE_STEP = 0.1;

/** Whether many rows of both classes share a score, as under KNN with a small k. */
function hasCoarseScores({ curves }: FittedReport): boolean {
  return curves.some(({ truePositives: tp, falsePositives: fp, positives }) =>
    tp.some((found, i) => found - tp[i - 1] > Math.max(1, COARSE_STEP * positives) && fp[i] > fp[i - 1]),
  );
}

/** The models in order of AUC. Marks each row's winners, unless every model ties. */
export function comparisonTable(report: Report): PlainTable {
  const models = ranked(report, 'roc_auc');
  const rows = SHOWN_METRICS.map((name) => {
    const cells = models.map((model) => figureCell(model.metrics[name], fixed));
    const values = cells.flatMap(({ value }) => value ?? []);
    const best = lowerIsBetter(name) ? Math.min(...values) : Math.max(...values);
    // Figures that print alike share the win.
    const winners = cells.filter((cell) => cell.text === fixed(best));
    const isFair = name !== 'pr_auc' || !models.some(hasCoarseScores);
    if (isFair && winners.length < cells.length) for (const cell of winners) cell.best = true;
    return [text(METRIC_TITLES[name]), ...cells, figureCell(report.baseline.metrics[name], fixed)];
  });
  return {
    title: 'Models side by side',
    columns: figureColumns('Metric', [...models.map(({ name }) => titleOf(name)), 'Baseline']),
    rows,
    note: metricsNote(report),
  };
}

/** The tests behind the suggestion. Has no rows where there is no `choice`. */
export function leaderTestsTable({ choice, comparisons }: Report): PlainTable {
  const leader = choice ? titleOf(choice.leader) : '';
  const method = comparisons.at(0)?.method;
  return {
    title: `Paired tests against ${leader}`,
    columns: [
      ...figureColumns('Model', [`${method === 'mcnemar' ? 'Accuracy' : 'AUC'} behind`, 'p', 'Adjusted p']),
      { label: 'Verdict', align: 'left' },
    ],
    rows: (choice?.tests ?? []).map(({ model, difference, p, pAdjusted }) => [
      text(titleOf(model)),
      figureCell(difference, (value) => fixed(value, 4)),
      figureCell(p, pValue),
      figureCell(pAdjusted, pValue),
      text(pAdjusted < TEST_LEVEL ? `Clearly ${difference > 0 ? 'behind' : 'ahead'}` : 'Too close to call'),
    ]),
    note: method && `${leader} has the best AUC. ${TEST_TITLES[method]}, Holm-adjusted.`,
  };
}

/** Has no rows when fewer than two models fitted. */
export function pairedTestsTable({ comparisons }: Report): PlainTable {
  const methods = [...new Set(comparisons.map(({ method }) => TEST_TITLES[method]))];
  return {
    title: 'Every pair of models',
    columns: figureColumns('Models', ['Difference', 'p', 'Adjusted p']),
    rows: comparisons.map(({ a, b, difference, p, pAdjusted }) => [
      text(`${titleOf(a)} − ${titleOf(b)}`),
      figureCell(difference, (value) => fixed(value, 4)),
      figureCell(p, pValue),
      figureCell(pAdjusted, pValue),
    ]),
    note: `${methods.join('; ')}, with Holm’s adjustment over all ${counted(comparisons.length, 'pair')}.`,
  };
}

/** A row for each true class. */
export function confusionTable(classes: string[], confusion: number[][]): PlainTable {
  return {
    title: 'Confusion matrix',
    columns: figureColumns('Truth / predicted', classes),
    rows: confusion.map((row, k) => [text(classes[k]), ...row.map((rows) => figureCell(rows, countText))]),
  };
}

export function perClassTable(report: Report, model: FittedReport): PlainTable {
  return {
    title: 'Each class against the rest',
    columns: figureColumns('Class', ['Rows', 'Sensitivity', 'Specificity', 'Precision', 'F1', 'ROC AUC']),
    rows: report.data.classes.map((label, k) => {
      const tally = tallyOf(model.confusion, k);
      const { sensitivity, specificity, precision, f_meas } = classMetrics(tally);
      const auc = model.curves.find((curves) => curves.class === label)?.auc;
      return [
        text(label),
        figureCell(tally.tp + tally.fn, countText),
        ...[sensitivity, specificity, precision, f_meas, auc].map((value) => figureCell(value, fixed)),
      ];
    }),
    note: `On the ${rowKind(report)} rows.`,
  };
}
