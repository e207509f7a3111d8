import { definitionOf, MODEL_TITLES, type ModelName } from '../models/registry';
import type { Shift } from '../predict/shifts';
import { counted, fixed, percent, significant, thresholdText } from '../text/format';
import { figureCell, figureColumns, text, type PlainTable } from '../text/plain-table';
import { listed, quote, shortened } from '../text/wording';
import { MACRO_NOTE, METRIC_TITLES, SHOWN_METRICS } from './glossary';
import type { Performance, SavedModelSummary, Scoring } from './scoring';

export function scoringSummary({ model, rows, flagged, threshold }: Scoring, file?: string): string {
  const cut = threshold === null ? '' : ` at threshold ${thresholdText(threshold)}`;
  const notes = flagged > 0 ? ` See the note on ${counted(flagged, 'row')}.` : '';
  return `${MODEL_TITLES[model]} scored ${counted(rows, 'row')}${file ? ` of ${file}` : ''}${cut}.${notes}`;
}

/** The share predicted as the positive class, or as each of several classes, beside its true share of the training rows. */
export function sharesText({ shares, positive }: Scoring): string {
  const shown = shares.filter((share) => positive === null || share.class === positive);
  const phrases = shown.map(
    (share) =>
      `${quote(share.class)} for ${percent(share.predicted, 1)} (truly ${percent(share.training, 1)} of the training rows)`,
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

export function scoringMetricsTable({ rows, metrics, confusion }: Performance, model: ModelName): PlainTable {
  const shown = SHOWN_METRICS.filter((name) => metrics[name] !== undefined);
  return {
    title: 'Metrics',
    columns: figureColumns('Metric', [MODEL_TITLES[model]]),
    rows: shown.map((name) => [text(METRIC_TITLES[name]), figureCell(metrics[name], fixed)]),
    note: `On the ${counted(rows, 'row')} whose class is known.${confusion.length > 2 ? MACRO_NOTE : ''}`,
  };
}

/** What to say before saving a model whose file holds the training rows. Undefined for any other model. */
export function holdsRowsText(model: ModelName): string | undefined {
  if (!definitionOf(model).holdsRows) return undefined;
  return `A saved ${MODEL_TITLES[model]} model holds the features and class of every training row. Share it only as you would the table.`;
}

/** A few labels of one row are ordinary. More may be names. */
const MOST_LONE_LABELS = 4;

/** What a saved file gives away of single rows, if anything. */
export function disclosureText({ model, features }: SavedModelSummary): string | undefined {
  const lone = features.flatMap((one) =>
    one.type === 'categorical' && one.loneLevels > MOST_LONE_LABELS
      ? `${counted(one.loneLevels, 'label')} of ${shortened(one.name)}`
      : [],
  );
  const text = `The file lists ${listed(lone)} that one row each has, and may give away those rows' classes. If they name people, leave the column out and save again.`;
  return holdsRowsText(model) ?? (lone.length > 0 ? text : undefined);
}
