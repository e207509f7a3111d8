import { definitionOf } from '../models/registry';
import { countText } from '../text/wording';
import type { Cell, PlainTable } from '../text/plain-table';
import { className } from './glossary';
import type { FittedReport, Report } from './report';

/** Nobody reads through a list of more terms than this, so it starts with the most informative. */
export const MANY_TERMS = 200;

export interface SummaryTable extends PlainTable {
  /** Where the table lists many terms: each row's term, in the table's new order. Other rows, which come first, have none. */
  terms?: (string | undefined)[];
}

/** Finds the rank of the feature behind a term, which is named `feature` or `feature=level`. */
function termRanks({ features, byRelevance = [] }: Report['data']): (term: string) => number | undefined {
  const ranks = new Map(byRelevance.map((feature, rank) => [features[feature].name, rank]));
  return (term) => {
    for (let end = term.length; end > 0; end = term.lastIndexOf('=', end - 1)) {
      const rank = ranks.get(term.slice(0, end));
      if (rank !== undefined) return rank;
    }
    return undefined;
  };
}

/** A row's term is the last of its leading text cells. */
function mostRelevantFirst(table: PlainTable, rankOf: (term: string) => number | undefined): SummaryTable {
  const place = table.columns.findIndex(({ align }) => align === 'right') - 1;
  if (table.rows.length <= MANY_TERMS || place < 0) return table;
  const entry = (row: Cell[]) => ({ row, term: row[place].text, rank: rankOf(row[place].text) ?? -1 });
  const entries = table.rows.map(entry).sort((a, b) => a.rank - b.rank);
  const terms = entries.map(({ term, rank }) => (rank < 0 ? undefined : term));
  const { size } = new Set(terms.filter(Boolean));
  if (size <= MANY_TERMS) return table;
  const order = `The ${countText(size)} terms start with those that alone say most about the class.`;
  return { ...table, rows: entries.map(({ row }) => row), terms, note: `${table.note ?? ''} ${order}`.trim() };
}

/** The summary of a model's final fit, in the order that R prints it. */
export function summaryTables({ data }: Report, { fit }: FittedReport): SummaryTable[] {
  const rankOf = termRanks(data);
  return definitionOf(fit.kind)
    .tables(fit, { positive: data.positive, className: (label) => className(data, label) })
    .map((table) => mostRelevantFirst(table, rankOf));
}
