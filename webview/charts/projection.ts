import type { ProjectionAxes } from '../../src/core/models/diagnostics';
import type { Projection } from '../../src/core/report/questions';
import type { Report } from '../../src/core/report/report';
import { scoredRowsText } from '../../src/core/report/verdict';
import { percent } from '../../src/core/text/format';
import { numberAxis, padded } from './axes';
import { barLayer, histogramBars } from './bars';
import { draw, plotHeight, type Chart } from './chart';
import { pointData, pointLayers, pointsNote } from './points';
import { classSeries } from './theme';

export const PROJECTION = { name: 'projection', title: 'LDA’s projection' };

/** Nothing when there is nothing to draw, as in a page saved without its rows. */
export function projectionChart(report: Report, { trace }: ProjectionAxes, projection: Projection): Chart | undefined {
  const { classes } = report.data;
  if ('histogram' in projection) {
    const { histogram } = projection;
    const bars = histogramBars(histogram, classes);
    return {
      ...PROJECTION,
      caption: `${scoredRowsText(report)} along the direction that best separates the classes. Less overlap means fewer errors.`,
      spec(look) {
        const series = classSeries(report.data, look.theme);
        const top = Math.max(0.01, ...bars.map(({ y }) => y));
        return draw(look, {
          x: numberAxis('LD1', histogram.min, histogram.max),
          y: { scale: { domain: [0, top * 1.05] }, axis: { title: 'Share of the class', format: '.0%', tickCount: 4 } },
          key: series,
          datasets: { bars },
          layers: [barLayer(series, 0.6)],
        });
      },
    };
  }
  const { rows } = projection.points;
  if (!rows.length) return undefined;
  const axis = (d: number, side: 'x' | 'y') =>
    numberAxis(`LD${d + 1} (${percent(trace[d])} of the separation)`, ...padded(rows.map((row) => row[side])));
  return {
    ...PROJECTION,
    caption: `The two directions that best separate the classes. ${pointsNote(report, projection.points, true)}`,
    spec(look) {
      const series = classSeries(report.data, look.theme);
      return draw(look, {
        x: axis(0, 'x'),
        y: axis(1, 'y'),
        key: series,
        datasets: pointData(report, null, projection.points),
        layers: pointLayers(report.data, series, look.theme, rows.length, look.width * plotHeight(look)),
      });
    },
  };
}
