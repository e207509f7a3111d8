// Sets of rows: the folds that hold them out, and the classes that they hold.
import { bucketed, range } from '../math/vector';

/** Each table row's class, as an index into `classes`; -1 where the row is dropped. */
export interface ClassColumn {
  y: Int32Array;
  classes: string[];
}

/** A way of holding rows out. */
export interface Folds {
  count: number;
  /** For each table row, the fold that holds it out, or -1 for a row that only trains. */
  of: Int32Array;
  /** True when the rows are scored by a model that was fitted on them. */
  inSample?: true;
  /** Each table row's group, where the folds split no group. */
  group?: Int32Array;
  /** True when the folds follow each other in time, and each is trained only on the rows before it. */
  forward?: true;
}

/** How many folds a training set is cut into for tuning. */
export const INNER_FOLDS = 5;

/** Whether the rows that fold `other` holds out train fold `fold`. Those of -1 train every fold. */
export function trainsFold({ forward }: Folds, other: number, fold: number): boolean {
  return forward && fold >= 0 ? other < fold : other !== fold;
}

/**
 * Splits `rows` into those that train fold `fold` and those that it holds out. `room`, at least twice as long as
 * `rows`, saves claiming new memory, which for a million rows costs more than the split.
 */
export function splitRows(folds: Folds, rows: Int32Array, fold: number, room?: Int32Array) {
  if (folds.inSample) return { train: rows, test: rows };
  const { of } = folds;
  const train = room ?? new Int32Array(rows.length);
  const test = room?.subarray(rows.length) ?? new Int32Array(rows.length);
  let held = 0;
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    if (of[row] === fold) test[held++] = row;
    else train[i - held] = row;
  }
  const others = train.subarray(0, rows.length - held);
  return {
    train: folds.forward ? others.filter((row) => trainsFold(folds, of[row], fold)) : others,
    test: test.subarray(0, held),
  };
}

/** The rows that each fold holds out, in order. */
export function rowsByFold(folds: Folds, rows: Int32Array): Int32Array[] {
  return bucketed(rows, folds.of, folds.count);
}

/** For each code plus one, the one fold that holds out all of its rows; negative where there is no such fold. */
export function soleFolds({ of }: Folds, rows: Int32Array, codes: Int32Array, levels: number): Int32Array {
  const UNMET = -2;
  const only = new Int32Array(levels + 1).fill(UNMET);
  for (let i = 0; i < rows.length; i++) {
    const slot = codes[rows[i]] + 1;
    only[slot] = only[slot] === UNMET || only[slot] === of[rows[i]] ? of[rows[i]] : -1;
  }
  return only;
}

/** The classes that these rows hold, ascending. It stops looking once it has seen them all. */
export function classesAmong({ y, classes }: ClassColumn, rows: Int32Array): number[] {
  const seen = new Uint8Array(classes.length);
  for (let i = 0, left = classes.length; i < rows.length && left > 0; i++) {
    left -= 1 - seen[y[rows[i]]];
    seen[y[rows[i]]] = 1;
  }
  return range(classes.length).filter((k) => seen[k]);
}

export function holdsTwoClasses(labels: ClassColumn, rows: Int32Array): boolean {
  return classesAmong(labels, rows).length > 1;
}

export function classCounts({ y, classes }: ClassColumn, rows: Int32Array): number[] {
  const counts = new Int32Array(classes.length);
  for (let i = 0; i < rows.length; i++) counts[y[rows[i]]]++;
  return Array.from(counts);
}
