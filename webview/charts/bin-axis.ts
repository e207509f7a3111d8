// The axis along a column's bins. They are equally wide, and bin i stands at i.
import type { Distribution } from '../../src/core/explore/exploration';
import { barsOf, valueText } from '../../src/core/explore/exploration-tables';
import { range } from '../../src/core/math/vector';
import { labelAxis, labelledTicks, type Position } from './axes';
import { labelWidth } from './theme';

/**
 * The bars, with an empty place between a histogram and its missing cells. The rarest levels are left out, since one bar
 * for all of them would pass for a common level.
 */
export function slotsOf(distribution: Distribution): Distribution['bins'] {
  const bars = barsOf({ ...distribution, others: undefined });
  const { bins, scale, missing } = distribution;
  return scale && bars.length > bins.length ? bars.toSpliced(-1, 0, { label: '', counts: missing.map(() => 0) }) : bars;
}

/** Where a value lies among a histogram's bins. */
export function binPlace(edges: number[], value: number): number {
  const bin = Math.max(
    0,
    Math.min(
      edges.length - 2,
      edges.findLastIndex((edge) => edge <= value),
    ),
  );
  return bin - 0.5 + ((value - edges[bin]) / (edges[bin + 1] - edges[bin]) || 0);
}

/** Sets of ticks among these even edges, from the densest to the sparsest. */
function roundMultiples(edges: number[]): number[][] {
  const step = edges[1] - edges[0];
  const strides = step.toExponential(0).startsWith('5') ? [1, 2, 4, 10, 20] : [1, 2, 5, 10, 20];
  return strides.map((stride) => edges.filter((edge) => Math.round(edge / step) % stride === 0));
}

/** The same for logarithmic edges: round values within them. */
function roundPowers(edges: number[]): number[][] {
  const [first, last] = [edges[0], edges.at(-1)!];
  const least = Math.floor(Math.log10(first));
  const powers = range(Math.floor(Math.log10(last)) - least + 1).map((i) => least + i);
  return [[1, 2, 5], [1, 3], [1]].map((leads) =>
    powers
      .flatMap((power) => leads.map((lead) => Number(`${lead}e${power}`)))
      .filter((one) => one >= first && one <= last),
  );
}

/** The same for edges in time, by strides that suit hours and months. */
function timeStrides(edges: number[]): number[][] {
  return [1, 2, 3, 4, 6, 12, 24].map((stride) => edges.filter((_, i) => i % stride === 0));
}

export function binAxis(name: string, distribution: Distribution, room: number): Position {
  const slots = slotsOf(distribution);
  const { scale, bins } = distribution;
  if (!scale) return labelAxis('x', name, slots.length ? slots.map(({ label }) => label) : [''], room);
  const { edges, tails, log, time } = scale;
  const tickText = (value: number) => time?.labels[edges.indexOf(value)] ?? valueText(value);
  const inner = edges.slice(+tails[0], edges.length - +tails[1]);
  const most = (room * (inner.length - 1)) / slots.length / (labelWidth(inner.map(tickText)) + 14);
  const choices = time ? timeStrides(inner) : log ? roundPowers(inner) : roundMultiples(inner);
  const marked = choices.find(({ length }) => length <= most + 1) ?? choices.at(-1)!;
  const ticks = [...(edges[0] === 0 && tails[0] ? [0] : []), ...marked].map((value) => ({
    at: binPlace(edges, value),
    label: tickText(value),
  }));
  if (slots.length > bins.length) ticks.push({ at: slots.length - 1, label: 'NA' });
  return {
    labels: ticks.map(({ label }) => [label]),
    scale: { domain: [-0.5, slots.length - 0.5], nice: false, zero: false },
    axis: {
      title: log ? `${name} (log scale)` : name,
      titleLimit: room,
      ...labelledTicks('x', ticks),
      labelFlush: false,
      grid: false,
    },
  };
}
