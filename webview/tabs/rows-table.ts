import { range, sum } from '../../src/core/math/vector';
import type { DrawnNode } from '../../src/core/models/diagnostics';
import { reasonText, type Reason } from '../../src/core/reasons/reason';
import { classLabel, className, tunedByFold } from '../../src/core/report/glossary';
import type { CellRows, RowFilter } from '../../src/core/report/questions';
import type { Report } from '../../src/core/report/report';
import { rowKind } from '../../src/core/report/verdict';
import { brief, fixed } from '../../src/core/text/format';
import { figureCell, figureColumns, text, type PlainTable } from '../../src/core/text/plain-table';
import { capitalised, counted, countText } from '../../src/core/text/wording';
import { scoredLineWord } from '../charts/captions';

/** A cell of the confusion matrix. */
export interface ClassPair {
  truth: number;
  predicted: number;
}

/** The rest of a wide row is a click away, in the CSV. */
const MOST_FEATURES = 40;

function rowsTitle({ data }: Report, filter: RowFilter): string {
  if ('leaf' in filter) return 'Rows in this leaf';
  const [truth, predicted] = [filter.truth, filter.predicted].map((k) => className(data, data.classes[k]));
  return filter.truth === filter.predicted ? `${truth}, rightly predicted` : `${truth}, mistaken for ${predicted}`;
}

function orderOf(filter: RowFilter): string {
  if ('leaf' in filter) return 'in the file’s order';
  return `the most ${filter.truth === filter.predicted ? 'confident' : 'confidently wrong'} first`;
}

/** The diagram is of the final fit, while the rows that are listed, and their predictions, are the held-out ones. */
export function leafRowsNote(report: Report, { counts }: DrawnNode): string {
  const { method, folds } = report.validation;
  if (method === 'training')
    return 'The training rows in this leaf, with the predictions of the tree that was fitted on them.';
  return folds > 1
    ? 'The rows that the final tree puts in this leaf. Each was predicted by a tree grown without it, so its probability may differ from the leaf’s.'
    : `The test rows that the tree sends to this leaf. The diagram counts the leaf’s ${counted(sum(counts), 'training row')}, which are not listed.`;
}

/** The reasons follow the line, a leaf's two classes and the probability. */
export const reasonsColumn = (filter: RowFilter) => ('leaf' in filter ? 4 : 2);

/** The features `first` are shown before the others. `reasons` go by line. */
export function rowsTable(
  report: Report,
  filter: RowFilter,
  { features, rows, total }: CellRows,
  first: string[] = [],
  reasons?: Map<number, Reason[]>,
): PlainTable {
  const { data } = report;
  const isLeaf = 'leaf' in filter;
  const scored = data.positive ?? (isLeaf ? undefined : data.classes[filter.predicted]);
  const towards = scored === undefined ? 'the predicted class' : classLabel(data, scored);
  const classColumns = isLeaf ? ['True class', 'Predicted'].map((label) => ({ label, align: 'left' as const })) : [];
  const [line, probability] = figureColumns(capitalised(scoredLineWord(report)), [
    scored === undefined ? 'Probability' : `P(${classLabel(data, scored)})`,
  ]);
  const isLater = (j: number) => +!first.includes(features[j]);
  const places = range(features.length)
    .sort((a, b) => isLater(a) - isLater(b))
    .slice(0, MOST_FEATURES);
  const shown = places.map((j) => features[j]);
  const types = new Map(data.features.map(({ name, type }) => [name, type]));
  const notes = [
    rows.length < total
      ? `The first ${countText(rows.length)} of ${counted(total, `${rowKind(report)} row`)}`
      : counted(total, `${rowKind(report)} row`),
    total > 1 ? `, ${orderOf(filter)}.` : '.',
    tunedByFold(report) ? ' Each row is judged at its own fold’s threshold.' : '',
    shown.length < features.length ? ` The first ${shown.length} of ${countText(features.length)} features.` : '',
    reasons && report.validation.folds > 1 ? ' A row’s reasons are those of the fit that held it out.' : '',
  ];
  return {
    title: rowsTitle(report, filter),
    columns: [
      line,
      ...classColumns,
      probability,
      ...(reasons ? [{ label: `Reasons (+ is towards ${towards})`, align: 'left' as const }] : []),
      ...shown.map((label) => ({
        label,
        align: types.get(label) === 'numeric' ? ('right' as const) : ('left' as const),
      })),
    ],
    rows: rows.map(({ line, truth, predicted, probability, values }) => [
      figureCell(line, String),
      ...(isLeaf ? [truth, predicted] : []).map((k) => text(classLabel(data, data.classes[k]))),
      figureCell(probability, fixed),
      ...(reasons ? [text(reasons.get(line)?.map(reasonText).join('; ') ?? '')] : []),
      ...places
        .map((j) => values[j])
        .map((value) => (typeof value === 'string' ? text(value) : figureCell(value, (number) => brief(number, 7)))),
    ]),
    note: notes.join(''),
  };
}

/** The fullest cell off the diagonal, or the first cell when there are no errors. */
export function commonestError(confusion: number[][]): ClassPair {
  let worst = { truth: 0, predicted: 0, rows: 0 };
  confusion.forEach((row, truth) =>
    row.forEach((rows, predicted) => {
      if (truth !== predicted && rows > worst.rows) worst = { truth, predicted, rows };
    }),
  );
  return { truth: worst.truth, predicted: worst.predicted };
}
