import { MODEL_TITLES, type ModelName } from '../plan/plan';
import { counted, fixed, thresholdText } from '../text/format';
import { figureCell, figureColumns, text, type PlainTable } from '../text/plain-table';
import { METRIC_TITLES, SHOWN_METRICS } from './glossary';
import type { Performance, Scoring } from './scoring';

export function scoringSummary({ rows, flagged, threshold }: Scoring, model: ModelName, file?: string): string {
  const cut = threshold === null ? '' : ` at threshold ${thresholdText(threshold)}`;
  const notes = flagged > 0 ? ` See the note on ${counted(flagged, 'row')}.` : '';
  return `${MODEL_TITLES[model]} scored ${counted(rows, 'row')}${file ? ` of ${file}` : ''}${cut}.${notes}`;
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
