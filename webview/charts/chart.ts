import type { TopLevelSpec } from 'vega-lite';
import { range, sum } from '../../src/core/math/vector';
import { shortNames } from '../../src/core/text/short-names';
import { PLOT_HEIGHT, type Position } from './axes';
import { labelWidth, lettersIn, vegaConfig, type Series, type Theme } from './theme';

type Layered = Extract<TopLevelSpec, { layer: unknown }>;
export type Layer = Layered['layer'][number];
export type Spec = Layered & { datasets: Record<string, object[]> };

export interface Look {
  theme: Theme;
  width: number;
  /** Given where the chart must fill a box, axes and legend included. Otherwise it takes the height that it needs. */
  height?: number;
  /** True when the chart is saved or copied, and so has no page around it. */
  alone?: boolean;
}

/** About how tall the plotting area will be, where `around` pixels go to an axis and whatever else lies outside it. */
export function plotHeight({ width, height }: Look, around = 48): number {
  return height ? Math.max(60, height - around) : width < 230 ? 176 : PLOT_HEIGHT;
}

export interface Chart {
  /** Stable: it names the chart's container and its saved files. */
  name: string;
  title: string;
  /** Which rows it shows, and how to read it. */
  caption: string;
  spec(look: Look): Spec;
}

/** A legend of more entries than this would crowd out its chart. Tooltips still name each series. */
const LEGEND_LIMIT = 12;

interface Drawing {
  x: Position;
  y: Position;
  layers: Layer[];
  /** Rows have fixed fields: x, y, x2, y2, k (the series), path (one line among several), order, tip. */
  datasets: Spec['datasets'];
  /** Of the plotting area, unless the look sets the whole chart's. */
  height?: number;
  /** Shown as a legend. */
  key?: Series;
}

function channel(field: 'x' | 'y', { scale, axis }: Position) {
  return {
    field,
    type: 'quantitative',
    scale,
    axis: { ...axis, title: axis.title ? { expr: `${field}Title` } : null },
  };
}

export function draw(look: Look, drawing: Drawing): Spec {
  const { theme, width } = look;
  const { x, y, layers, datasets } = drawing;
  const series = drawing.key && drawing.key.names.length <= LEGEND_LIMIT ? drawing.key : undefined;
  const key = series && { ...series, names: shortNames(series.names, lettersIn(width / 2 - 36)) };
  // Users' text travels as the values of parameters. Even as a plain title, `constructor` breaks Vega's parser.
  const texts = {
    xTitle: x.axis.title,
    yTitle: y.axis.title,
    xLabels: x.labels,
    yLabels: y.labels,
    keyLabels: key?.names,
  };
  return {
    $schema: 'https://vega.github.io/schema/vega-lite/v6.json',
    width,
    height: look.height ?? drawing.height ?? plotHeight(look),
    autosize: { type: look.height ? 'fit' : 'fit-x', contains: 'padding' },
    padding: { top: 6, right: 4, bottom: 2, left: 2 },
    background: 'transparent',
    config: vegaConfig(theme),
    params: Object.entries(texts).flatMap(([name, value]) => (value ? { name, value } : [])),
    encoding: { x: channel('x', x), y: channel('y', y) },
    layer: key ? [...layers, keyLayer(key, width)] : layers,
    resolve: {
      scale: { size: 'independent' },
      legend: { color: 'independent', shape: 'independent', strokeDash: 'independent' },
    },
    datasets,
  } as Spec;
}

export function bySeries<T>(values: T[]) {
  return { field: 'k', type: 'nominal' as const, scale: { domain: range(values.length), range: values }, legend: null };
}

export const colorOf = (series: Series) => ({ color: bySeries(series.colors) });
export const symbolOf = (series: Series) => ({
  ...colorOf(series),
  ...(series.shapes && { shape: bySeries(series.shapes) }),
});
export const strokeOf = (series: Series) => ({
  ...colorOf(series),
  ...(series.dashes && { strokeDash: bySeries(series.dashes) }),
});

export const TIP = { tooltip: { field: 'tip' } };
export const SPAN = { x2: { field: 'x2' }, y2: { field: 'y2' } };
/** Joins a line's points in the order given, rather than from left to right. */
export const IN_ORDER = { order: { field: 'order', type: 'quantitative' as const }, detail: { field: 'path' } };

/** An empty layer that carries the legend, so that its symbols owe nothing to the opacity of the real marks. */
function keyLayer(series: Series, width: number): Layer {
  const room = width - 16;
  const symbol = series.dashes ? 36 : 26;
  const count = series.names.length;
  const needed = (columns: number) =>
    sum(range(columns).map((j) => symbol + labelWidth(series.names.filter((_, k) => k % columns === j))));
  const columns =
    range(count)
      .map((rows) => Math.ceil(count / (rows + 1)))
      .find((across) => needed(across) <= room) ?? 1;
  const legend = {
    title: null,
    labelExpr: 'keyLabels[datum.value]',
    labelLimit: room - symbol,
    columns,
    ...(series.dashes && { symbolSize: 300, symbolStrokeWidth: 2 }),
  };
  const channels = series.dashes ? strokeOf(series) : symbolOf(series);
  return {
    data: { values: [] },
    mark: series.dashes ? 'line' : { type: 'point', filled: true, opacity: 1 },
    encoding: Object.fromEntries(Object.entries(channels).map(([name, channel]) => [name, { ...channel, legend }])),
  };
}

/** Dashed reference lines, from the dataset `guides`. */
export const GUIDES: Layer = {
  data: { name: 'guides' },
  mark: { type: 'rule', strokeDash: [3, 4], opacity: 0.55, clip: true },
  encoding: SPAN,
};

/** A line for each series, from the dataset `rates`. */
export function rateLines(series: Series): Layer {
  return { data: { name: 'rates' }, mark: 'line', encoding: { ...strokeOf(series), ...TIP } };
}

/** Marks the threshold or the chosen value, from the dataset `marker`: with a dot, or with each series' symbol. */
export function markerLayer({ ink, paper }: Theme, series?: Series): Layer {
  const style = series ? { size: 80, strokeWidth: 1 } : { size: 90, strokeWidth: 2, color: ink };
  return {
    data: { name: 'marker' },
    mark: { type: 'point', filled: true, stroke: paper, opacity: 1, ...style },
    encoding: { ...TIP, ...(series && symbolOf(series)) },
  };
}
