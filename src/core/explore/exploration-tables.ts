// The words and tables that the Explore tab and `classify describe` share.
import { sum } from '../math/vector';
import type { Reading } from '../plan/plan';
import { brief, fixed, percent } from '../text/format';
import { figureCell, figureColumns, text, type PlainTable } from '../text/plain-table';
import { counted, countText, listed, shortened } from '../text/wording';
import type { Correlations, Distribution, Exploration, ExploredColumn, TableAnswer } from './exploration';

export const typeName = ({ type, time }: ExploredColumn) => time ?? (type === 'numeric' ? 'number' : 'category');

/** A value or a bin's edge, in full. Four digits may be a year, and take no comma. */
export function valueText(value: number): string {
  return Number.isSafeInteger(value) && Math.abs(value) >= 1e4
    ? countText(value)
    : String(Number(value.toPrecision(14)));
}

export const edgeTexts = ({ edges, time }: NonNullable<Distribution['scale']>) => time?.labels ?? edges.map(valueText);

export function roleText({ role, reason }: Reading['columns'][number]): string {
  return role === 'unused' ? `left out${reason ? `: ${reason}` : ''}` : role;
}

/** The classes, or the one group of a table that is not split. */
export const groupNames = ({ classes }: Exploration) => (classes.length ? classes : ['All rows']);

const isTraining = ({ omitted, config, response }: Exploration) =>
  omitted.test > 0 || (response !== null && config.validation.method === 'file');

/** "392 rows", or "985 training rows". */
export const shownRowsText = (exploration: Exploration) =>
  counted(exploration.rowsShown, isTraining(exploration) ? 'training row' : 'row');

/** Which rows are shown, and why the others are not. */
export function omittedText(exploration: Exploration): string {
  const { omitted, response, rowsRead, config } = exploration;
  const causes = [
    omitted.filtered && `${countText(omitted.filtered)} that the filter leaves out`,
    omitted.unlabelled && `${countText(omitted.unlabelled)} with no class of ${shortened(response!)}`,
    omitted.incomplete && `${countText(omitted.incomplete)} with a missing cell`,
    omitted.test && counted(omitted.test, 'test row'),
    isTraining(exploration) && config.validation.method === 'file' && 'the test file',
  ].filter((cause) => typeof cause === 'string');
  if (causes.length === 0) return rowsRead === 1 ? '1 row.' : `All ${countText(rowsRead)} rows.`;
  const why = isTraining(exploration) ? ' Columns chosen by looking at the test rows would flatter the test.' : '';
  return `${shownRowsText(exploration)}. Not shown: ${listed(causes)}.${why}`;
}

export function aloneNote({ sampled }: TableAnswer<'aucs'>): string {
  const sample = sampled ? `, on a sample of ${countText(sampled)} rows` : '';
  return `AUC alone is cross-validated${sample}: 0.5 is chance, and 1 parts the classes fully.`;
}

export function exploredColumnsTable(exploration: Exploration, alone?: TableAnswer<'aucs'>): PlainTable {
  const { reading, response } = exploration;
  const aucs = response === null ? undefined : alone?.aucs;
  const hasFormulas = reading.columns.some(({ formula }) => formula);
  const left = (label: string) => ({ label, align: 'left' as const });
  return {
    title: 'Columns',
    columns: [
      left('Column'),
      left('Type'),
      ...['Missing', ...(aucs ? ['AUC alone'] : [])].map((label) => ({ label, align: 'right' as const })),
      left('Use'),
      ...(hasFormulas ? [left('Formula')] : []),
    ],
    rows: reading.columns.map((column, j) => [
      text(column.name),
      text(typeName(column)),
      figureCell(column.missing, countText),
      ...(aucs ? [figureCell(aucs[j], fixed)] : []),
      text(roleText(column)),
      ...(hasFormulas ? [text(column.formula ?? '')] : []),
    ]),
    note: aucs && aloneNote(alone!),
  };
}

const FIGURES = { min: 'Min', q1: 'Q1', median: 'Median', mean: 'Mean', q3: 'Q3', max: 'Max', sd: 'SD' };

/** A number's summary, with a row for each class. */
export function numbersTable(
  exploration: Exploration,
  name: string,
  { summaries = [], missing }: Distribution,
): PlainTable {
  const keys = Object.keys(FIGURES) as (keyof typeof FIGURES)[];
  return {
    title: `Summary of ${name}`,
    columns: figureColumns(exploration.response ?? 'Rows', [...Object.values(FIGURES), 'Missing']),
    rows: summaries.map((summary, k) => [
      text(groupNames(exploration)[k]),
      ...keys.map((key) => figureCell(summary?.[key], (value) => brief(value))),
      figureCell(missing[k], countText),
    ]),
  };
}

/** The bins, and then the rare levels as one. */
export function filledBars({ bins, others }: Distribution): Distribution['bins'] {
  return others ? [...bins, { label: `(${countText(others.levels)} others)`, counts: others.counts }] : bins;
}

/** Those, and last the missing cells if there are any. */
export function barsOf(distribution: Distribution): Distribution['bins'] {
  const { missing } = distribution;
  return [...filledBars(distribution), ...(sum(missing) > 0 ? [{ label: '(missing)', counts: missing }] : [])];
}

/** R's `table`, with the positive class's share of each row. */
export function countsTable(exploration: Exploration, name: string, distribution: Distribution): PlainTable {
  const { classes, positive, response } = exploration;
  const k = positive === null ? -1 : classes.indexOf(positive);
  return {
    title: `Counts of ${name}${response === null ? '' : ` by ${response}`}`,
    columns: figureColumns(name, [
      ...(classes.length ? classes : ['Rows']),
      ...(k < 0 ? [] : [`Share of ${positive}`]),
    ]),
    rows: barsOf(distribution).map(({ label, counts }) => [
      text(label),
      ...counts.map((rows) => figureCell(rows, countText)),
      ...(k < 0 ? [] : [figureCell(sum(counts) ? counts[k] / sum(counts) : null, (share) => percent(share))]),
    ]),
  };
}

export function searchedNote({ response }: Exploration, { numbers, searched }: Correlations): string {
  const which =
    response === null ? `first ${countText(searched)}` : `${countText(searched)} with the highest AUC alone`;
  const some = searched < numbers ? ` Of ${countText(numbers)} numbers, the ${which} were searched.` : '';
  return `Pearson’s r, on the rows that have both cells.${some}`;
}

export function strongestTable(exploration: Exploration, correlations: Correlations): PlainTable {
  return {
    title: 'Strongest correlations',
    columns: [{ label: 'Column', align: 'left' }, ...figureColumns('With', ['r', 'Rows'])],
    rows: correlations.strongest.map(({ x, y, r, rows }) => [
      text(x),
      text(y),
      figureCell(r, fixed),
      figureCell(rows, countText),
    ]),
    note: searchedNote(exploration, correlations),
  };
}
