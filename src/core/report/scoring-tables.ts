import { definitionOf, MODEL_TITLES, type ModelName } from '../models/registry';
import type { Shift } from '../predict/shifts';
import { counted, fixed, percent, significant, thresholdText } from '../text/format';
import { figureCell, figureColumns, text, type PlainTable } from '../text/plain-table';
import { listed, quote, shortened } from '../text/wording';
import { METRIC_TITLES, SHOWN_METRICS } from './glossary';
import type { Performance, Scoring } from './scoring';

export function scoringSummary({ rows, flagged, threshold }: Scoring, model: ModelName, file?: string): string {
  const cut = threshold === null ? '' : ` at threshold ${thresholdText(threshold)}`;
  const notes = flagged > 0 ? ` See the note on ${counted(flagged, 'row')}.` : '';
  return `${MODEL_TITLES[model]} scored ${counted(rows, 'row')}${file ? ` of ${file}` : ''}${cut}.${notes}`;
}

/** The share predicted as the positive class, or as each of several classes, beside the training rows' share. */
export function sharesText({ shares, positive }: Scoring): string {
  const shown = shares.filter((share) => positive === null || share.class === positive);
  const phrases = shown.map(
    (share) =>
      `${quote(share.class)} for ${percent(share.predicted, 1)} (training rows: ${percent(share.training, 1)})`,
  );
  return `It predicts ${listed(phrases, 12)}.`;
}

function shiftRow({ column, measure, level = '', training, scored, size }: Shift) {
  const what = { mean: 'mean', level: `share of ${quote(level)}`, missing: 'share missing' }[measure];
  const format = (value: number) => (measure === 'mean' ? significant(value) : percent(value, 1));
  const figures = [figureCell(training, format), figureCell(scored, format)];
  return [text(`${shortened(column)}, ${what}`), ...figures, figureCell(size, (value) => fixed(value, 2))];
}

/** Has no rows when no column has shifted. */
export function shiftsTable({ shifts }: Scoring): PlainTable {
  return {
    title: 'Columns that have shifted most',
    columns: figureColumns('Column', ['Training', 'New rows', 'Shift']),
    rows: shifts.map(shiftRow),
    note: 'The shift is in standard deviations. The model may do less well on rows unlike those it learnt from.',
  };
}

export function scoringMetricsTable({ rows, metrics }: Performance, model: ModelName): PlainTable {
  const shown = SHOWN_METRICS.filter((name) => metrics[name] !== undefined);
  return {
    title: 'Metrics',
    columns: figureColumns('Metric', [MODEL_TITLES[model]]),
    rows: shown.map((name) => [text(METRIC_TITLES[name]), figureCell(metrics[name], fixed)]),
    note: `On the ${counted(rows, 'row')} whose class is known.`,
  };
}

/** What to say before saving a model whose file holds the training rows. Undefined for any other model. */
export function holdsRowsText(model: ModelName): string | undefined {
  if (!definitionOf(model).holdsRows) return undefined;
  return `A saved ${MODEL_TITLES[model]} model holds the features and class of every training row. Share it only as you would the table.`;
}
