import type { Distribution, Exploration } from '../../src/core/explore/exploration';
import { groupNames } from '../../src/core/explore/exploration-tables';
import { brief } from '../../src/core/text/format';
import { countText } from '../../src/core/text/wording';
import { labelAxis, numberAxis, padded } from './axes';
import { binAxis, binPlace } from './bin-axis';
import { colorOf, draw, SPAN, TIP, type Chart } from './chart';
import { groupSeries } from './explored-classes';

/** On the histogram's own axis, where there is one. */
export function boxChart(exploration: Exploration, name: string, distribution: Distribution): Chart {
  const { scale, summaries = [] } = distribution;
  const at = (value: number) => (scale ? binPlace(scale.edges, value) : value);
  const names = groupNames(exploration);
  const held = summaries.flatMap((summary, k) => {
    if (!summary) return [];
    const { min, q1, median, q3, max, outliers } = summary;
    const tip = `${names[k]}\nMedian ${brief(median)}\nQuartiles ${brief(q1)} and ${brief(q3)}\nFrom ${brief(min)} to ${brief(max)}\n${countText(outliers)} beyond the whiskers`;
    return { ...summary, k, tip };
  });
  const across = (from: number, to: number, half: number, { k, tip }: (typeof held)[number]) => {
    return { x: at(from), x2: at(to), y: k - half, y2: k + half, k, tip };
  };
  const datasets = {
    boxes: held.map((one) => across(one.q1, one.q3, 0.26, one)),
    medians: held.map((one) => across(one.median, one.median, 0.26, one)),
    whiskers: held.flatMap((one) => [across(one.whiskers[0], one.q1, 0, one), across(one.q3, one.whiskers[1], 0, one)]),
    extremes: held.flatMap(({ min, max, whiskers, k, tip }) =>
      [min, max].filter((end, side) => end !== whiskers[side]).map((end) => ({ x: at(end), y: k, k, tip })),
    ),
  };
  return {
    name: `box-plots-${name}`,
    title: names.length > 1 ? 'Box plots' : 'Box plot',
    caption:
      'The median, and the middle half. Whiskers reach up to 1.5 boxes further, and a dot is the furthest value.',
    spec(look) {
      const color = colorOf(groupSeries(exploration, look.theme));
      const height = Math.max(140, Math.min(600, 18 * names.length));
      const room = look.width - 70;
      return draw(look, {
        x: scale
          ? binAxis(name, { ...distribution, missing: [] }, room)
          : numberAxis(name, ...padded(held.flatMap(({ min, max }) => [min, max]))),
        y: labelAxis('y', exploration.response, names, height, 80),
        height,
        datasets,
        layers: [
          {
            data: { name: 'whiskers' },
            mark: { type: 'rule', strokeWidth: 1.5 },
            encoding: { ...SPAN, ...color, ...TIP },
          },
          {
            data: { name: 'boxes' },
            mark: { type: 'rect', opacity: 0.6, cornerRadius: 2 },
            encoding: { ...SPAN, ...color, ...TIP },
          },
          { data: { name: 'medians' }, mark: { type: 'rule', strokeWidth: 2 }, encoding: { ...SPAN, ...TIP } },
          {
            data: { name: 'extremes' },
            mark: { type: 'point', filled: true, opacity: 1 },
            encoding: { ...color, ...TIP },
          },
        ],
      });
    },
  };
}
