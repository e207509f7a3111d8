import { titleOf, type ModelId } from '../models/identity';
import { fixed, percent, thresholdText } from '../text/format';
import { counted, countText } from '../text/wording';
import { figureCell, figureColumns, interval, text, type Cell, type PlainTable } from '../text/plain-table';
import { className, METRIC_TITLES, tunedByFold } from './glossary';
import { costText } from './payoff';
import type { FittedReport, Report } from './report';
import { fittedModels, modelTitle, scoredRowsText } from './verdict';

const CANDIDATES = ['roc_auc', 'accuracy', 'sensitivity', 'specificity'] as const;
export type RankingMetric = (typeof CANDIDATES)[number];

/** The metrics that have intervals. Accuracy always has one, so the list is never empty once a model has fitted. */
export function rankingMetrics(report: Report): RankingMetric[] {
  return CANDIDATES.filter((metric) => fittedModels(report).some(({ intervals }) => intervals[metric]));
}

export function ranked(report: Report, metric: RankingMetric): FittedReport[] {
  return fittedModels(report).sort((a, b) => (b.metrics[metric] ?? -1) - (a.metrics[metric] ?? -1));
}

/** The model that stands for a report: the suggested one, or else the best. Undefined when none has fitted. */
export function leadingModel(report: Report): FittedReport | undefined {
  const name = report.choice?.model ?? report.choice?.leader;
  const models = ranked(report, 'roc_auc');
  return models.find((model) => model.name === name) ?? models.at(0);
}

const title = (metric: RankingMetric) => (metric === 'roc_auc' ? 'AUC' : METRIC_TITLES[metric]);

/** The fitted models from best to worst, and then the `waiting` ones, each with why it has no figures. */
export function rankingTable(report: Report, metric: RankingMetric, waiting: [ModelId, string][] = []): PlainTable {
  const { data, baseline, thresholdRule } = report;
  const models = ranked(report, metric);
  const extras: [label: string, cell: (model: FittedReport) => Cell][] = [
    metric === 'accuracy'
      ? ['AUC', ({ metrics }) => figureCell(metrics.roc_auc, fixed)]
      : ['Accuracy', ({ metrics }) => figureCell(metrics.accuracy, (share) => percent(share, 1))],
  ];
  const hasLaterRows = models.some(({ laterRows }) => laterRows);
  if (hasLaterRows) extras.push(['Last rows’ AUC', ({ laterRows }) => figureCell(laterRows?.roc_auc, fixed)]);
  if (thresholdRule) extras.push(['Threshold', ({ threshold }) => figureCell(threshold, thresholdText)]);
  const { top, cost } = (thresholdRule && models.at(0)) || {};
  // By rank, so that a model gains nothing by overspending the budget.
  if (top)
    extras.push(['Found', (model) => figureCell(model.top?.byRank.found, (rows) => countText(Math.round(rows)))]);
  if (cost) extras.push(['Cost', (model) => figureCell(model.cost?.model, costText)]);
  const notes = [
    `On the same ${scoredRowsText(report)}. Always saying ${className(data, baseline.class)} has an accuracy of ${percent(baseline.metrics.accuracy, 1)}.`,
    'Intervals can overlap where a paired test still tells two models apart.',
    hasLaterRows && 'Last rows’ AUC is from a fit on the earlier rows alone.',
    thresholdRule && `Each model has its own threshold${tunedByFold(report) ? ', and so has each of its folds' : ''}.`,
    top && `Found counts ${className(data, data.positive!)} in each model’s top ${counted(top.byRank.rows, 'row')}.`,
    cost && `Doing nothing costs ${costText(cost.nothing)}, and acting on everyone ${costText(cost.everyone)}.`,
  ];
  return {
    title: 'Ranking',
    columns: figureColumns('Model', [title(metric), '95% interval', ...extras.map(([label]) => label)]),
    rows: [
      ...models.map((model) => [
        text(modelTitle(model)),
        figureCell(model.metrics[metric], fixed),
        interval(model.intervals[metric], fixed),
        ...extras.map(([, cell]) => cell(model)),
      ]),
      ...waiting.map(([name, why]) => [text(titleOf(name)), text(''), text(why), ...extras.map(() => text(''))]),
    ],
    note: notes.filter(Boolean).join(' '),
  };
}
