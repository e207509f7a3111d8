import type { Config } from '../config/schema';
import { byModel, definitionOf, type ModelOptions } from '../models/registry';
import type { Table } from '../table/table';
import { byColumns } from './by';
import { resolveFormulas } from './derive';
import { formulaFeatures } from './feature-terms';
import { filteredRows } from './filter';
import { namedColumn, namedColumns } from './names';
import type { Plan } from './plan';
import { optionsContext, positiveNotes, positiveOf } from './positive';
import { prepare, type Filtered, type Prepared } from './prepare';
import { resolveResponse, type LabelledRows } from './response';
import { resolveVariants } from './variants';

/** A plan, with the work that a later plan on the same table may take over. */
export interface ReusablePlan extends Plan {
  reusable: {
    formulas: Keyed<Filtered>;
    labelled: Keyed<LabelledRows>;
    prepared: Keyed<Prepared>;
    by: Keyed<Plan['by']>;
  };
}

/** A result, and all that it depends on. */
interface Keyed<T> {
  keys: unknown[];
  value: T;
}

function reused<T>(earlier: Keyed<T>[], keys: unknown[], work: () => T): Keyed<T> {
  return earlier.find((one) => one.keys.every((key, i) => key === keys[i])) ?? { keys, value: work() };
}

/** All that the derived columns and the conditions depend on, which is nothing in a config that has no formula. */
function formulaSettings(config: Config, file: Table): string {
  const { derive, filter, validation, categorical, numeric, dateOrder } = config;
  const { where, dateOrder: timeOrder } = validation as { where?: string; dateOrder?: string };
  const terms = formulaFeatures(config, file).map(({ text }) => text);
  if (terms.length === 0 && [derive, filter, where].every((one) => one === undefined)) return '';
  return JSON.stringify([derive, filter, where, terms, categorical, numeric, dateOrder, timeOrder]);
}

/**
 * Resolves the config against the table. Rows and columns that it has in common with an `earlier` plan stay the same
 * objects, so the fits on them still serve.
 */
export function resolvePlan(
  config: Config,
  file: Table,
  testTable?: Table,
  earlier: ReusablePlan[] = [],
): ReusablePlan {
  const { features, exclude, categorical, numeric, validation, missing, dateOrder } = config;
  const formulas = reused(
    earlier.map(({ reusable }) => reusable.formulas),
    [file, formulaSettings(config, file)],
    () => {
      const resolved = resolveFormulas(config, file);
      return { ...resolved, ...filteredRows(file, resolved.filter) };
    },
  );
  const { table, rows } = formulas.value;
  const response = namedColumn(table, config.response, ['response']);
  const isCategory = namedColumns(table, categorical, ['categorical']).has(response);
  const labelled = reused(
    earlier.map(({ reusable }) => reusable.labelled),
    [formulas, response, isCategory],
    () => resolveResponse(table, response, config, isCategory, rows),
  );
  const test = validation.method === 'file' ? testTable : undefined;
  const settings = JSON.stringify([features, exclude, categorical, numeric, validation, missing, dateOrder]);
  const preparation = reused(
    earlier.map(({ reusable }) => reusable.prepared),
    [labelled, settings, test],
    () => prepare(config, formulas.value, response, labelled.value, test),
  );
  const { counts, ...prepared } = preparation.value;
  const by = reused(
    earlier.map(({ reusable }) => reusable.by),
    [preparation, JSON.stringify(config.by)],
    () => byColumns(config, table, labelled.value.rows, prepared, test),
  );

  const classes = { response: prepared.response, classes: prepared.classes, counts, decimal: table.dialect.decimal };
  const positive = positiveOf(config, classes);
  return {
    ...prepared,
    reusable: { formulas, labelled, prepared: preparation, by },
    by: by.value,
    file: table.file,
    positive,
    threshold: positive === null ? 0.5 : config.threshold,
    options: byModel<ModelOptions>((name) =>
      definitionOf(name).resolveOptions(config[name], optionsContext(name, config, classes)),
    ),
    variants: resolveVariants(config, classes),
    excluded: exclude,
    alwaysRun: config.alwaysRun,
    seed: config.seed,
    notes: [...prepared.notes, ...positiveNotes(config, classes, positive)],
  };
}
