import { definitionOf } from '../models/registry';
import type { PlainTable } from '../text/plain-table';
import { className } from './glossary';
import type { FittedReport, Report } from './report';

/** The summary of a model's final fit, in the order that R prints it. */
export function summaryTables({ data }: Report, { name, fit }: FittedReport): PlainTable[] {
  return definitionOf(name).tables(fit, { positive: data.positive, className: (label) => className(data, label) });
}
