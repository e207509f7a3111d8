import { sum } from '../../src/core/math/vector';
import { className, cutText } from '../../src/core/report/glossary';
import type { FittedReport, Report } from '../../src/core/report/report';
import { scoredRowsText } from '../../src/core/report/verdict';
import { percent } from '../../src/core/text/format';
import { counted, countText } from '../../src/core/text/wording';
import { shortNames } from '../../src/core/text/short-names';
import { labelAxis } from './axes';
import { cellLabels, tintedCells } from './cells';
import { draw, plotHeight, type Chart } from './chart';
import { classSeries, labelWidth, lettersIn } from './theme';

export function cellLabel(classes: string[], truth: number, predicted: number, rows: number): string {
  return `Truth ${classes[truth]}, predicted ${classes[predicted]}: ${counted(rows, 'row')}`;
}

/** What the matrix needs of a report, or of a scored file. */
type Classes = Pick<Report['data'], 'classes' | 'positive'>;

function outcome({ classes, positive }: Classes, truth: number, predicted: number): string {
  if (classes[truth] === positive) return truth === predicted ? 'found' : 'missed';
  return truth === predicted ? 'cleared' : 'false alarms';
}

export function confusionChart(report: Report, { confusion, threshold }: FittedReport): Chart {
  const { data } = report;
  const rule =
    data.positive === null || threshold === null
      ? 'Each gets its likeliest class.'
      : `It says ${className(data, data.positive)} above ${cutText(report, threshold)}.`;
  return matrixChart(data, confusion, `${scoredRowsText(report)}. ${rule}`);
}

export function matrixChart(data: Classes, confusion: number[][], caption: string): Chart {
  const { classes } = data;
  const size = classes.length;
  return {
    name: 'confusion',
    title: 'Confusion matrix',
    caption,
    spec(look) {
      const { theme } = look;
      const { colors } = classSeries(data, theme);
      const labelLimit = Math.min(labelWidth(classes) + 14, look.width * (size > 3 && size <= 9 ? 0.26 : 0.3));
      const room = look.width - labelLimit - 30;
      const byName = labelAxis('x', null, classes, room);
      // Slanted or long names would take the cells' room, so the columns then go by the rows' numbers.
      const byNumber =
        size > 2 &&
        (byName.axis.labelAngle !== 0 || byName.labels!.some(({ length }) => length > 2)) &&
        classes.some((label) => Number.isNaN(Number(label)));
      const [across, down] = byNumber
        ? [
            classes.map((_, k) => `${k + 1}`),
            shortNames(classes, lettersIn(labelLimit) * (size > 9 ? 1 : 2) - 3).map(
              (label, k) => `${k + 1}\u00a0${label}`,
            ),
          ]
        : [classes, classes];
      const height = size > 9 && !look.height ? Math.min(420, Math.max(room, 240)) : plotHeight(look);
      const step = Math.min(room, height) / size;
      const gap = step > 12 ? 1.5 / step : 0;
      // Sized by the largest count there could be, so that the spec holds still while the threshold moves.
      const digits = countText(Math.max(...confusion.map(sum))).length;
      const fontSize = Math.floor(Math.min(20, step * 0.55, (room / size - Math.min(14, step / 6)) / (digits * 0.64)));
      const numbered = fontSize >= 8;
      const roomy = step >= 40;
      const named = data.positive !== null && height / size >= 54 && room / size >= 68;
      // A cell with a count in it must stay pale enough to read. Without one, the tint has to say it all.
      const tint = (share: number, right: boolean) => {
        if (!numbered) return 0.3 + 0.7 * share;
        return right ? 0.12 + (theme.dark ? 0.22 : 0.32) * share : 0.07 + 0.2 * share;
      };
      const cells = confusion.flatMap((row, truth) => {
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
            column: predicted,
            row: truth,
            color: right ? colors[truth] : theme.ink,
            tint: rows ? tint(share, right) : 0.03,
            rows: rows || size <= 5 ? countText(rows) : '',
            share: total ? percent(share) : '',
            outcome: named ? outcome(data, truth, predicted) : '',
            tip: `${cellLabel(classes, truth, predicted, rows)}\n${percent(share)} of that true class`,
          };
        });
      });
      const outline = theme.highContrast && gap > 0 && { stroke: theme.ink, strokeWidth: 1 };
      return draw(look, {
        x: labelAxis('x', 'Predicted', across, room, 70),
        y: labelAxis('y', 'Truth', down, height, labelLimit),
        height,
        datasets: { cells },
        layers: [
          tintedCells({ cornerRadius: step > 24 ? 4 : 0, ...outline }),
          ...(numbered ? [cellLabels('rows', { fontSize, fontWeight: 600, dy: named ? -13 : roomy ? -7 : 0 })] : []),
          ...(roomy ? [cellLabels('share', { dy: named ? 6 : 12 })] : []),
          ...(named ? [cellLabels('outcome', { dy: 19 })] : []),
        ],
      });
    },
  };
}
