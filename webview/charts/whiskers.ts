import { labelAxis, type Position } from './axes';
import { colorOf, draw, GUIDES, SPAN, symbolOf, TIP, type Look, type Spec } from './chart';
import { labelWidth, type Series } from './theme';

interface Estimate {
  label: string;
  value: number;
  interval?: [number, number];
  /** Its series. */
  k: number;
  tip: string;
}

interface Whiskers {
  estimates: Estimate[];
  x: Position;
  series: Series;
  /** Where a dashed line marks no effect. */
  reference: number;
}

/** A row for each estimate: a dot, and a line through it for its interval. */
export function drawWhiskers(look: Look, { estimates, x, series, reference }: Whiskers): Spec {
  const limit = look.width * 0.54;
  const labels = estimates.map(({ label }) => label);
  const height = Math.max(110, labels.length * (labelWidth(labels) > limit ? 27 : 21));
  return draw(look, {
    x,
    y: labelAxis('y', null, labels, height, limit),
    height,
    datasets: {
      dots: estimates.map(({ value, k, tip }, y) => ({ x: value, y, k, tip })),
      whiskers: estimates.flatMap(({ interval, k, tip }, y) =>
        interval ? { x: interval[0], x2: interval[1], y, y2: y, k, tip } : [],
      ),
      guides: [{ x: reference, x2: reference, y: -0.5, y2: labels.length - 0.5 }],
    },
    layers: [
      GUIDES,
      {
        data: { name: 'whiskers' },
        mark: { type: 'rule', strokeWidth: 2, opacity: 0.7, clip: true },
        encoding: { ...SPAN, ...colorOf(series), ...TIP },
      },
      {
        data: { name: 'dots' },
        mark: { type: 'point', filled: true, size: 70, opacity: 1 },
        encoding: { ...symbolOf(series), ...TIP },
      },
    ],
  });
}
