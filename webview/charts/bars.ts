import { sum } from '../../src/core/math/vector';
import type { Histogram } from '../../src/core/report/held-out';
import { counted } from '../../src/core/text/wording';
import { colorOf, SPAN, TIP, type Layer } from './chart';
import type { Series } from './theme';

/** Each class's bars sum to 1, so that a rare class still shows. */
export function histogramBars({ min, max, counts }: Histogram, classes: string[]) {
  return counts.flatMap((bins, k) => {
    const step = (max - min) / bins.length;
    const total = sum(bins);
    return bins.flatMap((rows, bin) => {
      const x = min + bin * step;
      return rows ? { x, x2: x + step, y: rows / total, y2: 0, k, tip: `${classes[k]}: ${counted(rows, 'row')}` } : [];
    });
  });
}

export function barLayer(series: Series, opacity: number): Layer {
  return {
    data: { name: 'bars' },
    mark: { type: 'rect', opacity, clip: true },
    encoding: { ...SPAN, ...colorOf(series), ...TIP },
  };
}
