// The config resolved against the table as far as it will go, so that a table can be looked at when it cannot be fitted.
import type { Config } from '../config/schema';
import { typedColumns } from '../plan/column-types';
import { resolveFormulas } from '../plan/derive';
import { EXCLUDED, readingColumns, selectFeatures, UNLISTED, type ColumnUse } from '../plan/features';
import { filteredRows } from '../plan/filter';
import { namedColumn } from '../plan/names';
import type { Plan, Reading, Validation } from '../plan/plan';
import { positiveOf } from '../plan/positive';
import type { Filtered } from '../plan/prepare';
import { resolvePlan, type ReusablePlan } from '../plan/resolve';
import { resolveResponse, type LabelledRows } from '../plan/response';
import { resolveValidation, validationColumn } from '../plan/validation';
import { Fault, unlessFault, type Problem } from '../problem';
import { findColumn } from '../table/find-column';
import type { Cells, Table } from '../table/table';

export interface Resolved {
  formulas: Filtered;
  /** In the order of the table's columns, the derived ones last. */
  columns: Reading['columns'];
  /** The rows that have a class, and the part of a plan that draws folds from them. Absent without classes. */
  labelled?: LabelledRows;
  split?: Pick<Plan, 'response' | 'rows' | 'y' | 'classes' | 'positive' | 'validation' | 'seed'>;
  plan?: ReusablePlan;
  problem?: Problem;
}

const TEN_FOLDS: Validation = { method: 'cv', folds: 10 };

/** Each step that has a fault is done without, and the first fault is kept. */
function inPart(written: Config, file: Table, problem?: Problem): Resolved {
  const attempt = <T>(step: () => T) => unlessFault(step, (found) => (problem ??= found));
  const filtered = (changes: Partial<Config>): Filtered => {
    const resolved = resolveFormulas({ ...written, features: undefined, ...changes }, file);
    return { ...resolved, ...filteredRows(file, resolved.filter) };
  };
  const unconditional = { filter: undefined, validation: { method: 'loo' as const } };
  const formulas =
    attempt(() => filtered({})) ??
    attempt(() => filtered(unconditional)) ??
    filtered({ ...unconditional, derive: undefined });
  const { table, where } = formulas;
  const named = (names: string[]) => new Set(names.flatMap((name) => findColumn(table, name) ?? []));
  const [categorical, excluded] = [named(written.categorical), named(written.exclude)];
  const config = {
    ...written,
    categorical: [...categorical].map(({ name }) => name),
    numeric: [...named(written.numeric)].filter((cells) => !categorical.has(cells)).map(({ name }) => name),
  };

  const response = config.response ? attempt(() => namedColumn(table, config.response, ['response'])) : undefined;
  const labelled =
    response && attempt(() => resolveResponse(table, response, config, categorical.has(response), formulas.rows));
  const typed = typedColumns(config, table, (labelled ?? formulas).rows);
  const listed = config.features && named(config.features);
  const byOwnCells = (cells: Cells): ColumnUse => {
    const choice = typed(cells);
    if (cells === response) return { ...choice, role: 'response' };
    const unlisted = listed?.has(cells) ? undefined : UNLISTED;
    const reason = excluded.has(cells) ? EXCLUDED : listed ? unlisted : choice.profile.leftOut();
    return { ...choice, role: reason ? 'unused' : 'feature', reason };
  };
  const candidates = labelled && {
    formulas,
    filtered: formulas.rows,
    rows: labelled.rows,
    response,
    markers: new Set<Cells>(),
  };
  const choices =
    (candidates && attempt(() => selectFeatures(config, candidates).choices)) ?? table.columns.map(byOwnCells);
  const columns = readingColumns(choices, formulas);
  if (!labelled) return { formulas, columns, problem };

  const validation = attempt(() => {
    const marked = validationColumn(config.validation, table, response);
    const marker = marked && choices[table.columns.indexOf(marked)];
    const source = { ...labelled, table, choices, features: [], marker, where, dateOrder: config.dateOrder };
    return resolveValidation(config.validation, source).validation;
  });
  const classes = { ...labelled, response: response.name, decimal: table.dialect.decimal };
  const positive =
    attempt(() => positiveOf(config, classes)) ?? positiveOf({ ...config, positive: undefined }, classes);
  const split = { ...classes, positive, validation: validation ?? TEN_FOLDS, seed: config.seed };
  return { formulas, columns, labelled, split, problem };
}

/** A test file is not read: none of its rows is shown. */
export function resolveAsFarAsPossible(config: Config, file: Table, earlier: ReusablePlan[]): Resolved {
  if (!config.response) return inPart(config, file);
  try {
    const plan = resolvePlan(config, file, undefined, earlier);
    const { formulas, labelled } = plan.reusable;
    return { formulas: formulas.value, labelled: labelled.value, columns: plan.reading.columns, split: plan, plan };
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    return inPart(config, file, error.problem);
  }
}
