import { formulaLines, type FormulasInUse } from '../../src/core/report/formulas-in-use';
import { MACRO_NOTE, METRIC_TITLES, SHOWN_METRICS, type ShownMetric } from '../../src/core/report/glossary';
import type { SavedFeature, SavedModelSummary } from '../../src/core/report/saved-summary';
import { brief, fixed } from '../../src/core/text/format';
import { figureCell, figureColumns, interval, text, type PlainTable } from '../../src/core/text/plain-table';
import { counted, listed, shortened } from '../../src/core/text/wording';

/** "7,043 held-out rows" */
export function measuredRows({ validation }: SavedModelSummary): string {
  return counted(validation.rows, validation.heldOut ? 'held-out row' : 'training row');
}

/** Those that stand beside the matrix. */
export const KEY_METRICS: ShownMetric[] = [
  'roc_auc',
  'accuracy',
  'sensitivity',
  'specificity',
  'precision',
  'kap',
  'mn_log_loss',
];

export function savedMetricsTable(summary: SavedModelSummary, shown = SHOWN_METRICS): PlainTable {
  const { metrics, intervals, validation, positive } = summary;
  const averages = positive === null ? MACRO_NOTE : '';
  return {
    title: 'Metrics',
    columns: figureColumns('Metric', ['Value', '95% interval']),
    rows: shown
      .filter((name) => metrics[name] !== undefined)
      .map((name) => [text(METRIC_TITLES[name]), figureCell(metrics[name], fixed), interval(intervals[name], fixed)]),
    note: `On ${measuredRows(summary)} (${validation.label}).${averages}`,
  };
}

const TYPE_NAMES = { numeric: 'number', categorical: 'category', date: 'time' };

function valuesOf(feature: SavedFeature): string {
  if (feature.type === 'date') return feature.hasDays ? 'dates' : 'times of day';
  if (feature.type === 'categorical') return listed(feature.levels.map(shortened));
  const range = feature.range.map((end) => brief(end, 6)).join(' to ');
  return feature.units.length > 0 ? `${range}, in ${listed(feature.units)}` : range;
}

export function formulasTable(formulas: FormulasInUse): PlainTable {
  return {
    title: 'Its formulas',
    columns: ['Kind', 'Formula'].map((label) => ({ label, align: 'left' })),
    rows: formulaLines(formulas).map((line) => line.map(text)),
    note: formulas.filter && 'The filter chose the rows that it was fitted on. It scores every row of a new file.',
  };
}

export function inputsTable({ features }: SavedModelSummary): PlainTable {
  return {
    title: 'The columns that it needs',
    columns: ['Column', 'Type', 'In the training rows'].map((label) => ({ label, align: 'left' })),
    rows: features.map((feature) => [feature.name, TYPE_NAMES[feature.type], valuesOf(feature)].map(text)),
    note: 'A file to score needs them by these names, in any order. Its other columns are kept as they are.',
  };
}
