// The rows that share a fold under `cv` and `holdout`: those of one subject, and copies.
import { sharedInts } from '../math/shared-arrays';
import { configFault, setTo, type Note } from '../problem';
import { valuesOrCodes, type Column } from '../table/column';
import { counted } from '../text/wording';
import { copiesNote, findCopies } from './checks/duplicates';
import { placeholderNote, possibleSubjectsNote, unjoinedNote } from './checks/subject-notes';
import { firstEqualRows } from './equal-rows';
import type { Grouping, Together } from './plan';
import { FEWEST_GROUPS, firstOfSubject, KEEP_TOGETHER, possibleSubjects, subjectColumns, valuesIn } from './subjects';
import type { ValidationSource } from './validation';

/** The value that over half of the entries hold, if one does. */
function majority(values: Int32Array): number | undefined {
  // Boyer and Moore's vote leaves the only candidate.
  let [candidate, lead] = [0, 0];
  for (const value of values) {
    if (lead === 0) candidate = value;
    lead += value === candidate ? 1 : -1;
  }
  return 2 * values.filter((value) => value === candidate).length > values.length ? candidate : undefined;
}

/** The groups that come of joining each of the rows to its entry in each list, by union-find. */
function linkedGroups({ rows, y }: ValidationSource, links: Int32Array[]): Grouping {
  const parent = y.map((_, row) => row);
  const root = (row: number) => {
    while (parent[row] !== row) row = parent[row] = parent[parent[row]];
    return row;
  };
  for (const firsts of links) {
    rows.forEach((row, i) => {
      const [a, b] = [root(row), root(firsts[i])];
      parent[Math.max(a, b)] = Math.min(a, b);
    });
  }
  const group = sharedInts(y.length);
  let groups = 0;
  for (const row of rows) group[row] = parent[row] === row ? groups++ : group[root(row)];
  return { group, groups };
}

/** Why these groups cannot be held out in turn, as a phrase. */
function obstacle({ rows, y, classes }: ValidationSource, { group, groups }: Grouping): string | undefined {
  const SEVERAL = -1;
  const groupOfClass = new Map<number, number>();
  for (const row of rows)
    groupOfClass.set(y[row], (groupOfClass.get(y[row]) ?? group[row]) === group[row] ? group[row] : SEVERAL);
  const confining = [...groupOfClass.values()].filter((id) => id !== SEVERAL);
  const usable = classes.length - confining.length >= 2 && new Set(confining).size < groups;
  return usable ? undefined : 'a whole class would lie in one group';
}

/** `auto` asks more of its groups than a column that the user has named. */
function obstacleToAuto(source: ValidationSource, grouping: Grouping): string | undefined {
  if (grouping.groups < FEWEST_GROUPS) return `that would leave only ${counted(grouping.groups, 'group')}`;
  const isLopsided = majority(source.rows.map((row) => grouping.group[row])) !== undefined;
  return isLopsided ? 'one group would hold most of the rows' : obstacle(source, grouping);
}

function byNamedColumn(source: ValidationSource, column: Column): Together {
  const grouping = linkedGroups(source, [firstOfSubject(column, source.rows)]);
  const cause = obstacle(source, grouping);
  if (!cause) return { ...grouping, subjects: [column], placeholder: false, copies: false };
  const message = `The rows of each ${column.name} cannot share a fold, since ${cause}. Name another column.`;
  throw configFault(message, KEEP_TOGETHER, [setTo('Set keepTogether to "auto"', KEEP_TOGETHER, 'auto')]);
}

/** By the column that the config names. Else by each subject column in turn and then copies, as far as folds allow. */
export function keptTogether(source: ValidationSource): { together?: Together; notes: Note[] } {
  const { rows, marker, features, table } = source;
  if (marker) return { together: byNamedColumn(source, valuesIn(marker)), notes: [] };

  const links: Int32Array[] = [];
  const notes: Note[] = [];
  let together: Together | undefined;
  /** Adds these links, or says why not. */
  const join = (firsts: Int32Array, change: Partial<Together>) => {
    const grouping = linkedGroups(source, [...links, firsts]);
    const cause = obstacleToAuto(source, grouping);
    if (cause) return cause;
    links.push(firsts);
    together = { subjects: [], placeholder: false, copies: false, ...together, ...change, ...grouping };
    return undefined;
  };

  for (const column of subjectColumns(source)) {
    const firsts = firstOfSubject(column, rows);
    const filler = majority(firsts);
    const cause = join(
      firsts.map((first, i) => (first === filler ? rows[i] : first)),
      { subjects: [...(together?.subjects ?? []), column], ...(filler !== undefined && { placeholder: true }) },
    );
    if (cause) notes.push(unjoinedNote(column, cause, together));
    else if (filler !== undefined) notes.push(placeholderNote(column, table.file, table.lines[filler]));
  }

  const subject = together?.group;
  const copies = findCopies(source, (row) => subject?.[row] ?? row);
  if (copies) {
    // The class is left aside here. Else a held-out row's only equals in training would be those of other classes.
    const cause = join(firstEqualRows(features.map(valuesOrCodes), rows), { copies: true });
    const sequel = cause
      ? `They cannot share a fold, since ${cause}. A row tested while its copy trains flatters the model: remove the copies.`
      : 'Equal rows share a fold, so none is tested while its copy trains. Each still counts as a row.';
    notes.push(copiesNote(copies, table, { severity: cause ? 'warning' : 'info', sequel }));
  }
  const possible = !together && notes.length === 0 && possibleSubjects(source);
  if (possible) notes.push(possibleSubjectsNote(possible.profile.name));
  return { together, notes };
}
