import { partialConfig } from '../config/partial';
import { bucketed } from '../math/vector';
import { groupingOf } from '../plan/plan';
import type { ReusablePlan } from '../plan/resolve';
import { dateOrderOf } from '../plan/row-times';
import { splitRows, type Folds } from '../prepare/row-sets';
import { once } from '../remembered';
import { ALONE_ROWS, aucAlone } from '../resample/auc-alone';
import { sampledDataset } from '../resample/balanced-sample';
import { foldsOf, randomFolds, rankingFolds } from '../resample/folds';
import { MOST_COUNTED } from '../table/census';
import type { Column } from '../table/column';
import { medianSign } from '../table/describe';
import { profileOf } from '../table/profile';
import type { Table } from '../table/table';
import type { Correlations, Distribution, Exploration } from './exploration';
import { resolveAsFarAsPossible, type Resolved } from './resolved';
import { timeColumnOf, timeFacts } from './time-column';

/** The AUCs of a wide table's columns are taken on fewer rows, but never under `fewestRows`. */
const ALONE = { cells: 2_000_000, fewestRows: 1000 };

/** The rows on show, with what has been worked out from them. It outlives an edit that leaves the rows alone. */
export interface ShownRows {
  rows: Int32Array;
  /** One group where the rows are not split. */
  byClass: Int32Array[];
  y?: Int32Array;
  /** For AUC alone. */
  folds?: Folds;
  alone?(): { of(column: Column): number; rows: number };
  aucs: WeakMap<Column, number>;
  distributions: WeakMap<Column, Distribution>;
  correlations?: { of: Column[]; answer: Correlations };
}

export interface Explored {
  exploration: Exploration;
  shown: ShownRows;
  lines: Int32Array;
  plan?: ReusablePlan;
  /** By position. Undefined for a column of too many texts to be worth sorting, such as names. */
  columnAt(position: number): Column | undefined;
}

const sameCells = (a?: Int32Array, b?: Int32Array) =>
  a === b || (a?.length === b?.length && a!.every((cell, i) => cell === b![i]));

/** Whoever chooses columns by the test rows has trained on them, so those are never shown. */
function shownRows({ split, formulas, columns }: Resolved, before?: ShownRows): ShownRows {
  const known = { aucs: new WeakMap(), distributions: new WeakMap() };
  if (!split) {
    const { rows } = formulas;
    return before?.rows === rows && !before.y ? before : { rows, byClass: [rows], ...known };
  }
  const outer = foldsOf(split);
  const hasTest = outer.count === 1 && !outer.inSample;
  const rows = hasTest ? splitRows(outer, split.rows, 0).train : split.rows;
  const labels = { ...split, rows };
  const count = Math.min(10, groupingOf(split.validation)?.groups ?? Infinity);
  const folds = rankingFolds(labels, outer.count === 1 ? randomFolds(labels, rows, count) : outer);
  const { y, classes } = split;
  if (before && sameCells(before.y, y) && sameCells(before.rows, rows) && sameCells(before.folds?.of, folds.of))
    return before;
  const alone = once(() => {
    const most = Math.min(ALONE_ROWS, Math.max(ALONE.fewestRows, ALONE.cells / columns.length));
    const sample = sampledDataset({ dataset: labels, rankedFolds: folds }, most);
    return { of: aucAlone(sample, folds), rows: sample.rows.length };
  });
  return { rows, y, byClass: bucketed(rows, y, classes.length), folds, alone, ...known };
}

/** `before` is the last exploration of the same table, and `earlier` are plans whose work may serve. */
export function explored(configText: string, file: Table, earlier: ReusablePlan[], before?: Explored): Explored {
  const { config, problem } = partialConfig(configText);
  const resolved = resolveAsFarAsPossible(config, file, earlier);
  const { formulas, labelled, split, plan } = resolved;
  const { table } = formulas;
  const typedOn = (labelled ?? formulas).rows;
  const profiles = table.columns.map((cells) => profileOf(table, cells, typedOn));
  const columns = resolved.columns.map((column, j) => ({
    ...column,
    distinct: profiles[j].census.distinct,
    medianSign: column.type === 'numeric' ? medianSign(profiles[j], table) : undefined,
    ...timeFacts(column, profiles[j], config, table),
  }));
  const shown = shownRows(resolved, before?.shown);
  const usable = split?.rows ?? typedOn;
  const exploration: Exploration = {
    file: table.file,
    config,
    configText,
    problem: problem ?? resolved.problem,
    reading: { ...table.dialect, columns },
    sheets: table.layout.sheets,
    rowsRead: table.rows,
    rowsShown: shown.rows.length,
    omitted: {
      filtered: table.rows - formulas.rows.length,
      unlabelled: formulas.rows.length - typedOn.length,
      incomplete: typedOn.length - usable.length,
      test: usable.length - shown.rows.length,
    },
    response: split?.response ?? null,
    classes: split?.classes ?? [],
    classCounts: split ? shown.byClass.map(({ length }) => length) : [],
    positive: split && split.positive !== null ? split.classes[split.positive] : null,
  };
  const response = once((): Column => ({
    type: 'categorical',
    name: split!.response,
    levels: split!.classes,
    codes: split!.y,
    missing: 0,
  }));
  const columnAt = (j: number) => {
    const { type, role, distinct, time } = columns[j];
    if (role === 'response' && split) return response();
    if (type === 'numeric') return profiles[j].numeric();
    const alongTime = time && timeColumnOf(table, table.columns[j], dateOrderOf(config));
    if (alongTime) return alongTime;
    const isFreeText = role !== 'feature' && distinct > MOST_COUNTED && profiles[j].leftOut();
    return isFreeText || table.columns[j].overflowed ? undefined : profiles[j].categorical();
  };
  return { exploration, shown, lines: table.lines, plan, columnAt };
}
