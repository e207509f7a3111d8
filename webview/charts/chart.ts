import type { TopLevelSpec } from 'vega-lite';
import { range, sum } from '../../src/core/math/vector';
import { labelWidth, vegaConfig, type Series, type Theme } from './theme';

type Layered = Extract<TopLevelSpec, { layer: unknown }>;
export type Layer = Layered['layer'][number];
type Encoding = NonNullable<Layered['encoding']>;
export type Position = NonNullable<Encoding['x']>;
export type Spec = Layered & { datasets: Record<string, object[]> };

export interface Look {
  theme: Theme;
  width: number;
}

export interface Chart {
  /** Stable: it names the chart's container and its saved files. */
  name: string;
  title: string;
  /** Which rows it shows, and how to read it. */
  caption: string;
  spec(look: Look): Spec;
}

export const PLOT_HEIGHT = 240;
/** A legend of more entries than this would crowd out its chart. Tooltips still name each series. */
export const LEGEND_LIMIT = 12;

interface Drawing {
  x: Position;
  y: Position;
  layers: Layer[];
  /** Rows have fixed fields: x, y, x2, y2, k (the series), path (one line among several), order, tip. */
  datasets: Spec['datasets'];
  height?: number;
  /** Shown as a legend. */
  key?: Series;
  /** Users' text for the axes. It travels as the values of parameters, which expressions look up by index. */
  labels?: Partial<Record<'xLabels' | 'yLabels', (string | string[])[]>>;
}

export function draw({ theme, width }: Look, drawing: Drawing): Spec {
  const { x, y, layers, datasets, height = PLOT_HEIGHT, labels } = drawing;
  const key = drawing.key && drawing.key.names.length <= LEGEND_LIMIT ? drawing.key : undefined;
  const texts = { ...labels, ...(key && { keyLabels: key.names }) };
  return {
    $schema: 'https://vega.github.io/schema/vega-lite/v6.json',
    width,
    height,
    autosize: { type: 'fit-x', contains: 'padding' },
    padding: { top: 6, right: 4, bottom: 2, left: 2 },
    background: 'transparent',
    config: vegaConfig(theme),
    params: Object.entries(texts).map(([name, value]) => ({ name, value })),
    encoding: { x: { field: 'x', type: 'quantitative', ...x }, y: { field: 'y', type: 'quantitative', ...y } },
    layer: key ? [...layers, keyLayer(key, width)] : layers,
    resolve: { legend: { color: 'independent', shape: 'independent', strokeDash: 'independent' } },
    datasets,
  } as Spec;
}

function bySeries<T>(values: T[]) {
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
  const room = width - 50;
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

export function shareAxis(title: string, format = '.0%'): Position {
  return { scale: { domain: [0, 1] }, axis: { title, format, values: [0, 0.25, 0.5, 0.75, 1] } };
}

export function numberAxis(title: string | null, min: number, max: number, room = PLOT_HEIGHT) {
  const large = Math.max(Math.abs(min), Math.abs(max)) >= 1e4 && max - min >= 1e3;
  return {
    scale: { domain: [min, max], nice: false, zero: false },
    axis: { title, titleLimit: room, tickCount: 5, ...(large && { format: '~s' }) },
  };
}

/** Puts label i at the value i: left to right, or top to bottom. `room` is the axis's length in pixels. */
export function labelAxis(side: 'x' | 'y', title: string | null, labels: string[], room: number, limit = 90) {
  const step = room / labels.length;
  const slanted = side === 'x' && labelWidth(labels) > step * 1.15 && step < 64;
  const every = Math.ceil((slanted ? 15 : 11) / step);
  return {
    scale: { domain: [-0.5, labels.length - 0.5], nice: false, zero: false, reverse: side === 'y' },
    axis: {
      title,
      titleLimit: room,
      values: range(labels.length).filter((i) => i % every === 0),
      labelExpr: `${side}Labels[datum.value]`,
      labelLimit: Math.round(side === 'y' || slanted ? limit : Math.max(step - 4, 24)),
      labelAngle: slanted ? -45 : 0,
      labelOverlap: false,
      labelFlush: false,
      labelPadding: 6,
      grid: false,
      ticks: false,
      domain: false,
    },
  };
}

/** Dashed reference lines, from the dataset `guides`. */
export const GUIDES: Layer = {
  data: { name: 'guides' },
  mark: { type: 'rule', strokeDash: [3, 4], opacity: 0.55, clip: true },
  encoding: SPAN,
};

/** The dot that marks the threshold, or the chosen value, from the dataset `marker`. */
export function markerLayer({ ink, paper }: Theme): Layer {
  return {
    data: { name: 'marker' },
    mark: { type: 'point', filled: true, size: 90, fill: ink, stroke: paper, strokeWidth: 2, opacity: 1 },
    encoding: TIP,
  };
}

/** The least and greatest of the values, each moved out by a share of the distance between them. */
export function padded(values: number[], share = 0.05): [number, number] {
  const low = values.reduce((a, b) => Math.min(a, b), Infinity);
  const high = values.reduce((a, b) => Math.max(a, b), -Infinity);
  if (!values.length) return [0, 1];
  const margin = (high - low || Math.abs(high) || 1) * share;
  return [low - margin, high + margin];
}
