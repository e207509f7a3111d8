import { colorOf, draw, GUIDES, labelAxis, SPAN, symbolOf, TIP, type Look, type Position, type Spec } from './chart';
import { labelWidth, type Series } from './theme';

export interface Estimate {
  label: string;
  /** Follows the label, on a second line if need be. */
  aside?: string;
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
  reference?: number;
  height?: number;
}

/** A row for each estimate: a dot, and a line through it for its interval. */
export function drawWhiskers(look: Look, { estimates, x, series, reference, height }: Whiskers): Spec {
  const limit = look.width * 0.5;
  const labels = estimates.map(({ label, aside }) => (aside ? `${label} ${aside}` : label));
  const yLabels = estimates.map(({ label, aside }, i) =>
    aside && labelWidth([labels[i]]) > limit ? [label, aside] : labels[i],
  );
  const rows = height ?? Math.max(110, estimates.length * (yLabels.some(Array.isArray) ? 25 : 22));
  const y = labelAxis('y', null, labels, rows, limit);
  // Vega hangs a second line below the first, so a label of two moves up by half a line.
  const labelOffset = { expr: 'isArray(yLabels[datum.value]) ? -5 : 0' };
  return draw(look, {
    x,
    y: { ...y, axis: { ...y.axis, labelLineHeight: 11, labelOffset } },
    height: rows,
    labels: { yLabels },
    datasets: {
      dots: estimates.map(({ value, k, tip }, y) => ({ x: value, y, k, tip })),
      whiskers: estimates.flatMap(({ interval, k, tip }, y) =>
        interval ? { x: interval[0], x2: interval[1], y, y2: y, k, tip } : [],
      ),
      guides: reference === undefined ? [] : [{ x: reference, x2: reference, y: -0.5, y2: labels.length - 0.5 }],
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
