import { sum } from '../../src/core/math/vector';
import { classMetrics, tallyOf } from '../../src/core/metrics/confusion';
import type { Curves } from '../../src/core/metrics/metrics';
import { topShareOf } from '../../src/core/metrics/threshold-rule';
import { titleOf, type ModelId } from '../../src/core/models/identity';
import { className, cutText } from '../../src/core/report/glossary';
import { ranked } from '../../src/core/report/ranking';
import type { FittedReport, Report } from '../../src/core/report/report';
import { exactPercent, fixed, percent } from '../../src/core/text/format';
import { shareAxis, type Position } from './axes';
import { curveRows, positiveNote } from './captions';
import { draw, GUIDES, IN_ORDER, markerLayer, strokeOf, TIP, type Chart } from './chart';
import { classSeries, modelSeries } from './theme';

type Totals = Pick<Curves, 'positives' | 'negatives'>;

/** One way to draw the counts above each score. */
interface CurveKind {
  name: string;
  title: string;
  axes(of: string): [Position, Position];
  point(tp: number, fp: number, totals: Totals): { x: number; y: number };
  /** What guessing gives. */
  chance(totals: Totals): { x: number; y: number; x2: number; y2: number };
}

const DIAGONAL = { x: 0, y: 0, x2: 1, y2: 1 };

export const ROC: CurveKind = {
  name: 'roc',
  title: 'ROC',
  axes: () => [shareAxis('False positive rate'), shareAxis('Sensitivity')],
  point: (tp, fp, { positives, negatives }) => ({ x: fp / negatives, y: tp / positives }),
  chance: () => DIAGONAL,
};

export const PRECISION_RECALL: CurveKind = {
  name: 'precision-recall',
  title: 'Precision and recall',
  axes: () => [shareAxis('Recall (sensitivity)'), shareAxis('Precision')],
  point: (tp, fp, { positives }) => ({ x: tp / positives, y: tp + fp ? tp / (tp + fp) : 1 }),
  chance({ positives, negatives }) {
    const share = positives / (positives + negatives);
    return { x: 0, y: share, x2: 1, y2: share };
  },
};

export const GAINS: CurveKind = {
  name: 'gains',
  title: 'Gains',
  axes: (of) => [shareAxis('Rows picked, likeliest first'), shareAxis(`Share of ${of} found`)],
  point: (tp, fp, { positives, negatives }) => ({ x: (tp + fp) / (positives + negatives), y: tp / positives }),
  chance: () => DIAGONAL,
};

/** The share of the positives among the top `share` of the rows, read off the gains curve. */
export function gainAt(curves: Curves, share: number): number {
  const points = curves.truePositives.map((tp, i) => GAINS.point(tp, curves.falsePositives[i], curves));
  const after = points.findIndex(({ x }) => x >= share);
  const [from, to] = [points[after - 1], points[after]];
  return from.y + ((to.y - from.y) * (share - from.x)) / (to.x - from.x);
}

/** The share that a `topShare` rule asks for, which only the gains chart can show. */
const shareOn = (kind: CurveKind, { thresholdRule }: Report) =>
  kind === GAINS ? topShareOf(thresholdRule) : undefined;

/** Across all of a chart's curves. Only dozens of classes come near it. */
const MOST_POINTS = 4000;

interface Line {
  k: number;
  name: string;
  curves: Curves;
}

function curveParts(kind: CurveKind, report: Report, lines: Line[]) {
  const { data } = report;
  const drawn = lines.filter(({ curves }) => curves.positives > 0 && curves.negatives > 0);
  const points = drawn.flatMap(({ k, name, curves }) => {
    const { truePositives, falsePositives } = curves;
    const every = Math.ceil((truePositives.length * drawn.length) / MOST_POINTS);
    const tip = kind === ROC ? `${name}: AUC ${fixed(curves.auc)}` : name;
    return truePositives.flatMap((tp, order) =>
      order % every && order < truePositives.length - 1
        ? []
        : { ...kind.point(tp, falsePositives[order], curves), k, path: k, order, tip },
    );
  });
  const [x, y] = kind.axes(data.positive === null ? 'the class' : className(data, data.positive));
  // Against the rest, each class has its own level of precision by chance.
  const guides =
    drawn.length && (data.positive !== null || kind !== PRECISION_RECALL) ? [kind.chance(drawn[0].curves)] : [];
  const share = shareOn(kind, report);
  return { x, y, points, guides: share ? [...guides, { x: share, x2: share, y: 0, y2: 1 }] : guides };
}

function linesSpec(kind: CurveKind, report: Report, lines: Line[], marker: object[]): Chart['spec'] {
  const { data } = report;
  const { x, y, points, guides } = curveParts(kind, report, lines);
  return (look) => {
    const key = classSeries(data, look.theme);
    return draw(look, {
      x,
      y,
      // On the first screen, the matrix's diagonal and the regions give the classes' colours.
      key: lines.length > 1 && !look.height ? key : undefined,
      datasets: { points, guides, marker },
      layers: [
        GUIDES,
        {
          data: { name: 'points' },
          mark: { type: 'line', strokeWidth: lines.length > 8 ? 1 : 2 },
          encoding: { ...IN_ORDER, ...strokeOf(key), ...TIP },
        },
        markerLayer(look.theme, data.positive === null ? key : undefined),
      ],
    });
  };
}

/** Where the model's own predictions put each curve's class. */
function operatingPoints(kind: CurveKind, report: Report, model: FittedReport, lines: Line[]) {
  return lines.flatMap(({ k, name }) => {
    const tally = tallyOf(model.confusion, k);
    const totals = { positives: tally.tp + tally.fn, negatives: tally.fp + tally.tn };
    if (!totals.positives || !totals.negatives) return [];
    const { sensitivity, specificity, precision } = classMetrics(tally);
    const tip = [
      model.threshold === null ? name : `At ${cutText(report, model.threshold)}`,
      `Sensitivity ${percent(sensitivity, 1)}`,
      `Specificity ${percent(specificity, 1)}`,
      `Precision ${percent(precision, 1)}`,
    ].join('\n');
    return { ...kind.point(tally.tp, tally.fp, totals), k, tip };
  });
}

/** Small folds can give a mean AUC that is visibly not the area under the curve of all their rows together. */
function pooledNote({ curves, metrics }: FittedReport): string {
  if (curves.length > 1) return '';
  const [{ truePositives: tp, falsePositives: fp, positives, negatives }] = curves;
  const area = sum(fp.slice(1).map((next, i) => ((next - fp[i]) * (tp[i] + tp[i + 1])) / 2)) / positives / negatives;
  return Math.abs(area - metrics.roc_auc!) > 0.03 ? `; this pooled curve’s is ${fixed(area, 2)}` : '';
}

/** One model: its positive class with the threshold marked, or each class against the rest. */
export function curveChart(kind: CurveKind, report: Report, model: FittedReport): Chart {
  const { classes, positive } = report.data;
  const lines = model.curves.map((curves) => ({ k: classes.indexOf(curves.class), name: curves.class, curves }));
  const markers = operatingPoints(kind, report, model, lines);
  const auc = model.metrics.roc_auc;
  const reading =
    positive === null
      ? ' Each class against the rest.'
      : markers.length
        ? ` The dot is the threshold for ${className(report.data, positive)}.`
        : positiveNote(report);
  const aucNote =
    auc === null ? (model.undefinedMetrics.roc_auc ?? '') : `AUC: ${report.validation.aucLabel}${pooledNote(model)}.`;
  const share = shareOn(kind, report);
  const gainsNote = `The diagonal is chance${share ? `, and the upright line the top ${exactPercent(share)}` : ''}.`;
  const note = kind === ROC ? ` ${aucNote}` : kind === GAINS ? ` ${gainsNote}` : '';
  return {
    name: kind.name,
    title: kind === ROC && auc !== null ? `ROC, AUC ${fixed(auc)}` : kind.title,
    caption: `${curveRows(report)}.${reading}${note}`,
    spec: linesSpec(kind, report, lines, markers),
  };
}

/** Every model's curve for one class against the rest, the best on top. Where some are `singled` out, the rest fade. */
export function overlayChart(kind: CurveKind, report: Report, label: string, singled: ModelId[] = []): Chart {
  const models = ranked(report, 'roc_auc').reverse();
  const names = models.map(({ name }) => name);
  const lines = models.flatMap(({ name, curves }, k) =>
    curves.filter((one) => one.class === label).map((one) => ({ k, name: titleOf(name), curves: one })),
  );
  const { x, y, points, guides } = curveParts(kind, report, lines);
  const isFaint = ({ k }: { k: number }) => singled.length > 0 && !singled.includes(names[k]);
  const reading = positiveNote(report) || ` ${className(report.data, label)} against the rest.`;
  return {
    name: `compare-${kind.name}`,
    title: kind.title,
    caption: `${curveRows(report)}.${reading}`,
    spec(look) {
      const key = modelSeries(models, look.theme);
      return draw(look, {
        x,
        y,
        height: Math.min(320, 0.8 * look.width),
        // On screen, the charts share a legend.
        key: look.alone ? key : undefined,
        datasets: { points: points.filter((point) => !isFaint(point)), faint: points.filter(isFaint), guides },
        layers: [
          GUIDES,
          {
            data: { name: 'faint' },
            mark: { type: 'line', strokeWidth: 1, color: look.theme.ink, opacity: 0.16 },
            encoding: { ...IN_ORDER, ...TIP },
          },
          {
            data: { name: 'points' },
            mark: { type: 'line', strokeWidth: lines.length > 4 ? 1.5 : 2 },
            encoding: { ...IN_ORDER, ...strokeOf(key), ...TIP },
          },
        ],
      });
    },
  };
}
