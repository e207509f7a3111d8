// One column by class.
import type { Distribution, Exploration } from '../../src/core/explore/exploration';
import { barsOf, edgeTexts, shownRowsText, valueText } from '../../src/core/explore/exploration-tables';
import { sum } from '../../src/core/math/vector';
import { percent } from '../../src/core/text/format';
import { countText } from '../../src/core/text/wording';
import { barLayer } from './bars';
import { binAxis, slotsOf } from './bin-axis';
import { colorOf, draw, IN_ORDER, type Chart } from './chart';
import { countsTip, groupSeries } from './explored-classes';

/** More classes than this hide each other, or leave their bars too thin, and are stacked. */
const MOST_UNSTACKED = 4;
/** Histograms that lie over each other are faint. More than this would blend to grey, and are outlines alone. */
const MOST_FILLED = 2;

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

/** What a reader must know of the bins. */
export function scaleNote(distribution: Distribution): string {
  const { scale, bins, others } = distribution;
  if (others) {
    const share = sum(others.counts) / sum(barsOf(distribution).map(({ counts }) => sum(counts)));
    return `Only the ${bins.length} commonest levels are drawn. The other ${countText(others.levels)} hold ${percent(share)} of the rows.`;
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
