import type { Exploration, ExploredColumn } from '../../src/core/explore/exploration';
import type { ExploreView } from '../state/exploring';

/** By the columns' names. */
export type Aucs = Map<string, number | null>;

const ROLES = ['response', 'feature', 'validation', 'unused'];
const byName = new Intl.Collator(undefined, { numeric: true }).compare;

/** The columns whose name or formula holds every word of the search, in the chosen order. Ties keep the file's. */
export function listedColumns(
  columns: ExploredColumn[],
  aucs: Aucs,
  { search, sort }: Pick<ExploreView, 'search' | 'sort'>,
): ExploredColumn[] {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const found = columns.filter(({ name, formula = '' }) =>
    words.every((word) => `${name} ${formula}`.toLowerCase().includes(word)),
  );
  const sign = sort.descending ? -1 : 1;
  const orders: Record<typeof sort.by, (a: ExploredColumn, b: ExploredColumn) => number> = {
    file: () => 0,
    name: (a, b) => byName(a.name, b.name),
    missing: (a, b) => a.missing - b.missing,
    // A column with no AUC comes last either way.
    auc: (a, b) => (aucs.get(a.name) ?? 2 * sign) - (aucs.get(b.name) ?? 2 * sign),
    use: (a, b) => ROLES.indexOf(a.role) - ROLES.indexOf(b.role),
  };
  return found.sort((a, b) => sign * orders[sort.by](a, b));
}

/** A heading's first click sorts the likelier way, its second the other way, and its third restores the file's order. */
export function nextSort({ sort }: ExploreView, by: ExploreView['sort']['by']): ExploreView['sort'] {
  const first = by === 'auc' || by === 'missing';
  if (sort.by !== by) return { by, descending: first };
  return sort.descending === first ? { by, descending: !first } : { by: 'file', descending: false };
}

/** A list of more options than this is slow to open. The search brings any other column among the first. */
const MOST_OPTIONS = 500;

/** The columns' names in file order or, of very many, the first of `listed`. `chosen` is always among them. */
export function offeredNames({ reading }: Exploration, listed: ExploredColumn[], chosen?: string): string[] {
  const columns = reading.columns.length <= MOST_OPTIONS ? reading.columns : listed.slice(0, MOST_OPTIONS);
  const names = columns.map(({ name }) => name);
  return chosen && !names.includes(chosen) ? [chosen, ...names] : names;
}
