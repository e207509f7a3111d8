// The notes as a page words them. The panel's notes quote cells and say what to edit, and a page may do neither. So a
// message passes only if its kind is listed here as holding no more than names, counts and the page's own labels.
import { titleOf } from '../../models/identity';
import type { Note } from '../../problem';
import type { ModelReport, Report } from '../../report/report';
import { durationText } from '../../text/format';
import { counted, listed, shortened } from '../../text/wording';

/** `columns` lists the note's own. With no message, the note is left out. */
type Wording = (columns: string, note: Note, report: Report) => string | undefined;

const AS_WRITTEN = [
  'no-header date-serials imputed codes skewed not-a-date rare-positive subjects lumped unseen-level unseen-class',
  'one-class-test order baseline aliased collinear separation regularized few-rows glm-warning empty-level no-spread still-gaining',
].flatMap((codes) => codes.split(' '));

/** The data file's rows, without a test file's. */
export const tableRows = ({ rowsRead, testRowsRead = 0 }: Report['data']) => rowsRead - testRowsRead;

/** The data file's rows that pass the filter and are still not used. */
export const droppedRows = (data: Report['data']) =>
  tableRows(data) - (data.filter?.rowsLeftOut ?? 0) - (data.rowsUsed - (data.testRows ?? 0));

const toldElsewhere = () => undefined;

const WORDINGS: Record<string, Wording> = {
  ...Object.fromEntries(AS_WRITTEN.map((code): [string, Wording] => [code, (_, { message }) => message])),
  'left-out': toldElsewhere,
  filtered: toldElsewhere,
  'unused-setting': toldElsewhere,
  'skipped-lines': () => 'Some lines above or under the table were skipped.',
  'header-rows': () => 'Several lines were read as one header.',
  uncalculated: () => 'Some formulas of the workbook have no saved value, and were read as missing.',
  'dropped-rows': (_, { place }, { data }) =>
    place?.file === 'other' || droppedRows(data) === 0
      ? 'Some rows of the test file were left out, for lack of a known class or of another cell.'
      : `${counted(droppedRows(data), 'row was', 'rows were')} left out, for lack of a usable class or of another cell.`,
  'rare-class': (_, { place }) =>
    place?.file === 'config'
      ? 'A class has under five rows, and so small a class can swing the figures.'
      : 'Rows whose class occurs only once were left out.',
  'decimal-mark': (columns) =>
    columns
      ? `Numbers in ${columns} have another decimal mark than the rest, and were read as text.`
      : 'No number in the file settles its decimal mark, so some may have been misread.',
  'not-a-number': (columns) => `Some cells${columns && ` of ${columns}`} are not numbers, and were read as missing.`,
  'mostly-numbers': (columns) => `Stray cells caused ${columns} to be read as text, not numbers.`,
  'missing-code': (columns) => `Codes far from the other values of ${columns} were read as missing.`,
  outlier: (columns) => `A few cells of ${columns} lie far from the other values, and can sway the fit.`,
  unit: (columns) => `The cells of ${columns} were read as numbers, without their unit.`,
  'mixed-units': (columns) => `The amounts in ${columns} mix units, and were read as they stand.`,
  'mixed-percent': () => 'Some percentages lack their sign, and may have been misread.',
  'merged-labels': (columns) => `Different spellings in ${columns} were read as one label.`,
  'case-variants': (columns) => `Labels of ${columns} that differ only in case were kept apart.`,
  'similar-labels': (columns) => `Labels of ${columns} that differ only by a period were kept apart.`,
  undefined: () => 'A formula has no value in some rows, as log(0) has none, and counts there as missing.',
  undecided: () => 'The condition that picks the test rows is missing for some rows, which only train.',
  undated: (columns) => `Some rows have no readable time in ${columns}. They count as the earliest, and only train.`,
  'unlike-training': (columns) => `In the test file, ${columns} is unlike the training file’s.`,
  duplicates: (_, { severity }) =>
    severity === 'warning'
      ? 'Some rows repeat another, and are tested while their copy trains. That flatters the model.'
      : 'Some rows repeat another. None is tested while its copy trains.',
  leak: (columns, _, { data }) => `${shortened(data.response)} may be given away by ${columns}.`,
  dominant: (columns) => `${columns} carries most of the skill, which holds only if it is known before the outcome.`,
  'threshold-unmet': () => 'On some training sets no threshold meets the rule, so the nearest is used.',
  'no-split': () => 'A tree has no split, so it gives every row the same probabilities.',
};

export function pageNotes(report: Report): Note[] {
  const worded = report.notes.flatMap((note) => {
    const { code, severity, columns } = note;
    const unknown = () => `A check of the table, “${code}”, has a remark that is not shown here.`;
    const message = (WORDINGS[code] ?? unknown)(listed((columns ?? []).map(shortened)), note, report);
    return message ? { code, severity, columns, message } : [];
  });
  // Several causes can come to one sentence, which then has the gravest one's severity.
  const gravestFirst = worded.sort((a, b) => Number(a.severity === 'info') - Number(b.severity === 'info'));
  return gravestFirst.filter((note) => note === gravestFirst.find(({ message }) => message === note.message));
}

/** A model's entry without its fixes, or its fault, which may quote a cell. */
export function pageModel(model: ModelReport): ModelReport {
  const title = titleOf(model.name);
  if (model.status === 'ok') return { ...model, betterThreshold: undefined };
  if (model.status === 'failed') return { ...model, error: `${title} could not be fitted.`, fixes: undefined };
  const message = `${title} was not run, since it would take about ${durationText(model.estimatedSeconds)}.`;
  return { ...model, message, fixes: [] };
}
