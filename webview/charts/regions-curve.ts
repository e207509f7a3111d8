// The regions of one feature: the probability along it, over the classes' distributions.
import { range } from '../../src/core/math/vector';
import { nodeCount, probabilityOf, valueAt, type Regions } from '../../src/core/report/regions';
import type { Report } from '../../src/core/report/report';
import { percent } from '../../src/core/text/format';
import { featureAxis, shareAxis } from './axes';
import { barLayer, histogramBars } from './bars';
import { margins, stretchesOf, type Cut } from './boundary';
import { colorOf, draw, GUIDES, SPAN, symbolOf, TIP, type Look, type Spec } from './chart';
import { flatOpacity, hasRows } from './shading';
import { classSeries } from './theme';

/** More changes of class than this would draw as a fence. */
const MOST_CUTS = 6;
/** The tallest bar's share of the chart's height. */
const BAR_HEIGHT = 0.42;

/** A path ends where there are no rows to speak for it. */
function curvesOf({ classes }: Report['data'], regions: Regions, cut: Cut) {
  const { x, logOdds } = regions;
  let path = 0;
  return (cut ? [cut.positive] : range(classes.length)).flatMap((k) =>
    logOdds[k].flatMap((value, i) => {
      if (!hasRows(regions, i)) return (path++, []);
      const y = probabilityOf(value);
      const tip = x.type === 'numeric' ? classes[k] : `${x.levels[i]}\nP(${classes[k]}) = ${percent(y, 1)}`;
      const aside = cut || x.type === 'numeric' ? 0 : 0.6 * ((k + 0.5) / classes.length - 0.5);
      return { x: valueAt(x, i) + aside, y, k, path, tip };
    }),
  );
}

export function curveSpec(look: Look, { data }: Report, regions: Regions, cut: Cut): Spec {
  const { x, histogram } = regions;
  const isNumber = x.type === 'numeric';
  const series = classSeries(data, look.theme);
  const byClass = margins(regions, cut);
  const gap = isNumber ? 0 : (1.1 * nodeCount(x)) / look.width;
  const blocks = byClass.flatMap((values, k) =>
    stretchesOf(
      x,
      values.map((value, i) => (hasRows(regions, i) ? value : -1)),
    ).map(({ from, to }) => ({ x: from + gap, x2: to - gap, y: 0, y2: 1, k, tip: `Predicted: ${data.classes[k]}` })),
  );
  const [left, right] = isNumber ? [x.min, x.max] : [-0.5, nodeCount(x) - 0.5];
  const cuts = blocks.filter(
    (block) => isNumber && blocks.some(({ x2 }) => Math.abs(x2 - block.x) < 1e-9 * (right - left)),
  );
  const bars = histogram ? histogramBars(histogram, data.classes) : [];
  const tallest = Math.max(...bars.map(({ y }) => y));
  return draw(look, {
    x: featureAxis('x', x, look.width - 60),
    y: shareAxis('Probability'),
    key: series,
    datasets: {
      blocks,
      bars: bars.map((bar) => ({ ...bar, y: (BAR_HEIGHT * bar.y) / tallest })),
      guides: [
        ...(cut ? [{ x: left, x2: right, y: cut.threshold, y2: cut.threshold }] : []),
        ...(cuts.length <= MOST_CUTS ? cuts.map((block) => ({ ...block, x2: block.x })) : []),
      ],
      curves: curvesOf(data, regions, cut),
    },
    layers: [
      {
        data: { name: 'blocks' },
        mark: { type: 'rect', opacity: flatOpacity(look.theme), clip: true },
        encoding: { ...SPAN, ...colorOf(series), ...TIP },
      },
      barLayer(series, 0.4),
      GUIDES,
      {
        data: { name: 'curves' },
        mark: isNumber ? { type: 'line', strokeWidth: 2.5 } : { type: 'point', filled: true, size: 110, opacity: 1 },
        encoding: { ...(isNumber ? { ...colorOf(series), detail: { field: 'path' } } : symbolOf(series)), ...TIP },
      },
    ],
  });
}
