import type { Importance } from '../../src/core/report/importance';
import type { FittedReport, Report } from '../../src/core/report/report';
import { fixed } from '../../src/core/text/format';
import { countText, listed } from '../../src/core/text/wording';
import { numberAxis, padded } from './axes';
import { TIP, type Chart, type Layer } from './chart';
import { modelSeries } from './theme';
import { drawWhiskers } from './whiskers';

const MOST_ROWS = 20;
/** The axis reaches at least this fall, so that falls too small to matter look small. */
const LEAST_REACH = 0.01;
/** Pixels kept from the names: room for the figures on the right, and as much again for the whiskers. */
const RESERVED = 90;
const NARROW = 480;

/** A column of figures to the right of the plot, from the dataset `alone`. */
const ALONE: Layer = {
  data: { name: 'alone' },
  mark: { type: 'text', align: 'right', dx: 42, opacity: 0.8 },
  encoding: { x: { value: 'width' }, text: { field: 'text' }, ...TIP },
};

function labelOf([first, ...others]: string[]): string {
  return others.length === 0 ? first : `${first} + ${others.length > 1 ? `${others.length} more` : others[0]}`;
}

function tipOf({ features, fall, interval, alone }: Importance['columns'][number]): string {
  const range = interval ? ` (${fixed(interval[0], 4)} to ${fixed(interval[1], 4)})` : '';
  return `${listed(features, 12)}\nFall in AUC: ${fixed(fall, 4)}${range}\nAUC of ${features[0]} alone: ${fixed(alone)}`;
}

function captionOf({ validation }: Report, { method, columns, sampled, untried }: Importance): string {
  if (columns.length === 0) return 'There is no AUC to measure it by, since no fold holds two classes.';
  const auc = `${validation.method === 'training' ? 'training' : 'held-out'} AUC`;
  const intervals = columns.some(({ interval }) => interval) ? ', with 95% intervals' : '';
  const sample = sampled ? `, scored on ${countText(sampled)} rows` : '';
  const how =
    method === 'refit'
      ? `The ${auc} lost by refitting without a column${sample}${intervals}. One that others can replace costs little.`
      : `The ${auc} lost by shuffling a column${sample}${intervals}. Refits would be slow, so correlated columns are shuffled together, which can still overrate one.`;
  const cut = columns.length > MOST_ROWS ? ` The top ${MOST_ROWS} of ${columns.length}.` : '';
  return `${how} “Alone” is its AUC by itself.${cut}${untried ? ` The ${countText(untried)} weakest alone were not tried.` : ''}`;
}

export function importanceChart(report: Report, model: FittedReport, importance: Importance): Chart {
  const shown = importance.columns.slice(0, MOST_ROWS);
  const estimates = shown.map((column) => ({
    label: labelOf(column.features),
    value: column.fall,
    interval: column.interval,
    k: 0,
    tip: tipOf(column),
  }));
  const reach = padded([0, LEAST_REACH, ...shown.flatMap(({ fall, interval }) => interval ?? fall)]);
  const alone = shown.map((column, y) => ({ y, text: fixed(column.alone, 2), tip: estimates[y].tip }));
  return {
    name: 'importance',
    title: 'Which columns matter',
    caption: captionOf(report, importance),
    spec(look) {
      const { scale, axis } = numberAxis('Fall in AUC', ...reach);
      const x = { scale, axis: { ...axis, tickCount: look.width < NARROW ? 2 : 5 } };
      const series = modelSeries([model], look.theme);
      const plot = drawWhiskers({ ...look, width: look.width - RESERVED }, { estimates, reference: 0, series, x });
      const heading: Layer = {
        data: { values: [{}] },
        mark: { type: 'text', align: 'right', baseline: 'bottom', dx: 42, opacity: 0.8 },
        encoding: { x: { value: 'width' }, y: { value: -1 }, text: { value: 'Alone' } },
      };
      return {
        ...plot,
        width: look.width,
        layer: [...plot.layer, ALONE, heading],
        datasets: { ...plot.datasets, alone },
      };
    },
  };
}
