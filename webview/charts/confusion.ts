import { sum } from '../../src/core/math/vector';
import { count, counted, percent, thresholdText } from '../../src/core/report/format';
import type { FittedReport, Report } from '../../src/core/report/report';
import { scoredRows } from '../../src/core/report/verdict';
import { labelAxis, squareHeight } from './axes';
import { draw, SPAN, TIP, type Chart, type Layer } from './chart';
import { classColor, labelWidth } from './theme';

export function cellLabel(classes: string[], truth: number, predicted: number, rows: number): string {
  return `Truth ${classes[truth]}, predicted ${classes[predicted]}: ${counted(rows, 'row')}`;
}

function outcome({ classes, positive }: Report['data'], truth: number, predicted: number): string {
  if (classes[truth] === positive) return truth === predicted ? 'found' : 'missed';
  return truth === predicted ? 'cleared' : 'false alarms';
}

function rule(report: Report, { threshold }: FittedReport): string {
  const { data, thresholdRule, validation } = report;
  if (data.positive === null || threshold === null) return 'Each row gets its likeliest class.';
  const cut = thresholdRule && validation.folds > 1 ? 'each fold’s tuned threshold' : thresholdText(threshold);
  return `Positive class: ${data.positive}, predicted where its probability is above ${cut}.`;
}

export function confusionChart(report: Report, model: FittedReport): Chart {
  const { classes } = report.data;
  const size = classes.length;
  return {
    name: 'confusion',
    title: 'Confusion matrix',
    caption: `${scoredRows(report)}. ${rule(report, model)}`,
    spec(look) {
      const { theme } = look;
      const labelLimit = Math.min(labelWidth(classes) + 14, look.width * 0.3);
      const room = look.width - labelLimit - 30;
      const height = size > 9 ? Math.min(420, Math.max(room, 240)) : squareHeight(look.width);
      const step = Math.min(room, height) / size;
      const gap = step > 12 ? 1.5 / step : 0;
      // Sized by the largest count there could be, so that the spec holds still while the threshold moves.
      const digits = count(Math.max(...model.confusion.map(sum))).length;
      const fontSize = Math.floor(Math.min(20, step * 0.55, (room / size - Math.min(14, step / 4)) / (digits * 0.7)));
      const numbered = fontSize >= 8;
      const roomy = step >= 40;
      const named = report.data.positive !== null && step >= 68;
      // A cell with a count in it must stay pale enough to read. Without one, the tint has to say it all.
      const tint = (share: number, right: boolean) => {
        if (!numbered) return 0.3 + 0.7 * share;
        return right ? 0.12 + (theme.dark ? 0.22 : 0.32) * share : 0.07 + 0.2 * share;
      };
      const cells = model.confusion.flatMap((row, truth) => {
        const total = sum(row);
        return row.flatMap((rows, predicted) => {
          if (rows === 0 && size > 20) return [];
          const share = total ? rows / total : 0;
          const right = truth === predicted;
          return {
            x: predicted - 0.5 + gap,
            x2: predicted + 0.5 - gap,
            y: truth - 0.5 + gap,
            y2: truth + 0.5 - gap,
            truth,
            predicted,
            color: right ? classColor(truth, theme) : theme.ink,
            tint: rows ? tint(share, right) : 0.03,
            rows: rows || size <= 5 ? count(rows) : '',
            share: total ? percent(share) : '',
            outcome: named ? outcome(report.data, truth, predicted) : '',
            tip: `${cellLabel(classes, truth, predicted, rows)}\n${percent(share)} of that true class`,
          };
        });
      });
      const label = (field: string, mark: object): Layer => ({
        data: { name: 'cells' },
        mark: { type: 'text', ...mark },
        encoding: { x: { field: 'predicted' }, y: { field: 'truth' }, text: { field }, ...TIP },
      });
      const outline = theme.highContrast && gap > 0 && { stroke: theme.ink, strokeWidth: 1 };
      return draw(look, {
        x: labelAxis('x', 'Predicted', classes, room, 70),
        y: labelAxis('y', 'Truth', classes, height, labelLimit),
        height,
        datasets: { cells },
        layers: [
          {
            data: { name: 'cells' },
            mark: { type: 'rect', cornerRadius: step > 24 ? 4 : 0, ...outline },
            encoding: {
              ...SPAN,
              ...TIP,
              fill: { field: 'color', scale: null },
              fillOpacity: { field: 'tint', type: 'quantitative', scale: null },
            },
          },
          ...(numbered ? [label('rows', { fontSize, fontWeight: 600, dy: named ? -14 : roomy ? -7 : 0 })] : []),
          ...(roomy ? [label('share', { dy: named ? 8 : 12 })] : []),
          ...(named ? [label('outcome', { dy: 22 })] : []),
        ],
      });
    },
  };
}
