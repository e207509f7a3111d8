import type { Config } from '../config/schema';
import { byModel, definitionOf, type ModelOptions } from '../models/registry';
import { Fault } from '../problem';
import type { Column } from '../table/column';
import { profileOf } from '../table/profile';
import type { Cells, Table } from '../table/table';
import { counted } from '../text/wording';
import { columnNotes } from './checks/column-notes';
import { duplicateNotes } from './checks/duplicates';
import { leakNotes } from './checks/leak';
import { spellingNotes } from './checks/spelling-notes';
import { partedSubjectNotes } from './checks/subject-notes';
import { columnOf, selectFeatures } from './features';
import { completeRows, IMPUTE, imputedNotes, incompleteNotes, missingPhrase } from './missing';
import { configFault, namedColumn, namedColumns } from './names';
import type { Plan } from './plan';
import { positiveNotes, positiveOf, priorsOf } from './positive';
import { resolveResponse, smallClassNotes, withoutLoneClasses, type LabelledRows } from './response';
import { withTestRows, type Sample } from './test-file';
import { resolveValidation, validationColumn } from './validation';
import { resolveVariants } from './variants';

/** The part of a plan that takes passes over the rows. */
type Prepared = Sample & Pick<Plan, 'reading' | 'validation'> & { counts: number[] };

/** A plan, with the work that a later plan on the same table may take over. */
export interface ReusablePlan extends Plan {
  reusable: { labelled: Keyed<LabelledRows>; prepared: Keyed<Prepared> };
}

/** A result, and all that it depends on. */
interface Keyed<T> {
  keys: unknown[];
  value: T;
}

function reused<T>(earlier: Keyed<T>[], keys: unknown[], work: () => T): Keyed<T> {
  return earlier.find((one) => one.keys.every((key, i) => key === keys[i])) ?? { keys, value: work() };
}

/**
 * Resolves the config against the table. Rows and columns that it has in common with an `earlier` plan stay the same
 * objects, so the fits on them still serve.
 */
export function resolvePlan(
  config: Config,
  table: Table,
  testTable?: Table,
  earlier: ReusablePlan[] = [],
): ReusablePlan {
  const { features, exclude, categorical, numeric, validation, missing } = config;
  const response = namedColumn(table, config.response, ['response']);
  const isCategory = namedColumns(table, categorical, ['categorical']).has(response);
  const labelled = reused(
    earlier.map(({ reusable }) => reusable.labelled),
    [table, response, isCategory],
    () => resolveResponse(table, response, config, isCategory),
  );
  const test = validation.method === 'file' ? testTable : undefined;
  const settings = JSON.stringify([features, exclude, categorical, numeric, validation, missing]);
  const preparation = reused(
    earlier.map(({ reusable }) => reusable.prepared),
    [labelled, settings, test],
    () => prepare(config, table, response, labelled.value, test),
  );
  const { counts, ...prepared } = preparation.value;

  const classes = { response: prepared.response, classes: prepared.classes, counts, decimal: table.dialect.decimal };
  const positive = positiveOf(config, classes);
  return {
    ...prepared,
    reusable: { labelled, prepared: preparation },
    file: table.file,
    positive,
    threshold: positive === null ? 0.5 : config.threshold,
    options: byModel<ModelOptions>((name) =>
      definitionOf(name).resolveOptions(config[name], {
        threshold: config.threshold,
        resolvePriors: (given) => priorsOf(name, given, classes),
      }),
    ),
    variants: resolveVariants(config, classes),
    excluded: exclude,
    alwaysRun: config.alwaysRun,
    seed: config.seed,
    notes: [...prepared.notes, ...positiveNotes(config, classes, positive)],
  };
}

function prepare(config: Config, table: Table, response: Cells, labelled: LabelledRows, test?: Table): Prepared {
  const marker = validationColumn(config.validation, table, response);
  const selection = selectFeatures(config, table, labelled.rows, response, marker);
  const features = selection.features.map(columnOf);
  const outcome = config.missing === 'drop' ? withoutIncomplete(labelled, features, response.name, table) : labelled;
  const { choices } = selection;
  const source = { ...outcome, table, choices, features, marker: marker && choices[table.columns.indexOf(marker)] };
  const { validation, notes: validationNotes = [] } = resolveValidation(config.validation, source);

  const categories = choices.filter(({ type, role }) =>
    role === 'validation' ? validation.method !== 'time' : role === 'feature' && type !== 'numeric',
  );
  const spelt = [profileOf(table, response), ...categories.map(({ profile }) => profile)];
  const own: Sample = {
    rowsRead: table.rows,
    rows: outcome.rows,
    lines: table.lines,
    y: outcome.y,
    features,
    response: response.name,
    classes: outcome.classes,
    missing: config.missing,
    notes: [
      ...table.notes,
      ...outcome.notes,
      ...smallClassNotes(outcome),
      ...columnNotes(config, table, selection),
      ...spellingNotes(config, table, spelt),
    ],
  };
  const sample = test ? withTestRows(own, test, table.dialect.decimal) : own;
  const seeksCopies = 'keepTogether' in config.validation && config.validation.keepTogether === 'auto';
  const notes = [
    ...sample.notes,
    ...(config.missing === 'impute' ? imputedNotes(sample.features) : []),
    ...leakNotes(config, own),
    ...validationNotes,
    ...partedSubjectNotes(source, validation),
    ...(seeksCopies ? [] : duplicateNotes({ ...sample, validation })),
  ];
  const columns = choices.map(({ profile: { name }, type, missing, role, reason }) => ({
    name,
    type,
    missing,
    role,
    reason,
  }));
  return { ...sample, notes, validation, counts: outcome.counts, reading: { ...table.dialect, columns } };
}

function withoutIncomplete(outcome: LabelledRows, features: Column[], response: string, table: Table): LabelledRows {
  const rows = completeRows(features, outcome.rows);
  if (rows === outcome.rows) return outcome;
  const notes = [...outcome.notes, ...incompleteNotes(features, outcome.rows.length, rows.length, table.file)];
  try {
    return withoutLoneClasses({ ...outcome, rows, notes }, response, table);
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    const left = `Dropping the rows with ${missingPhrase(features)} leaves ${counted(rows.length, 'row')}, too few for two classes.`;
    throw configFault(`${left} Set missing to "impute", or leave out the emptiest columns.`, ['missing'], [IMPUTE]);
  }
}
