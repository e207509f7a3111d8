// Held-out rows as points, over the regions or LDA's projection.
import { sum } from '../../src/core/math/vector';
import type { Points } from '../../src/core/report/held-out';
import type { Report } from '../../src/core/report/report';
import { rowKind } from '../../src/core/report/verdict';
import { percent } from '../../src/core/text/format';
import { capitalised, counted, countText } from '../../src/core/text/wording';
import { scoredLineWord } from './captions';
import { bySeries, symbolOf, TIP, type Layer } from './chart';
import type { Series, Theme } from './theme';

/** A class is rare when it has less than this part of what an equal share of the rows would be. */
const RARE_SHARE = 0.1;

type Row = Points['rows'][number];

/** Under a rule each fold has its own threshold, and only the row itself knows its prediction. */
function predictedAt({ data, thresholdRule }: Report, threshold: number | null, row: Row): number {
  if (data.positive === null || threshold === null || thresholdRule) return row.predicted;
  const positive = data.classes.indexOf(data.positive);
  return row.probability > threshold ? positive : 1 - positive;
}

/** Each row's marks are made once, since a live view keeps the mark of a row that is the same object. */
const marked = new WeakMap<Points, { faint: object[]; bold: object[] }>();

/**
 * Every row, faint, and the errors again on top. The faint marks owe nothing to the model or the threshold, so that a
 * change of either leaves most of the chart alone.
 */
export function pointData(
  report: Report,
  threshold: number | null,
  points: Points,
  place = (row: Row, _i: number) => ({ x: row.x, y: row.y }),
  markErrors = true,
) {
  const { classes, positive } = report.data;
  const word = capitalised(scoredLineWord(report));
  const mark = (row: Row, i: number, more = '') => {
    return { ...place(row, i), k: row.truth, line: row.line, tip: `${word} ${row.line}: ${classes[row.truth]}${more}` };
  };
  const asError = (row: Row, i: number) =>
    mark(row, i, `\nP(${positive ?? classes[row.predicted]}) = ${percent(row.probability, 1)}`);
  if (!marked.has(points)) marked.set(points, { faint: points.rows.map((row, i) => mark(row, i)), bold: [] });
  const { faint, bold } = marked.get(points)!;
  const errors = points.rows.flatMap((row, i) =>
    !markErrors || predictedAt(report, threshold, row) === row.truth ? [] : (bold[i] ??= asError(row, i)),
  );
  return { points: faint, errors };
}

/** `area` is the plot's, in square pixels. */
export function pointLayers(
  { classCounts }: Report['data'],
  series: Series,
  theme: Theme,
  rows: number,
  area: number,
): Layer[] {
  const size = Math.round(Math.max(8, Math.min(36, area / 5 / (rows + 1))));
  const mark = { type: 'point', filled: true, opacity: 1 } as const;
  // The browser paints thousands of marks far faster with a faint fill than with an opacity of their own.
  const encoding = { ...symbolOf(series), ...TIP };
  // A rare class's few points would be lost among the others.
  const sizes = classCounts.map((count) =>
    count < (RARE_SHARE * sum(classCounts)) / classCounts.length ? Math.max(size, 40) : size,
  );
  const bySize = (factor: number) => ({
    ...encoding,
    size: { ...bySeries(sizes.map((one) => one * factor)), type: 'ordinal' as const },
  });
  return [
    {
      data: { name: 'points' },
      mark: { ...mark, fillOpacity: theme.highContrast || rows < 700 ? 0.7 : 0.6 },
      encoding: bySize(1),
    },
    {
      data: { name: 'errors' },
      mark: { ...mark, stroke: theme.ink, strokeWidth: size > 14 ? 1.2 : 0.5 },
      encoding: bySize(1.7),
    },
  ];
}

export function pointsNote(report: Report, { rows, sampled, total, favoursRare }: Points, markErrors: boolean): string {
  if (!rows.length) return '';
  const sample = sampled < total ? `${countText(sampled)} of ` : '';
  const unplaced =
    rows.length < sampled
      ? `; ${countText(sampled - rows.length)}${sample && ' of that sample'} missing or off the chart`
      : '';
  return `Points: ${sample}${counted(total, `${rowKind(report)} row`)} in their true classes${favoursRare ? ', and more of the rare ones' : ''}${markErrors ? ', errors in bold' : ''}${unplaced}.`;
}
