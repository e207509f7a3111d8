import { counted } from '../text/wording';
import type { Report } from './report';

/** A config's formulas, as they are written. `terms` is empty when each feature is a term as it stands. */
export interface FormulasInUse {
  filter?: string;
  derived: { name: string; formula: string }[];
  terms: string[];
}

export function formulasOf({ filter, reading, terms = [] }: Report['data']): FormulasInUse {
  const derived = reading.columns.flatMap(({ name, formula }) => (formula ? { name, formula } : []));
  return { filter: filter?.formula, derived, terms };
}

/** "2 derived columns, 5 terms". The filter is told with the count of rows. */
export const formulaCounts = ({ derived, terms }: FormulasInUse) =>
  [derived.length && counted(derived.length, 'derived column'), terms.length && counted(terms.length, 'term')]
    .filter(Boolean)
    .join(', ');

const MOST_TERMS = 30;

/** What each formula is for, and its text. */
export function formulaLines({ filter, derived, terms }: FormulasInUse): [role: string, formula: string][] {
  const shown = terms.length > MOST_TERMS ? [...terms.slice(0, MOST_TERMS), '…'] : terms;
  const lines = derived.map(({ name, formula }): [string, string] => [
    'Derived',
    name === formula ? name : `${name} = ${formula}`,
  ]);
  if (filter) lines.unshift(['Filter', filter]);
  if (terms.length > 0) lines.push(['Terms', shown.join(', ')]);
  return lines;
}
