// How deep each class's colour lies on the regions, and where it fades for lack of rows.
import { range, sum } from '../../src/core/math/vector';
import { logOddsOf, probabilityOf, type Regions } from '../../src/core/report/regions';
import type { Report } from '../../src/core/report/report';
import { percent } from '../../src/core/text/format';
import { margins, type Cut } from './boundary';
import type { Layer } from './chart';
import type { Series, Theme } from './theme';

/** A translucent sheet of class k's colour, on the nodes whose value is positive. Tints add up to a gradient. */
export interface Tint {
  k: number;
  values: number[];
  opacity: number;
}

/** In log odds past the threshold. From one half, they give 65%, 80%, 90% and 95%. */
const STEPS = [0.62, 1.39, 2.2, 2.94];
/** With more than two classes, the likeliest class's probability at each step. */
const SHARES = [0.5, 0.65, 0.8, 0.9];
/** The shading pales where fewer rows than these are near, and is gone below the last. */
const FADES = [
  { rows: 0.9, opacity: 0.3 },
  { rows: 0.45, opacity: 0.45 },
  { rows: 0.18, opacity: 1 },
];

export const flatOpacity = ({ dark, highContrast }: Theme) => (highContrast ? 0.26 : dark ? 0.17 : 0.13);
const tintOpacity = (step: number, { dark, highContrast }: Theme) =>
  step === 0 ? (highContrast ? 0.16 : dark ? 0.12 : 0.1) : dark ? 0.065 : 0.068;

/** To the nearest 5%, or to one digit near either end. */
function rounded(probability: number): number {
  if (probability > 0.5) return 1 - rounded(1 - probability);
  return probability < 0.1 ? Number(probability.toPrecision(1)) : Math.round(20 * probability) / 20;
}

/** Class k's probability at each step. Against a rare class the steps stretch, down to half of that class's share. */
function stepsOf({ classCounts }: Report['data'], cut: Cut, k: number): number[] {
  if (!cut) return SHARES;
  const threshold = Math.min(0.999, Math.max(0.001, cut.threshold));
  const start = logOddsOf(k === cut.positive ? threshold : 1 - threshold);
  const deepest = -logOddsOf(classCounts[1 - k] / sum(classCounts) / 2);
  const stretch = Math.max(1, (deepest - start) / STEPS.at(-1)!);
  return STEPS.map((step) => rounded(probabilityOf(start + stretch * step)));
}

/** One tint where each class is predicted. Shading by the rows nearby adds one at each step of its probability. */
export function tintsOf(data: Report['data'], regions: Regions, cut: Cut, theme: Theme): Tint[] {
  return margins(regions, cut).flatMap((margin, k) => {
    if (regions.method !== 'nearby') return { k, values: margin, opacity: flatOpacity(theme) };
    const deeper = stepsOf(data, cut, k).map((step) =>
      regions.logOdds[k].map((value, node) => Math.min(margin[node], value - logOddsOf(step))),
    );
    return [margin, ...deeper].map((values, step) => ({ k, values, opacity: tintOpacity(step, theme) }));
  });
}

/** A cell of a grid borrows nothing from its neighbours, so it needs this many rows for its full colour and a figure. */
export const CELL_ROWS = 5;

const rowsNeeded = ({ x, y }: Regions) => (x.type === 'categorical' && y?.type === 'categorical' ? CELL_ROWS : 1);

/** Tints of the background's colour, to lay over the shading and its boundary. */
export function fadesOf(regions: Regions): Tint[] {
  const { support } = regions;
  if (!support) return [];
  return FADES.map(({ rows, opacity }) => ({
    k: 0,
    values: support.map((near) => Math.log((rows * rowsNeeded(regions)) / Math.max(near, 1e-3))),
    opacity,
  }));
}

export const hasRows = ({ support }: Regions, node: number) => !support || support[node] >= FADES.at(-1)!.rows;

const SWATCH = { width: 17, height: 8, top: -30 };

/** A stepped bar above the plot's right corner, which gives the probability of each shade. Rows are placed in pixels. */
export function shadeKey(data: Report['data'], cut: NonNullable<Cut>, name: string, series: Series, theme: Theme) {
  const sides = [1 - cut.positive, cut.positive];
  const depths = range(STEPS.length + 1);
  const opacityAt = (depth: number) =>
    1 - range(depth + 1).reduce((left, step) => left * (1 - tintOpacity(step, theme)), 1);
  const edge = (i: number) => (i - 2 * depths.length) * SWATCH.width;
  const shades = sides.flatMap((k, side) =>
    depths.map((depth) => ({
      at: edge(side ? depths.length + depth : STEPS.length - depth),
      color: series.colors[k],
      opacity: opacityAt(depth),
    })),
  );
  const [below, above] = sides.map((k) => stepsOf(data, cut, k));
  const edges = [...below.map((step) => 1 - step).reverse(), cut.threshold, ...above];
  const shadeLabels = [
    { at: edge(0) - 6, text: `P(${name})`, align: 'right', top: SWATCH.top - 1 },
    ...edges.flatMap((share, i) =>
      i % 2 ? [] : { at: edge(i + 1), text: percent(share), align: 'center', top: SWATCH.top + SWATCH.height + 2 },
    ),
  ];
  const pixels = (expr: string) => ({ value: { expr } });
  const layers: Layer[] = [
    {
      data: { name: 'shades' },
      mark: 'rect',
      encoding: {
        x: pixels('width + datum.at'),
        x2: pixels(`width + datum.at + ${SWATCH.width}`),
        y: { value: SWATCH.top },
        y2: { value: SWATCH.top + SWATCH.height },
        fill: { field: 'color', scale: null },
        fillOpacity: { field: 'opacity', type: 'quantitative', scale: null },
      },
    },
    {
      data: { name: 'shadeLabels' },
      mark: { type: 'text', baseline: 'top', align: { expr: 'datum.align' }, fontSize: 10, opacity: 0.8 },
      encoding: { x: pixels('width + datum.at'), y: pixels('datum.top'), text: { field: 'text' } },
    },
  ];
  return { datasets: { shades, shadeLabels }, layers };
}
