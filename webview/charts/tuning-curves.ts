// How a model does on held-out and on training rows as the thing that it tunes changes.
import type { LossCurve } from '../../src/core/models/boost/curve';
import type { TuningCurve } from '../../src/core/models/diagnostics';
import type { NeighbourCurve } from '../../src/core/models/knn/curve';
import type { FittedReport, Report } from '../../src/core/report/report';
import { brief, fixed, percent } from '../../src/core/text/format';
import { counted, countText } from '../../src/core/text/wording';
import { draw, GUIDES, markerLayer, rateLines, type Chart } from './chart';
import { DASHED, modelColor, SOLID, type Theme } from './theme';

export const TUNING_CHARTS = {
  neighbours: { name: 'neighbours', title: 'Error against k' },
  loss: { name: 'loss', title: 'Loss against the number of trees' },
};

const NAMES = ['Held out', 'Training'];

const pointsOf = (xs: number[], ...series: number[][]) =>
  series.flatMap((ys, k) => ys.map((y, i) => ({ x: xs[i], y, k, tip: NAMES[k] })));

const keyOf = (model: FittedReport, theme: Theme) => ({
  names: NAMES,
  colors: [modelColor(model, theme), theme.ink],
  dashes: [SOLID, DASHED],
});

function neighbourChart(report: Report, model: FittedReport, curve: NeighbourCurve): Chart {
  const rates = pointsOf(curve.k, curve.heldOutError, curve.trainingError);
  const top = Math.max(0.01, ...rates.map(({ y }) => y)) * 1.1;
  const most = Math.max(2, curve.chosen, ...curve.k);
  const marker = rates
    .filter(({ x, k }) => x === curve.chosen && k === 0)
    .map(({ x, y }) => ({ x, y, tip: `k = ${x}\nHeld-out error ${percent(y, 1)}` }));
  const needsReach = report.thresholdRule && 'minSensitivity' in report.thresholdRule;
  const leftOut = `each left out ${curve.grouped ? 'with its group' : 'in turn'}`;
  const heldOut = report.validation.method === 'time' ? 'the later half scored by earlier rows' : leftOut;
  return {
    ...TUNING_CHARTS.neighbours,
    caption: `${curve.sampled ? 'A sample of the ' : ''}${counted(report.validation.rowsTrained, 'training row')}, ${heldOut}. The model uses k = ${curve.chosen}. An automatic k minimises the Brier score, which is steadier than the error rate${needsReach ? ', among those large enough to meet the rule' : ''}.`,
    spec(look) {
      const { theme } = look;
      const key = keyOf(model, theme);
      const ticks = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000].filter((k) => k <= most);
      return draw(look, {
        x: {
          scale: { type: 'log', domain: [1, most], nice: false },
          axis: { title: 'Neighbours (k)', values: ticks, format: 'd' },
        },
        y: { scale: { domain: [0, top] }, axis: { title: 'Error rate', format: '.1~%', tickCount: 5 } },
        key,
        datasets: { rates, marker, guides: [{ x: curve.chosen, x2: curve.chosen, y: 0, y2: top }] },
        layers: [GUIDES, rateLines(key), markerLayer(theme)],
      });
    },
  };
}

function lossCaption({ trees, heldOutRows, learningRate, best, model }: LossCurve): string {
  const heldOut = `${countText(heldOutRows)} of the training rows, each scored by trees that did not see it.`;
  const end = best === trees.at(-1) ? 'is still falling' : 'is least';
  const least = `At a learning rate of ${brief(learningRate)} their loss ${end} after ${counted(best, 'tree')}.`;
  const steps = model.learningRate < learningRate ? `, in smaller steps of ${brief(model.learningRate)}` : '';
  return `${heldOut} ${least} The model is fitted on all the training rows, with ${counted(model.trees, 'tree')}${steps}.`;
}

function lossChart(model: FittedReport, curve: LossCurve): Chart {
  const { trees, best } = curve;
  const rates = pointsOf(trees, curve.heldOutLoss, curve.trainingLoss);
  const top = Math.max(...rates.map(({ y }) => y)) * 1.05;
  const least = curve.heldOutLoss[trees.indexOf(best)];
  const marker = [{ x: best, y: least, tip: `${counted(best, 'tree')}\nHeld-out log loss ${fixed(least)}` }];
  return {
    ...TUNING_CHARTS.loss,
    caption: lossCaption(curve),
    spec(look) {
      const key = keyOf(model, look.theme);
      return draw(look, {
        x: {
          scale: { domain: [0, trees.at(-1)!], nice: false },
          axis: { title: 'Trees', format: ',d', tickCount: 6, tickMinStep: 1 },
        },
        y: { scale: { domain: [0, top] }, axis: { title: 'Log loss', tickCount: 5 } },
        key,
        datasets: { rates, marker, guides: [{ x: best, x2: best, y: 0, y2: top }] },
        layers: [GUIDES, rateLines(key), markerLayer(look.theme)],
      });
    },
  };
}

export function tuningChart(report: Report, model: FittedReport, curve: TuningCurve): Chart {
  return curve.kind === 'loss' ? lossChart(model, curve) : neighbourChart(report, model, curve);
}
