import type { Distribution, Exploration } from '../../src/core/explore/exploration';
import { sum } from '../../src/core/math/vector';
import { wilson } from '../../src/core/metrics/intervals';
import { percent } from '../../src/core/text/format';
import { shareAxis } from './axes';
import { barLayer } from './bars';
import { binAxis, slotsOf } from './bin-axis';
import { colorOf, draw, GUIDES, SPAN, TIP, type Chart } from './chart';
import { countsTip, groupSeries, positiveText } from './explored-classes';

/** The positive class's share of each bin or, with more classes, every class's. */
export function classRateChart(exploration: Exploration, name: string, distribution: Distribution): Chart {
  const { classes, classCounts, positive } = exploration;
  const slots = slotsOf(distribution);
  const held = slots.flatMap((slot, x) => (sum(slot.counts) ? { ...slot, x, rows: sum(slot.counts) } : []));
  const k = positive === null ? -1 : classes.indexOf(positive);
  const overall = classCounts[k] / sum(classCounts);
  return {
    name: `class-rate-${name}`,
    title: k < 0 ? 'Class shares' : `Share of ${positiveText(exploration)}`,
    caption:
      k < 0
        ? 'Each class’s share of the rows in each bar above.'
        : `In each bar above, with its 95% interval. The dashed line is the share among all rows, ${percent(overall)}.`,
    spec(look) {
      const series = groupSeries(exploration, look.theme);
      const frame = { x: binAxis(name, distribution, look.width - 50), y: shareAxis('Share of the rows'), height: 140 };
      if (k < 0) {
        const bars = held.flatMap(({ label, counts, x, rows }) => {
          const tip = countsTip(label, counts, series);
          return counts.flatMap((own, k) => {
            const y2 = sum(counts.slice(0, k)) / rows;
            return own ? { x: x - 0.44, x2: x + 0.44, y: y2 + own / rows, y2, k, tip } : [];
          });
        });
        return draw(look, {
          ...frame,
          key: look.alone ? series : undefined,
          datasets: { bars },
          layers: [barLayer(series, 0.9)],
        });
      }
      const rates = held.map(({ label, counts, x, rows }) => ({
        x,
        y: counts[k] / rows,
        k,
        tip: countsTip(label, counts, series),
      }));
      const intervals = held.map(({ counts, x, rows }) => {
        const [y, y2] = wilson(counts[k], rows);
        return { x, x2: x, y, y2, k };
      });
      // A rare class's shares would all lie on the axis.
      const top = Math.min(1, 1.4 * Math.max(overall, ...rates.map(({ y }) => y)));
      return draw(look, {
        ...frame,
        ...(top < 0.6 && {
          y: { scale: { domain: [0, top] }, axis: { title: 'Share of the rows', format: '~%', tickCount: 4 } },
        }),
        datasets: { rates, intervals, guides: [{ x: -0.5, x2: slots.length - 0.5, y: overall, y2: overall }] },
        layers: [
          GUIDES,
          {
            data: { name: 'intervals' },
            mark: { type: 'rule', strokeWidth: 1.5, opacity: 0.45, clip: true },
            encoding: { ...SPAN, ...colorOf(series) },
          },
          {
            data: { name: 'rates' },
            mark: { type: 'point', filled: true, opacity: 1, size: 45 },
            encoding: { ...colorOf(series), ...TIP },
          },
        ],
      });
    },
  };
}
