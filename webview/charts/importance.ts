import { count, counted, significant } from '../../src/core/report/format';
import type { Importance } from '../../src/core/report/importance';
import type { FittedReport, Report } from '../../src/core/report/report';
import { rowKind } from '../../src/core/report/verdict';
import { numberAxis, padded, PLOT_HEIGHT } from './axes';
import type { Chart } from './chart';
import { modelSeries } from './theme';
import { drawWhiskers } from './whiskers';

const MOST_COLUMNS = 20;

/** The height that this chart shares with LDA's projection or KNN's error curve beside it. */
export function importanceHeight({ data }: Report): number {
  return Math.max(PLOT_HEIGHT, 20 * Math.min(MOST_COLUMNS, data.features.length));
}

export function importanceChart(report: Report, model: FittedReport, importance: Importance): Chart {
  const { columns, rows, total, untried } = importance;
  const shown = columns.slice(0, MOST_COLUMNS);
  const sample = rows < total ? `a sample of ${count(rows)} of ` : '';
  const tried = untried ? `the ${columns.length} columns that say most alone` : `${columns.length} columns`;
  const cut = columns.length > shown.length ? ` The top ${shown.length} of ${tried}.` : '';
  const estimates = shown.map(({ feature, rise, low, high }) => ({
    label: feature,
    value: rise,
    interval: [low, high] as [number, number],
    k: 0,
    tip: `${feature}\n${significant(rise, 3)} (${significant(low, 3)} to ${significant(high, 3)})`,
  }));
  return {
    name: 'importance',
    title: 'Which columns matter',
    caption: `How much worse the model does when one column is shuffled, on ${sample}${counted(total, `${rowKind(report)} row`)}, with 95% intervals.${cut} Columns that say the same thing can share the credit, or inflate each other’s.`,
    spec: (look) =>
      drawWhiskers(look, {
        estimates,
        reference: 0,
        height: model.name === 'lda' || model.name === 'knn' ? importanceHeight(report) : undefined,
        series: modelSeries([model.name], look.theme),
        x: numberAxis('Rise in Brier score', ...padded([0, ...estimates.flatMap(({ interval }) => interval)])),
      }),
  };
}
