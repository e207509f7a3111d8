import { sum } from '../../src/core/math/vector';
import type { Sweep } from '../../src/core/metrics/metrics';
import type { NeighbourCurve } from '../../src/core/models/knn/curve';
import { className } from '../../src/core/report/glossary';
import type { FittedReport, Report } from '../../src/core/report/report';
import { scoredRowsText } from '../../src/core/report/verdict';
import { counted, percent } from '../../src/core/text/format';
import { shareAxis } from './axes';
import { draw, GUIDES, markerLayer, strokeOf, TIP, type Chart, type Layer } from './chart';
import { classSeries, modelColor, type Series } from './theme';

const SOLID = [1, 0];
const DASHED = [5, 3];

function lines(series: Series): Layer {
  return { data: { name: 'rates' }, mark: 'line', encoding: { ...strokeOf(series), ...TIP } };
}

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
        layers: [GUIDES, lines(key)],
      });
    },
  };
}

export const NEIGHBOURS = { name: 'neighbours', title: 'Error against k' };

export function neighbourChart(report: Report, model: FittedReport, curve: NeighbourCurve): Chart {
  const names = ['Held out', 'Training'];
  const rates = [curve.heldOutError, curve.trainingError].flatMap((errors, k) =>
    errors.map((y, i) => ({ x: curve.k[i], y, k, tip: names[k] })),
  );
  const top = Math.max(0.01, ...rates.map(({ y }) => y)) * 1.1;
  const most = Math.max(2, curve.chosen, ...curve.k);
  const marker = rates
    .filter(({ x, k }) => x === curve.chosen && k === 0)
    .map(({ x, y }) => ({ x, y, tip: `k = ${x}\nHeld-out error ${percent(y, 1)}` }));
  const needsReach = report.thresholdRule && 'minSensitivity' in report.thresholdRule;
  const leftOut = `each left out ${curve.grouped ? 'with its group' : 'in turn'}`;
  const heldOut = report.validation.method === 'time' ? 'the later half scored by earlier rows' : leftOut;
  return {
    ...NEIGHBOURS,
    caption: `${curve.sampled ? 'A sample of the ' : ''}${counted(report.validation.rowsTrained, 'training row')}, ${heldOut}. The model uses k = ${curve.chosen}. An automatic k minimises the Brier score, which is steadier than the error rate${needsReach ? ', among those large enough to meet the rule' : ''}.`,
    spec(look) {
      const { theme } = look;
      const key = { names, colors: [modelColor(model.name, theme), theme.ink], dashes: [SOLID, DASHED] };
      const ticks = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000].filter((k) => k <= most);
      return draw(look, {
        x: {
          scale: { type: 'log', domain: [1, most], nice: false },
          axis: { title: 'Neighbours (k)', values: ticks, format: 'd' },
        },
        y: { scale: { domain: [0, top] }, axis: { title: 'Error rate', format: '.1~%', tickCount: 5 } },
        key,
        datasets: { rates, marker, guides: [{ x: curve.chosen, x2: curve.chosen, y: 0, y2: top }] },
        layers: [GUIDES, lines(key), markerLayer(theme)],
      });
    },
  };
}
