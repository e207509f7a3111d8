import { range } from '../../src/core/math/vector';
import { brief, count, counted, percent } from '../../src/core/report/format';
import { className } from '../../src/core/report/glossary';
import type { Axis, Regions } from '../../src/core/report/questions';
import type { FittedReport, Report } from '../../src/core/report/report';
import { rowKind } from '../../src/core/report/verdict';
import { contourPaths, densityPaths, margins, nearestNode, nodeCount, runsAlong, valueAt, type Cut } from './boundary';
import { labelAxis, numberAxis, PLOT_HEIGHT, shareAxis } from './axes';
import { colorOf, draw, GUIDES, IN_ORDER, SPAN, symbolOf, TIP } from './chart';
import type { Chart, Layer, Look, Spec } from './chart';
import { barLayer, histogramBars, pointData, pointLayers, pointsNote, predictedAt } from './rows';
import { classSeries, type Series, type Theme } from './theme';

const MOST_DENSITIES = 6;
const probabilityOf = (logOdds: number) => 1 / (1 + Math.exp(-logOdds));
const shade = ({ dark, highContrast }: Theme) => (highContrast ? 0.26 : dark ? 0.17 : 0.13);

function position(side: 'x' | 'y', axis: Axis, room: number) {
  if (axis.type === 'categorical') return labelAxis(side, axis.feature, axis.levels, room);
  const position = numberAxis(axis.feature, axis.min, axis.max, room);
  return { ...position, axis: { ...position.axis, grid: false } };
}

function heldNote({ held, following, y, points }: Regions): string {
  if (!held.length && !following) return '';
  const values = held.map(({ feature, value }) => `${feature} = ${typeof value === 'number' ? brief(value) : value}`);
  const numbers = held.filter(({ value }) => typeof value === 'number').length;
  const typical = [numbers > 0 && 'medians', numbers < held.length && 'commonest levels'].filter(Boolean).join(' or ');
  const parts = [
    ...(following ? [`${counted(following, 'other number')} following the ${y ? 'axes' : 'axis'}`] : []),
    ...(held.length > 2 ? [`the other ${count(held.length)} features at their ${typical}`] : values),
  ];
  return `, with ${parts.join(' and ')}${y && points.rows.length ? ' (points keep their own)' : ''}`;
}

/** Below this share of agreement, the shading would be taken for a model far worse than the real one. */
const FAITHFUL = 0.75;

/** Warns when the held features decide so much that the slice says little about the points on it. */
function sliceWarning(report: Report, regions: Regions, y: Axis, cut: Cut): string {
  const { x, held, following, points } = regions;
  if (held.length + following === 0) return '';
  const byClass = margins(regions, cut);
  const agreeing = points.rows.filter((row) => {
    const node = nearestNode(y, row.y) * nodeCount(x) + nearestNode(x, row.x);
    return byClass[predictedAt(report, cut && cut.threshold, row)][node] > 0;
  });
  // A report without rows has only the engine's figure.
  const share = points.rows.length ? agreeing.length / points.rows.length : (regions.agreement ?? 1);
  return share < FAITHFUL
    ? `It matches the model on only ${percent(share)} of the ${points.rows.length ? 'points' : 'rows'}.`
    : '';
}

/** `densities` draws each class's normal distribution, where the model has one. */
export function regionsChart(report: Report, model: FittedReport, regions: Regions, densities = true): Chart {
  const { data } = report;
  const { x, y } = regions;
  const { threshold } = model;
  const cut =
    data.positive === null || threshold === null ? null : { positive: data.classes.indexOf(data.positive), threshold };
  const shown = densities && data.classes.length <= MOST_DENSITIES ? regions : { ...regions, densities: undefined };
  const subject = data.positive === null ? 'each class' : className(data, data.positive);
  const notes = y
    ? [
        sliceWarning(report, regions, y, cut),
        x.type === 'categorical' && y.type === 'categorical' && cut ? `Figures: the probability of ${subject}.` : '',
        pointsNote(report, regions.points),
        shown.densities ? 'Ellipses hold 50% and 95% of each class.' : '',
      ]
    : [
        `The model’s probability of ${subject}${cut ? ', with the threshold dashed' : ''}.`,
        regions.histogram ? `Bars: each class’s ${rowKind(report)} rows, scaled to the same area.` : '',
      ];
  return {
    name: 'regions',
    title: 'Decision regions',
    caption: [`Shading: the predicted class${heldNote(regions)}.`, ...notes].filter(Boolean).join(' '),
    spec: (look) => (y ? plane(look, report, { ...shown, y }, cut) : alone(look, report, regions, cut)),
  };
}

function blockLayer(series: Series, theme: Theme): Layer {
  return {
    data: { name: 'blocks' },
    mark: { type: 'rect', opacity: shade(theme), clip: true },
    encoding: { ...SPAN, ...colorOf(series), ...TIP },
  };
}

function plane(look: Look, report: Report, regions: Regions & { y: Axis }, cut: Cut): Spec {
  const { x, y } = regions;
  const series = classSeries(report.data.classes, look.theme);
  // Rows at one level are spread across its band by their line number, so that they keep their places.
  const spread = (axis: Axis, value: number, turn: number, from: number, to: number) =>
    axis.type === 'numeric' ? value : value + from + (to - from) * (Math.abs(Math.sin(turn) * 43758.5453) % 1);
  // In a grid of levels they keep clear of the figure at the top of each cell.
  const top = x.type === 'categorical' ? Math.min(0, (22 * nodeCount(y)) / PLOT_HEIGHT - 0.5) : -0.36;
  const points = pointData(report, cut && cut.threshold, regions.points, (row) => ({
    x: spread(x, row.x, row.line, -0.4, 0.4),
    y: spread(y, row.y, row.line * 1.7, top, 0.36),
  }));
  const ground = (x.type === 'numeric' && y.type === 'numeric' ? contoured : banded)(look, series, regions, cut);
  return draw(look, {
    x: position('x', x, look.width - (y.type === 'numeric' ? 56 : 110)),
    y: position('y', y, PLOT_HEIGHT),
    key: series,
    datasets: { ...ground.datasets, ...points },
    layers: [ground.below, ...pointLayers(series, look.theme, regions.points.rows.length, look.width), ...ground.above],
  });
}

interface Ground {
  datasets: Spec['datasets'];
  below: Layer;
  above: Layer[];
}

function contoured({ theme }: Look, series: Series, regions: Regions & { y: Axis }, cut: Cut): Ground {
  const paths = (name: string, mark: object, colored = true): Layer => ({
    data: { name },
    mark: { type: 'line', clip: true, ...mark },
    encoding: { ...IN_ORDER, ...(colored && colorOf(series)) },
  });
  return {
    datasets: {
      ...contourPaths(regions.x, regions.y, margins(regions, cut)),
      densities: densityPaths(regions.densities ?? []),
    },
    below: paths('areas', { filled: true, strokeWidth: 0, opacity: shade(theme) }),
    above: [
      paths('densities', { strokeWidth: 1.25 }),
      paths('edges', { color: theme.ink, strokeWidth: 1.25, opacity: 0.75 }, false),
    ],
  };
}

/** With a category on either axis: a band for each of its levels, cut into runs along the other axis. */
function banded({ theme, width }: Look, series: Series, regions: Regions & { y: Axis }, cut: Cut): Ground {
  const { x, y, logOdds } = regions;
  const byClass = margins(regions, cut);
  const columns = nodeCount(x);
  const [half, gap] = [0.5 - (0.8 * nodeCount(y)) / PLOT_HEIGHT, (1.1 * columns) / width];
  const tip = (k: number) => `Predicted: ${series.names[k]}`;
  const blocks =
    y.type === 'numeric'
      ? range(columns).flatMap((i) =>
          runsAlong(y, byClass, (j) => j * columns + i).map(({ from, to, k }) => {
            return { x: i - 0.5 + gap, x2: i + 0.5 - gap, y: from, y2: to, k, tip: tip(k) };
          }),
        )
      : range(nodeCount(y)).flatMap((j) =>
          runsAlong(x, byClass, (i) => j * columns + i).map(({ from, to, k }) => {
            const inset = x.type === 'numeric' ? 0 : gap;
            return { x: from + inset, x2: to - inset, y: j - half, y2: j + half, k, tip: tip(k) };
          }),
        );
  const grid = x.type === 'categorical' && y.type === 'categorical';
  const roomy = grid && nodeCount(y) <= 6 && (width - 110) / columns >= 32;
  const figures = roomy
    ? blocks.map((block, node) => ({
        x: (block.x + block.x2) / 2,
        y: block.y,
        text: percent(probabilityOf(logOdds[cut ? cut.positive : block.k][node])),
      }))
    : [];
  return {
    datasets: { blocks, figures },
    below: blockLayer(series, theme),
    above: [
      {
        data: { name: 'figures' },
        mark: { type: 'text', baseline: 'top', dy: 3, fontWeight: 600 },
        encoding: { text: { field: 'text' } },
      },
    ],
  };
}

/** One feature: the probability along it, over the classes' distributions. */
function alone(look: Look, { data }: Report, regions: Regions, cut: Cut): Spec {
  const { x, logOdds, histogram } = regions;
  const series = classSeries(data.classes, look.theme);
  const runs = runsAlong(x, margins(regions, cut), (i) => i);
  const curves = (cut ? [cut.positive] : range(logOdds.length)).flatMap((k) =>
    logOdds[k].map((value, i) => {
      const y = probabilityOf(value);
      const tip = x.type === 'numeric' ? data.classes[k] : `${x.levels[i]}\nP(${data.classes[k]}) = ${percent(y, 1)}`;
      const aside = cut || x.type === 'numeric' ? 0 : 0.6 * ((k + 0.5) / logOdds.length - 0.5);
      return { x: valueAt(x, i) + aside, y, k, tip };
    }),
  );
  const bars = histogram ? histogramBars(histogram, data.classes) : [];
  const tallest = Math.max(...bars.map(({ y }) => y));
  const cuts = x.type === 'numeric' ? runs.slice(1).map(({ from }) => ({ x: from, x2: from, y: 0, y2: 1 })) : [];
  const across = cut ? [{ x: runs[0].from, x2: runs.at(-1)!.to, y: cut.threshold, y2: cut.threshold }] : [];
  const gap = x.type === 'numeric' ? 0 : (1.1 * runs.length) / look.width;
  return draw(look, {
    x: position('x', x, look.width - 60),
    y: shareAxis('Probability'),
    key: series,
    datasets: {
      blocks: runs.map(({ from, to, k }) => ({
        x: from + gap,
        x2: to - gap,
        y: 0,
        y2: 1,
        k,
        tip: `Predicted: ${data.classes[k]}`,
      })),
      bars: bars.map((bar) => ({ ...bar, y: (0.42 * bar.y) / tallest })),
      guides: [...across, ...(cuts.length <= 6 ? cuts : [])],
      curves,
    },
    layers: [
      blockLayer(series, look.theme),
      barLayer(series, 0.4),
      GUIDES,
      {
        data: { name: 'curves' },
        mark:
          x.type === 'numeric'
            ? { type: 'line', strokeWidth: 2.5 }
            : { type: 'point', filled: true, size: 110, opacity: 1 },
        encoding: { ...(x.type === 'numeric' ? colorOf : symbolOf)(series), ...TIP },
      },
    ],
  });
}
