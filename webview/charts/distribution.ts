// One column by class. Its bins are equally wide, and bin i stands at i.
import type { Distribution, Exploration } from '../../src/core/explore/exploration';
import { barsOf, edgeTexts, groupNames, shownRowsText, valueText } from '../../src/core/explore/exploration-tables';
import { range, sum } from '../../src/core/math/vector';
import { count, counted, percent } from '../../src/core/text/format';
import { labelAxis, type Position } from './axes';
import { colorOf, draw, IN_ORDER, type Chart } from './chart';
import { barLayer } from './rows';
import { classSeries, labelWidth, type Series, type Theme } from './theme';

/** More classes than this hide each other, or leave their bars too thin, and are stacked. */
const MOST_UNSTACKED = 4;
/** Histograms that lie over each other are faint. More than this would blend to grey, and are outlines alone. */
const MOST_FILLED = 2;

export function groupSeries(exploration: Exploration, theme: Theme): Series {
  const { classes, response, positive } = exploration;
  if (!classes.length) return { names: groupNames(exploration), colors: [theme.dark ? '#9aa7b4' : '#66788a'] };
  // A bare number, TRUE or Yes says nothing without its column.
  const isBare = classes.every((label) => !Number.isNaN(Number(label)) || /^(true|false|yes|no)$/i.test(label));
  const names = isBare ? classes.map((label) => `${response} = ${label}`) : classes;
  return { ...classSeries({ classes, positive }, theme), names };
}

/** The bars, with an empty place between a histogram and its missing cells. Rare levels, heaped up, would pass for a common one. */
export function slotsOf(distribution: Distribution): Distribution['bins'] {
  const bars = barsOf({ ...distribution, others: undefined });
  const { bins, scale, missing } = distribution;
  return scale && bars.length > bins.length ? bars.toSpliced(-1, 0, { label: '', counts: missing.map(() => 0) }) : bars;
}

/** A bar is a share of its class, so that a rare class still shows. Stacked, it is a share of all rows. */
export function classBars({ response }: Exploration, name: string, distribution: Distribution) {
  const slots = slotsOf(distribution);
  const sizes = distribution.missing.map((_, k) => sum(barsOf(distribution).map(({ counts }) => counts[k])));
  const stacked = sizes.length > MOST_UNSTACKED || name === response;
  const width = distribution.scale ? (stacked || sizes.length === 1 ? 0.92 : 1) : 0.76;
  const lanes = stacked || distribution.scale ? 1 : sizes.length;
  const bars = slots.flatMap(({ label, counts }, slot) =>
    counts.flatMap((rows, k) => {
      const x = slot - width / 2 + (width * (k % lanes)) / lanes;
      const whole = stacked ? sum(sizes) : sizes[k];
      const y2 = stacked ? sum(counts.slice(0, k)) / whole : 0;
      return rows ? { x, x2: x + width / lanes, y: y2 + rows / whole, y2, k, label, counts } : [];
    }),
  );
  const overlaid = !stacked && lanes < sizes.length;
  return { bars, stacked, overlaid, opacity: !overlaid ? 0.9 : sizes.length > MOST_FILLED ? 0 : 0.28 };
}

/** The corners of the outline of each run of a class's bars. */
export function outlinesOf(bars: { x: number; x2: number; y: number; k: number }[]) {
  const inOrder = bars.toSorted((a, b) => a.k - b.k);
  const meet = (i: number) => inOrder[i - 1]?.k === inOrder[i]?.k && inOrder[i - 1].x2 === inOrder[i].x;
  let path = 0;
  return inOrder
    .flatMap(({ x, x2, y, k }, i) => {
      if (!meet(i)) path++;
      const corners = [...(meet(i) ? [] : [[x, 0]]), [x, y], [x2, y], ...(meet(i + 1) ? [] : [[x2, 0]])];
      return corners.map(([x, y]) => ({ x, y, k, path }));
    })
    .map((corner, order) => ({ ...corner, order }));
}

/** "female: 314 rows", and then each class's count and share of them. */
export function countsTip(label: string, counts: number[], { names }: Series): string {
  const total = sum(counts);
  const held = range(counts.length).filter((k) => counts.length > 1 && counts[k] > 0);
  const lines = held
    .slice(0, 12)
    .map((k) => `${names[k]}: ${counted(counts[k], 'row')} (${percent(counts[k] / total)})`);
  return [`${label}: ${counted(total, 'row')}`, ...lines].join('\n');
}

/** What a reader must know of the bins. */
export function scaleNote(distribution: Distribution): string {
  const { scale, bins, others } = distribution;
  if (others) {
    const share = sum(others.counts) / sum(barsOf(distribution).map(({ counts }) => sum(counts)));
    return `Only the ${bins.length} commonest levels are drawn. The other ${count(others.levels)} hold ${percent(share)} of the rows.`;
  }
  if (!scale) return '';
  const { log, tails, crowded, time } = scale;
  const edges = edgeTexts(scale);
  return [
    crowded && `About ${percent(crowded.share)} of the values are ${valueText(crowded.value)}.`,
    log && 'The column is skewed, so the scale is logarithmic.',
    tails[0] &&
      `The first bar gathers all ${time ? 'before' : 'under'} ${edges[1]}, ${time ? 'back' : 'down'} to ${edges[0]}.`,
    tails[1] && `The last bar gathers the far values, ${[...new Set(edges.slice(-2))].join(' to ')}.`,
  ]
    .filter(Boolean)
    .join(' ');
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

/** Ever fewer of these even edges. */
function roundMultiples(edges: number[]): number[][] {
  const step = edges[1] - edges[0];
  const strides = step.toExponential(0).startsWith('5') ? [1, 2, 4, 10, 20] : [1, 2, 5, 10, 20];
  return strides.map((stride) => edges.filter((edge) => Math.round(edge / step) % stride === 0));
}

/** Ever fewer round values within these logarithmic edges. */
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

/** Ever fewer of these edges in time, by strides that suit hours and months. */
function everyFew(edges: number[]): number[][] {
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
  const choices = time ? everyFew(inner) : log ? roundPowers(inner) : roundMultiples(inner);
  const marked = choices.find(({ length }) => length <= most + 1) ?? choices.at(-1)!;
  const ticks = [...(edges[0] === 0 && tails[0] ? [0] : []), ...marked].map((value) => ({
    at: binPlace(edges, value),
    label: tickText(value),
  }));
  if (slots.length > bins.length) ticks.push({ at: slots.length - 1, label: 'NA' });
  const values = ticks.map(({ at }) => at);
  return {
    labels: ticks.map(({ label }) => [label]),
    scale: { domain: [-0.5, slots.length - 0.5], nice: false, zero: false },
    axis: {
      title: log ? `${name} (log scale)` : name,
      titleLimit: room,
      values,
      labelExpr: `xLabels[indexof([${values}], datum.value)]`,
      labelOverlap: 'greedy',
      labelFlush: false,
      grid: false,
    },
  };
}

export function distributionChart(exploration: Exploration, name: string, distribution: Distribution): Chart {
  const { bars, stacked, overlaid, opacity } = classBars(exploration, name, distribution);
  const isSplit = exploration.classes.length > 0;
  const ofClass = isSplit && !stacked;
  return {
    name: `distribution-${name}`,
    title: isSplit && name !== exploration.response ? `${name} by ${exploration.response}` : name,
    caption: `${shownRowsText(exploration)}.${ofClass && !distribution.others ? ' Each class’s bars add up to 100%.' : ''} ${scaleNote(distribution)}`,
    spec(look) {
      const series = groupSeries(exploration, look.theme);
      const top = Math.max(0.01, ...bars.map(({ y }) => y));
      return draw(look, {
        x: binAxis(name, distribution, look.width - 50),
        y: {
          scale: { domain: [0, Math.min(1, top * 1.05)] },
          axis: { title: ofClass ? 'Share of the class' : 'Share of the rows', format: '.0%', tickCount: 4 },
        },
        height: 170,
        key: isSplit ? { ...series, shapes: series.names.map(() => 'square') } : undefined,
        datasets: {
          outlines: overlaid ? outlinesOf(bars) : [],
          bars: bars.map(({ label, counts, ...bar }) => ({ ...bar, tip: countsTip(label, counts, series) })),
        },
        layers: [
          barLayer(series, opacity),
          {
            data: { name: 'outlines' },
            mark: { type: 'line', strokeWidth: 1.5 },
            encoding: { ...colorOf(series), ...IN_ORDER },
          },
        ],
      });
    },
  };
}
