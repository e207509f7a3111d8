import { isNearShare, rowsInShare } from '../metrics/top-rows';
import { MODEL_TITLES } from '../models/registry';
import type { Shift } from '../predict/shifts';
import { exactPercent, fixed, percent, significant, thresholdText } from '../text/format';
import { figureCell, figureColumns, text, type PlainTable } from '../text/plain-table';
import { counted, countText, listed, quote, shortened } from '../text/wording';
import { className, MACRO_NOTE, METRIC_TITLES, SHOWN_METRICS } from './glossary';
import { hitsText } from './payoff';
import type { Performance, Scoring, TopList } from './scoring';

function scoringSummary({ model, rows, flagged, threshold, top }: Scoring, file?: string): string {
  const cut = threshold === null || top ? '' : ` at threshold ${thresholdText(threshold)}`;
  const notes = flagged > 0 ? ` See the note on ${counted(flagged, 'row')}.` : '';
  return `${MODEL_TITLES[model]} scored ${counted(rows, 'row')}${file ? ` of ${file}` : ''}${cut}.${notes}`;
}

/** The share predicted as the positive class, or as each of several classes, beside its true share of the training rows. */
function sharesText({ shares, positive }: Scoring): string {
  const shown = shares.filter((share) => positive === null || share.class === positive);
  const phrases = shown.map(
    (share) =>
      `${quote(share.class)} for ${percent(share.predicted, 1)} (truly ${percent(share.training, 1)} of the training rows)`,
  );
  return `It predicts ${listed(phrases, 12)}.`;
}

/** A saved threshold is a probability, so a file that scores higher or lower gets another share. */
function missedShareText({ rows, shares, positive, topShare }: Scoring): string | undefined {
  const picked = rows * (shares.find((share) => share.class === positive)?.predicted ?? 0);
  if (!topShare || isNearShare(Math.round(picked), rowsInShare(topShare, rows))) return undefined;
  const share = exactPercent(topShare);
  return `The threshold was tuned to pick ${share}. For just that share of this file, ask for its top ${share}.`;
}

function topVerdictOf(scoring: Scoring, { class: label, rows, hits }: TopList): string {
  if (rows === scoring.rows) {
    return `The list is the whole file, likeliest to be ${className(scoring, label)} first.`;
  }
  const top = rows === 1 ? 'The top row' : `The top ${countText(rows)}`;
  if (!hits?.positives) return `${top} ${rows === 1 ? 'is' : 'are'} the likeliest to be ${className(scoring, label)}.`;
  const subject = hits.rows < rows ? `Of the top ${countText(rows)}, the ${countText(hits.rows)} of known class` : top;
  return `${subject} ${hits.rows === 1 ? 'holds' : 'hold'} ${hitsText(scoring, label, hits, hits.positives)}.`;
}

function topDetails({ rows, probabilities, tie }: TopList): string[] {
  const [last, first] = probabilities.map((probability) => percent(probability, 1));
  const whose = rows === 1 ? 'Its' : 'Their';
  const range = first === last ? `probability is ${first}` : `probabilities run from ${first} down to ${last}`;
  const tied =
    tie &&
    `The cut falls among ${countText(tie.rows)} rows that tie, and keeps the first ${countText(tie.kept)} in the file.`;
  return [`${whose} ${range}.`, ...(tied ? [tied] : [])];
}

/** What was scored and what came of it. A list of top rows has no use for the threshold. */
export function scoringVerdict(scoring: Scoring, file?: string): string {
  const { top } = scoring;
  const outcome = top
    ? [topVerdictOf(scoring, top), ...topDetails(top)]
    : [sharesText(scoring), missedShareText(scoring)];
  const summary = scoringSummary(scoring, file);
  return (top ? [...outcome, summary] : [summary, ...outcome]).filter(Boolean).join(' ');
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

const WITHOUT_THRESHOLD = ['roc_auc', 'pr_auc', 'average_precision', 'mn_log_loss', 'brier_class'] as const;

export function scoringMetricsTable({ rows, metrics, confusion }: Performance, { model, top }: Scoring): PlainTable {
  const shown = (top ? WITHOUT_THRESHOLD : SHOWN_METRICS).filter((name) => metrics[name] !== undefined);
  return {
    title: 'Metrics',
    columns: figureColumns('Metric', [MODEL_TITLES[model]]),
    rows: shown.map((name) => [text(METRIC_TITLES[name]), figureCell(metrics[name], fixed)]),
    note: `On the ${counted(rows, 'row')} whose class is known.${confusion.length > 2 ? MACRO_NOTE : ''}`,
  };
}
