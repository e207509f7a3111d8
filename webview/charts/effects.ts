import { evenValues } from '../../src/core/math/ticks';
import { range } from '../../src/core/math/vector';
import { addedLevel } from '../../src/core/prepare/coding';
import type { Effect, EffectPoint, Effects } from '../../src/core/report/effects';
import { classLabel, className } from '../../src/core/report/glossary';
import type { Report } from '../../src/core/report/report';
import { brief, fixed } from '../../src/core/text/format';
import { counted, countText, listed, shortened } from '../../src/core/text/wording';
import { labelAxis, numberAxis, type Position } from './axes';
import { colorOf, draw, GUIDES, SPAN, symbolOf, TIP, type Chart, type Layer } from './chart';
import { classSeries, labelWidth } from './theme';

const HEIGHT = 130;
/** The scale spans at least this much probability, so that effects too small to matter look small. */
const LEAST_SPAN = 0.04;
/** Of the scale's span: the band at its foot that shows where the rows are. */
const BAND = 0.16;
/** Of a curve's width: how far to its right the missing cells stand. */
const APART = 0.2;
/** The least space between two tick labels, in pixels. */
const LABEL_GAP = 8;

/** What small multiples share: the classes that are drawn, and the ends of the scale, in points of probability. */
interface EffectScale {
  classes: number[];
  low: number;
  high: number;
}

/** Draws the positive class, or else the class `only`, or else all. */
export function effectScale({ data }: Report, columns: Effect[], only?: number): EffectScale {
  const one = data.positive === null ? only : data.classes.indexOf(data.positive);
  const classes = one === undefined ? range(data.classes.length) : [one];
  const values = columns.flatMap(({ points }) => points.flatMap(({ effects }) => classes.map((k) => effects[k])));
  const [low, high] = [Math.min(-LEAST_SPAN / 2, ...values), Math.max(LEAST_SPAN / 2, ...values)];
  return { classes, low: 100 * low, high: 100 * high };
}

export function effectsCaption(
  { data }: Report,
  { columns, sampled, untried, dependent }: Effects,
  only?: number,
): string {
  const label = data.positive ?? (only === undefined ? undefined : data.classes[only]);
  const subject = label === undefined ? 'each class' : className(data, label);
  return [
    `How the probability of ${subject} moves with a column, in percentage points from its average, when the rest of a row stays as it is`,
    ` (accumulated local effects of the final fit${sampled ? `, on up to ${countText(sampled)} rows a column` : ''}).`,
    columns.some(({ stepped, density }) => stepped && density)
      ? ' A jump is drawn halfway between the two values that were tried.'
      : '',
    ' Grey bars show where the rows are. This describes the model and is not causal: columns that move together can share or cancel an effect.',
    dependent.length > 0
      ? ` Derived columns move with their sources, so there is no chart of ${listed(dependent.map(shortened), 4)}.`
      : '',
    untried ? ` The ${counted(untried, 'column')} weakest alone ${untried === 1 ? 'is' : 'are'} not ranked.` : '',
  ].join('');
}

export function undrawnText(columns: Effect[]): string {
  const parts = columns
    .filter(({ omitted }) => omitted > 0)
    .map(
      ({ feature, omitted, density }) =>
        `${counted(omitted, 'row')} with a ${density ? 'far-out' : 'rare'} ${shortened(feature)}`,
    );
  return parts.length > 0 ? `Not drawn: ${listed(parts)}.` : '';
}

function labelOf({ points }: Effect, { value }: EffectPoint): string {
  if (value !== null) return typeof value === 'number' ? brief(value, 7) : value;
  const labels = points.map((point) => String(point.value));
  return labels.includes('missing') ? addedLevel('missing', labels) : 'missing';
}

/** Each point's place along the axis, and the bars that show the rows. */
interface Layout {
  x: Position;
  places: number[];
  /** A bar that is several bins wide has `height`, in rows a bin. */
  bars: { x: number; x2: number; rows: number; height?: number }[];
}

function levelLayout(effect: Effect, room: number): Layout {
  const labels = effect.points.map((point) => labelOf(effect, point));
  return {
    x: labelAxis('x', null, labels, room, 72),
    places: range(labels.length),
    bars: effect.points.map(({ rows }, i) => ({ x: i - 0.3, x2: i + 0.3, rows })),
  };
}

function curveLayout({ points }: Effect, density: number[], room: number): Layout {
  const numbers = points.flatMap(({ value }) => (typeof value === 'number' ? value : []));
  const [low, high] = [numbers[0], numbers.at(-1)!];
  const width = high - low || 1;
  const edge = (bin: number) => low + (width * bin) / density.length;
  const bars = density.map((rows, bin) => ({ x: edge(bin), x2: edge(bin + 1), rows }));
  const missing = points.find(({ value }) => value === null);
  const apart = high + APART * width;
  const [left, right] = [low - 0.03 * width, missing ? apart + 0.12 * width : high + 0.03 * width];
  const { scale, axis } = numberAxis(null, left, right);
  const plain = { ...axis, grid: false, labelSeparation: LABEL_GAP, tickCount: room < 260 ? 4 : 5 };
  if (!missing) return { x: { scale, axis: plain }, places: numbers, bars };

  // Vega's own thinning could drop the label of the missing cells.
  const ticks = evenValues(left, high - 0.1 * width, 4.5);
  const widest = labelWidth(axis.format ? ['100k'] : ticks.map((tick) => tick.toLocaleString('en-US')));
  const isCrowded = (room * (ticks[1] - ticks[0])) / (right - left) < widest + LABEL_GAP;
  const values = [...ticks.filter((_, i) => !isCrowded || i % 2 === 0), apart];
  const labelExpr = `datum.value > ${high} ? 'missing' : format(datum.value, '${axis.format ?? ',~f'}')`;
  return {
    x: { scale, axis: { ...plain, tickCount: undefined, values, labelExpr, labelOverlap: false, labelFlush: false } },
    places: [...numbers, apart],
    bars: [
      ...bars,
      {
        x: apart - width / 16,
        x2: apart + width / 16,
        rows: missing.rows,
        height: (8 * missing.rows) / density.length,
      },
    ],
  };
}

/** One column's effect: a curve for a number with many values, and a dot for each value otherwise. */
export function effectChart(
  report: Report,
  effect: Effect,
  { classes, low, high }: EffectScale,
  caption: string,
): Chart {
  const { feature, points, density, stepped } = effect;
  const { data } = report;
  const span = high - low;
  const foot = low - (BAND + 0.06) * span;
  const tipOf = (point: EffectPoint, k: number) =>
    `${feature}: ${labelOf(effect, point)}\nP(${classLabel(data, data.classes[k])}): ${point.effects[k] > 0 ? '+' : ''}` +
    `${fixed(100 * point.effects[k], 1)} points\n${counted(point.rows, 'row')}${point.stretch === undefined ? '' : ' near here'}`;
  const isAlone = (point: EffectPoint) =>
    point.stretch === undefined || points.every((other) => other === point || other.stretch !== point.stretch);

  return {
    name: `effect-${feature}`,
    title: feature,
    caption: `${caption} ${undrawnText([effect])}`.trim(),
    spec(look) {
      const series = classSeries(data, look.theme);
      const room = look.width - 36;
      const { x, places, bars } = density ? curveLayout(effect, density, room) : levelLayout(effect, room);
      const dodge = (nth: number) => (density ? 0 : (0.6 * (nth + 0.5)) / classes.length - 0.3);
      const marks = (wanted: (point: EffectPoint) => boolean) =>
        classes.flatMap((k, nth) =>
          points.flatMap((point, i) => {
            const place = { x: places[i] + dodge(nth), y: 100 * point.effects[k] };
            return wanted(point) ? { ...place, k, path: point.stretch, tip: tipOf(point, k) } : [];
          }),
        );
      const tallest = Math.max(...bars.map(({ rows, height = rows }) => height));
      // A bar of a few rows stays visible, so that it differs from none.
      const top = (rows: number) => foot + BAND * span * Math.max(0.06, rows / tallest);
      const [left, right] = x.scale!.domain as number[];
      const y = numberAxis(look.alone ? 'Points of probability' : null, foot, high + 0.06 * span);
      const dots = marks(isAlone);
      const layers: Layer[] = [
        {
          data: { name: 'rows' },
          mark: { type: 'rect', color: look.theme.ink, opacity: 0.22 },
          encoding: { ...SPAN, ...TIP },
        },
        GUIDES,
        {
          data: { name: 'stems' },
          mark: { type: 'rule', strokeWidth: classes.length > 1 ? 1 : 2, opacity: 0.5 },
          encoding: { ...SPAN, ...colorOf(series) },
        },
        {
          data: { name: 'curves' },
          mark: { type: 'line', interpolate: stepped ? 'step' : 'linear' },
          encoding: { ...colorOf(series), detail: { field: 'path' } },
        },
        { data: { name: 'knots' }, mark: { type: 'point', filled: true, size: 160, opacity: 0 }, encoding: TIP },
        {
          data: { name: 'dots' },
          mark: { type: 'point', filled: true, size: classes.length > 1 ? 32 : 56, opacity: 1 },
          encoding: { ...(classes.length > 1 ? symbolOf(series) : colorOf(series)), ...TIP },
        },
      ];
      return draw(look, {
        x,
        y: {
          ...y,
          axis: {
            ...y.axis,
            tickCount: undefined,
            values: evenValues(low - 0.05 * span, high + 0.05 * span, 5),
            format: '+~f',
            labelExpr: "datum.value ? datum.label : '0'",
          },
        },
        height: HEIGHT,
        key: look.alone && classes.length > 1 ? series : undefined,
        layers,
        datasets: {
          rows: bars
            .filter(({ rows }) => rows > 0)
            .map(({ rows, height = rows, ...sides }) => ({
              ...sides,
              y: foot,
              y2: top(height),
              tip: counted(rows, 'row'),
            })),
          guides: [{ x: left, x2: right, y: 0, y2: 0 }],
          stems: dots.map((dot) => ({ ...dot, x2: dot.x, y2: 0 })),
          curves: marks((point) => !isAlone(point)),
          knots: marks((point) => !isAlone(point)),
          dots,
        },
      });
    },
  };
}
