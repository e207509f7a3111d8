import type { FittedReport, Report } from '../../src/core/report/report';
import { percent, percentRange } from '../../src/core/text/format';
import { counted } from '../../src/core/text/wording';
import { shareAxis } from './axes';
import { curveRows, positiveNote } from './captions';
import { colorOf, draw, GUIDES, SPAN, symbolOf, TIP, type Chart } from './chart';
import { classSeries } from './theme';

export function calibrationChart(report: Report, model: FittedReport): Chart {
  const { classes } = report.data;
  const bins = model.curves.flatMap(({ class: label, calibration }) =>
    calibration.map(({ predicted, observed, rows, interval }) => ({
      k: classes.indexOf(label),
      x: predicted,
      y: observed,
      interval,
      tip: `${label}, ${counted(rows, 'row')}\nPredicted ${percent(predicted, 1)}\nObserved ${percent(observed, 1)} (${percentRange(interval)})`,
    })),
  );
  const alone = model.curves.length === 1;
  const whiskers = alone ? bins.map(({ k, x, interval }) => ({ k, x, x2: x, y: interval[0], y2: interval[1] })) : [];
  return {
    name: 'calibration',
    title: 'Calibration',
    caption: `${curveRows(report)} in bins of about equal size${alone ? ', with 95% intervals' : ''}.${positiveNote(report)} On the diagonal, the probabilities can be taken at their word.`,
    spec(look) {
      const series = classSeries(report.data, look.theme);
      return draw(look, {
        x: shareAxis('Predicted probability'),
        y: shareAxis('Observed share'),
        key: alone ? undefined : series,
        datasets: { bins, whiskers, guides: [{ x: 0, y: 0, x2: 1, y2: 1 }] },
        layers: [
          GUIDES,
          { data: { name: 'whiskers' }, mark: 'rule', encoding: { ...SPAN, ...colorOf(series) } },
          { data: { name: 'bins' }, mark: { type: 'line', strokeWidth: 1.25 }, encoding: colorOf(series) },
          {
            data: { name: 'bins' },
            mark: { type: 'point', filled: true, size: 45, opacity: 1 },
            encoding: { ...symbolOf(series), ...TIP },
          },
        ],
      });
    },
  };
}
