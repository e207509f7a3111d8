import type { Config } from 'vega-lite';
import { titleOf, type ModelIdentity } from '../../src/core/models/identity';
import { MODEL_NAMES } from '../../src/core/models/registry';
import type { Report } from '../../src/core/report/report';

/** The editor's colours, resolved, so that a spec stands on its own when it is saved. */
export interface Theme {
  ink: string;
  paper: string;
  font: string;
  dark: boolean;
  highContrast: boolean;
}

/** What tells a chart's classes, models or curves apart. Data refer to a series by its index, in the field `k`. */
export interface Series {
  names: string[];
  colors: string[];
  shapes?: string[];
  dashes?: number[][];
}

// After Okabe and Ito's colour-blind-safe set, darker on a light ground, and four more for tables of many classes.
// Twelve colours and seven shapes give 84 pairs.
const CLASS_COLORS = {
  light: [
    '#0072b2',
    '#dd6b00',
    '#009e73',
    '#c2639a',
    '#a88a00',
    '#3fa5dc',
    '#8a4b2a',
    '#6b6b6b',
    '#7a3fc4',
    '#c4182c',
    '#6f9a12',
    '#123f5c',
  ],
  dark: [
    '#56b4e9',
    '#f5a03c',
    '#2fc79b',
    '#e394c1',
    '#e8dc4a',
    '#7f8ff4',
    '#d9694a',
    '#b0b0b0',
    '#c77dff',
    '#ff5c7c',
    '#9ad94f',
    '#b5f0ea',
  ],
};
const SHAPES = ['circle', 'triangle-up', 'square', 'diamond', 'cross', 'triangle-down', 'triangle-right'];

// After Paul Tol's muted set, and unlike the first classes' colours. A model's place in the registry picks its own.
const MODEL_COLORS = {
  light: ['#5a48c0', '#1f9486', '#c8405f', '#8c8420', '#2f86c5', '#a8409f', '#22702f', '#94582c'],
  dark: ['#a99cff', '#4fd0bf', '#f2849b', '#d6cb62', '#88ccee', '#e58fe0', '#7cc46e', '#dba06e'],
};
export const SOLID = [1, 0];
export const DASHED = [5, 3];
const MODEL_DASHES = [SOLID, [6, 3], [2, 2], [7, 2, 2, 2], [12, 3], [10, 2, 4, 2], [8, 2, 2, 2, 2, 2], [4, 2]];

const colorIndexOf = ({ model, colorIndex }: ModelIdentity) => colorIndex ?? MODEL_NAMES.indexOf(model);

export function modelColor(model: ModelIdentity, { dark }: Theme): string {
  const colors = MODEL_COLORS[dark ? 'dark' : 'light'];
  return colors[colorIndexOf(model) % colors.length];
}

/** Past the last colour the dashes shift, so that no two models share both. */
function modelDash(model: ModelIdentity): number[] {
  const index = colorIndexOf(model);
  return MODEL_DASHES[(index + Math.floor(index / MODEL_DASHES.length)) % MODEL_DASHES.length];
}

/** The positive class looks the same on every table, whether it sorts first or last. */
export function classSeries(
  { classes, positive }: Pick<Report['data'], 'classes' | 'positive'>,
  { dark }: Theme,
): Series {
  const colors = CLASS_COLORS[dark ? 'dark' : 'light'];
  const indices = classes.map((label, k) => (positive === null ? k : Number(label === positive)));
  return {
    names: classes,
    colors: indices.map((i) => colors[i % colors.length]),
    shapes: indices.map((i) => SHAPES[i % SHAPES.length]),
  };
}

export function modelSeries(models: ModelIdentity[], theme: Theme): Series {
  return {
    names: models.map(({ name }) => titleOf(name)),
    colors: models.map((model) => modelColor(model, theme)),
    dashes: models.map(modelDash),
  };
}

export const LABEL_SIZE = 11;
const LETTER_WIDTH = LABEL_SIZE * 0.56;

/** About how many letters of a label fit in this many pixels. */
export const lettersIn = (width: number) => Math.max(3, Math.floor(width / LETTER_WIDTH));

/** An estimate, in pixels, for the longest of these labels. */
export function labelWidth(labels: string[]): number {
  return Math.max(0, ...labels.map((label) => label.length)) * LETTER_WIDTH;
}

export function vegaConfig({ ink, font, highContrast }: Theme): Config {
  const quiet = highContrast ? 1 : 0.8;
  const line = highContrast ? 0.8 : 0.3;
  const text = { labelColor: ink, labelOpacity: quiet, labelFontSize: LABEL_SIZE };
  return {
    font,
    // The figure around a chart describes it; a label on each of thousands of marks would only slow it down.
    aria: false,
    // The default tests each point of each line at every redraw.
    mark: { invalid: 'filter' },
    view: { stroke: null },
    title: { color: ink, subtitleColor: ink, anchor: 'start', fontSize: 14, fontWeight: 600, offset: 12 },
    text: { color: ink, fontSize: LABEL_SIZE },
    rule: { color: ink },
    line: { strokeWidth: 2, strokeJoin: 'round' },
    legend: {
      ...text,
      // Set to the right, a wide legend can spread under the y axis too. Vega-Lite passes this on, but does not type it.
      ...({ layout: { anchor: 'end' } } as object),
      orient: 'bottom',
      direction: 'horizontal',
      offset: 8,
      columnPadding: 12,
      symbolSize: 70,
    },
    // Keeps the top label inside the plot's height, so that charts side by side line up.
    axisY: { labelFlush: true },
    axis: {
      ...text,
      titleColor: ink,
      titleOpacity: quiet,
      titleFontSize: LABEL_SIZE,
      titleFontWeight: 'normal',
      titlePadding: 8,
      labelPadding: 4,
      labelSeparation: 2,
      domainColor: ink,
      domainOpacity: line,
      tickColor: ink,
      tickOpacity: line,
      tickSize: 4,
      gridColor: ink,
      gridOpacity: line / 3.5,
    },
  };
}
