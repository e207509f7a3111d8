import { sum } from '../../src/core/math/vector';
import type { Sweep } from '../../src/core/metrics/metrics';
import { className } from '../../src/core/report/glossary';
import type { FittedReport, Report } from '../../src/core/report/report';
import { scoredRowsText } from '../../src/core/report/verdict';
import { shareAxis } from './axes';
import { draw, GUIDES, rateLines, type Chart } from './chart';
import { classSeries, DASHED, SOLID } from './theme';

/** The two kinds of error against the threshold, each in the colour of the class that suffers it. */
export function errorChart(report: Report, model: FittedReport, sweep: Sweep): Chart {
  const { data } = report;
  const positive = data.classes.indexOf(data.positive!);
  const [positives, negatives] = [positive, 1 - positive].map((k) => sum(model.confusion[k]));
  const names = ['False negative rate', 'False positive rate', 'Overall error'];
  const rates = sweep.thresholds.flatMap((x, i) => {
    const missed = positives - sweep.truePositives[i];
    const alarms = sweep.falsePositives[i];
    return [missed / positives, alarms / negatives, (missed + alarms) / (positives + negatives)].flatMap((y, k) =>
      Number.isNaN(y) ? [] : { x, y, k, tip: names[k] },
    );
  });
  return {
    name: 'errors',
    title: 'Errors against the threshold',
    caption: `${scoredRowsText(report)}. A false negative is a missed ${className(data, data.positive!)}. The upright line is the threshold.`,
    spec(look) {
      const { theme } = look;
      const ofClass = classSeries(data, theme).colors;
      const colors = [ofClass[positive], ofClass[1 - positive], theme.ink];
      const key = { names, colors, dashes: [SOLID, DASHED, [2, 2]] };
      return draw(look, {
        x: shareAxis('Threshold', '.2~f'),
        y: shareAxis('Error rate'),
        key,
        datasets: { rates, guides: [{ x: model.threshold, x2: model.threshold, y: 0, y2: 1 }] },
        layers: [GUIDES, rateLines(key)],
      });
    },
  };
}
