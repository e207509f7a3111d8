import { classLabel, className, tunedByFold } from '../../src/core/report/glossary';
import type { CellRows } from '../../src/core/report/questions';
import type { Report } from '../../src/core/report/report';
import { rowKind } from '../../src/core/report/verdict';
import { brief, count, counted, fixed } from '../../src/core/text/format';
import { figureCell, figureColumns, text, type PlainTable } from '../../src/core/text/plain-table';

/** A cell of the confusion matrix. */
export interface ClassPair {
  truth: number;
  predicted: number;
}

/** The rest of a wide row is a click away, in the CSV. */
const MOST_FEATURES = 40;

export function rowsTable(report: Report, cell: ClassPair, { features, rows, total }: CellRows): PlainTable {
  const { data } = report;
  const [truth, predicted] = [cell.truth, cell.predicted].map((k) => className(data, data.classes[k]));
  const shown = features.slice(0, MOST_FEATURES);
  const types = new Map(data.features.map(({ name, type }) => [name, type]));
  const notes = [
    rows.length < total
      ? `The first ${count(rows.length)} of ${counted(total, `${rowKind(report)} row`)}`
      : counted(total, `${rowKind(report)} row`),
    total > 1 ? `, the most ${cell.truth === cell.predicted ? 'confident' : 'confidently wrong'} first.` : '.',
    tunedByFold(report) ? ' Each row is judged at its own fold’s threshold.' : '',
    shown.length < features.length ? ` The first ${shown.length} of ${count(features.length)} features.` : '',
  ];
  return {
    title: cell.truth === cell.predicted ? `${truth}, rightly predicted` : `${truth}, mistaken for ${predicted}`,
    columns: [
      ...figureColumns('Line', [`P(${classLabel(data, data.positive ?? data.classes[cell.predicted])})`]),
      ...shown.map((label) => ({
        label,
        align: types.get(label) === 'numeric' ? ('right' as const) : ('left' as const),
      })),
    ],
    rows: rows.map(({ line, probability, values }) => [
      figureCell(line, String),
      figureCell(probability, fixed),
      ...values
        .slice(0, MOST_FEATURES)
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
