import { classLabel } from '../../src/core/report/glossary';
import type { Report } from '../../src/core/report/report';
import { scoredRowsText } from '../../src/core/report/verdict';
import { lineWord } from '../../src/core/table/file-kind';

/** " Positive class: Yes.", or nothing when there is none. */
export function positiveNote({ data }: Report): string {
  return data.positive === null ? '' : ` Positive class: ${classLabel(data, data.positive)}.`;
}

/** The rows behind AUC and the curves, which are not always those of the confusion matrix. */
export function curveRows(report: Report): string {
  return report.validation.separateCurves ? 'Rows of a separate stratified cross-validation' : scoredRowsText(report);
}

/** "line", or "row" where the file of the scored rows has no lines. */
export const scoredLineWord = ({ data }: Report) => lineWord(data.testFile ?? data.file);
