import type { TopLevelSpec } from 'vega-lite';
import { range } from '../../src/core/math/vector';
import type { Axis } from '../../src/core/report/regions';
import { shortNames } from '../../src/core/text/short-names';
import { LABEL_SIZE, labelWidth, lettersIn } from './theme';

type Encoding = NonNullable<Extract<TopLevelSpec, { layer: unknown }>['encoding']>;
type Field = Extract<NonNullable<Encoding['x']>, { axis?: unknown }>;

export interface Position {
  scale: Field['scale'];
  axis: Omit<NonNullable<Field['axis']>, 'title'> & { title: string | null };
  /** The lines of each label, which the axis looks up by index. */
  labels?: string[][];
}

export const PLOT_HEIGHT = 240;
const BREAK = /(?<=[ \t\r\n]|\p{L}[-_])/u;
const LINE_HEIGHT = LABEL_SIZE + 1;

export function shareAxis(title: string, format = '.0%'): Position {
  return { scale: { domain: [0, 1] }, axis: { title, format, labelSeparation: 8, values: [0, 0.25, 0.5, 0.75, 1] } };
}

export function numberAxis(title: string | null, min: number, max: number, room = PLOT_HEIGHT): Position {
  const large = Math.max(Math.abs(min), Math.abs(max)) >= 1e4 && max - min >= 1e3;
  return {
    scale: { domain: [min, max], nice: false, zero: false },
    axis: { title, titleLimit: room, tickCount: 5, ...(large && { format: '~s' }) },
  };
}

/** Breaks text after spaces, hyphens and underscores into lines of a width. The last line takes whatever is left. */
export function wrapped(text: string, width: number, most = Infinity): string[] {
  const [first, ...words] = text.split(BREAK);
  const lines = [first];
  for (const word of words) {
    const longer = lines.at(-1) + word;
    if (lines.length < most && labelWidth([longer.trimEnd()]) > width) lines.push(word);
    else lines[lines.length - 1] = longer;
  }
  return lines.map((line) => line.trimEnd());
}

/** Each name in at most `most` lines of a width, shortened if it must be, but so that no two read alike. */
function labelLines(names: string[], width: number, most: number): string[][] {
  for (let letters = most * lettersIn(width); ; letters = Math.floor(letters * 0.9)) {
    const labels = shortNames(names, letters).map((name) => wrapped(name, width, most));
    if (letters <= lettersIn(width) + 1 || labelWidth(labels.flat()) <= width + LABEL_SIZE) return labels;
  }
}

/**
 * Puts label i at the value i: left to right, or top to bottom. `room` is the axis's length in pixels, and `limit` how
 * far the labels may reach from it. Labels wrap where they can, slant where they must, and are thinned as a last resort.
 */
export function labelAxis(side: 'x' | 'y', title: string | null, names: string[], room: number, limit = 90): Position {
  const step = room / names.length;
  const longestWord = labelWidth(names.map((name) => name.split(BREAK)[0].trimEnd()));
  const slanted = side === 'x' && step < 64 && longestWord > step + 4;
  const upright = side === 'x' && !slanted;
  const width = Math.round(upright ? Math.max(step + 2, 24) : limit);
  const lines = side === 'y' ? Math.min(3, Math.floor(step / (LINE_HEIGHT + 2))) : upright ? 3 : 1;
  const every = Math.ceil((side === 'y' ? 12 : 16) / step);
  return {
    labels: labelLines(names, upright ? width - 8 : width, Math.max(1, lines)),
    scale: { domain: [-0.5, names.length - 0.5], nice: false, zero: false, reverse: side === 'y' },
    axis: {
      title,
      titleLimit: room,
      values: range(names.length).filter((i) => i % every === 0),
      labelExpr: `${side}Labels[datum.value]`,
      labelLimit: width,
      labelLineHeight: LINE_HEIGHT,
      // Vega hangs further lines below the first.
      ...(side === 'y' && { labelOffset: { expr: `(1 - length(yLabels[datum.value])) * ${LINE_HEIGHT / 2}` } }),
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

/** Ticks at given places, each of which looks up its text among the axis's `labels`. */
export function labelledTicks(side: 'x' | 'y', ticks: { at: number }[]) {
  const values = ticks.map(({ at }) => at);
  return { values, labelExpr: `${side}Labels[indexof([${values}], datum.value)]`, labelOverlap: 'greedy' as const };
}

/** An axis of the decision regions. */
export function featureAxis(side: 'x' | 'y', axis: Axis, room: number): Position {
  if (axis.type === 'categorical') return labelAxis(side, axis.feature, axis.levels, room, 72);
  const { feature, min, max, ticks, log } = axis;
  const plain = numberAxis(log ? `${feature} (log scale)` : feature, min, max, room);
  return {
    ...plain,
    labels: ticks?.map(({ label }) => [label]),
    axis: { ...plain.axis, grid: false, ...(ticks && labelledTicks(side, ticks)) },
  };
}

/** The least and greatest of the values, each moved out by a share of the distance between them. */
export function padded(values: number[], share = 0.05): [number, number] {
  if (!values.length) return [0, 1];
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const margin = (high - low || Math.abs(high) || 1) * share;
  return [low - margin, high + margin];
}
