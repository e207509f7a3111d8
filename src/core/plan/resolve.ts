import type { Config } from '../config/schema';
import { byModel, definitionOf, type ModelOptions } from '../models/registry';
import { Fault } from '../problem';
import type { Column } from '../table/column';
import { findColumn } from '../table/find-column';
import { profileOf } from '../table/profile';
import type { Cells, Table } from '../table/table';
import { counted } from '../text/wording';
import { columnNotes } from './checks/column-notes';
import { duplicateNotes } from './checks/duplicates';
import { formulaNotes, givenAwayNotes } from './checks/formula-notes';
import { leakNotes } from './checks/leak';
import { spellingNotes } from './checks/spelling-notes';
import { partedSubjectNotes } from './checks/subject-notes';
import { givingAway, resolveFormulas, type FileFormulas } from './derive';
import { sizedDesign, variablesOn } from './design';
import { formulaFeatures } from './feature-terms';
import { columnOf, selectFeatures } from './features';
import { filteredRows } from './filter';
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

/** The formulas that are worked out on every row of the file, and the rows that the filter keeps. */
type Filtered = FileFormulas & ReturnType<typeof filteredRows>;

/** A plan, with the work that a later plan on the same table may take over. */
export interface ReusablePlan extends Plan {
  reusable: { formulas: Keyed<Filtered>; labelled: Keyed<LabelledRows>; prepared: Keyed<Prepared> };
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

  const classes = { response: prepared.response, classes: prepared.classes, counts, decimal: table.dialect.decimal };
  const positive = positiveOf(config, classes);
  return {
    ...prepared,
    reusable: { formulas, labelled, prepared: preparation },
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

function prepare(config: Config, formulas: Filtered, response: Cells, labelled: LabelledRows, test?: Table): Prepared {
  const { table, filter, where } = formulas;
  const marker = validationColumn(config.validation, table, response);
  const markers = new Set(marker ? [marker] : where?.uses);
  const selection = selectFeatures(config, {
    formulas,
    filtered: formulas.rows,
    rows: labelled.rows,
    response,
    markers,
  });
  const features = selection.features.map(columnOf);
  const { choices, terms } = selection;
  const variables = variablesOn(selection.design, features, labelled.rows);
  const design = terms && selection.design && sizedDesign(selection.design, terms, variables, labelled.rows);
  const outcome = config.missing === 'drop' ? withoutIncomplete(labelled, variables, response.name, table) : labelled;
  const marking = { marker: marker && choices[table.columns.indexOf(marker)], where, dateOrder: config.dateOrder };
  const source = { ...outcome, table, choices, features, ...marking };
  const { validation, notes: validationNotes = [] } = resolveValidation(config.validation, source);

  const categories = choices.filter(({ type, role }) =>
    role === 'validation' ? validation.method !== 'time' && !where : role === 'feature' && type !== 'numeric',
  );
  const spelt = [
    profileOf(table, response, formulas.rows),
    ...[...categories, ...selection.behind.filter(({ type, profile }) => type !== 'numeric' && !profile.leftOut())].map(
      ({ profile }) => profile,
    ),
  ].filter(({ census }) => !census.cells.derived);
  const own: Sample = {
    rowsRead: table.rows,
    rows: outcome.rows,
    lines: table.lines,
    y: outcome.y,
    features,
    design,
    derivation: formulas.derivation,
    filter: filter && { text: filter.text, formula: filter.formula, dropped: table.rows - formulas.rows.length },
    response: response.name,
    classes: outcome.classes,
    missing: config.missing,
    notes: [
      ...table.notes,
      ...formulas.notes,
      ...formulaNotes(formulas, selection),
      ...outcome.notes,
      ...smallClassNotes(outcome),
      ...columnNotes(config, table, selection),
      ...spellingNotes(config, table, spelt),
    ],
  };
  const sample = test ? withTestRows(own, test, table.dialect.decimal) : own;
  const seeksCopies = 'keepTogether' in config.validation && config.validation.keepTogether === 'auto';
  const givesAway = givingAway(formulas, response);
  const isApart = selection.features.map(({ profile }) => !givesAway(findColumn(table, profile.name)!));
  const notes = [
    ...sample.notes,
    ...(config.missing === 'impute'
      ? imputedNotes(test ? variablesOn(design, sample.features, sample.rows) : variables)
      : []),
    ...givenAwayNotes(
      config,
      features.filter((_, j) => !isApart[j]),
      response.name,
      !isApart.includes(true),
    ),
    ...leakNotes(config, { ...own, features: features.filter((_, j) => isApart[j]) }),
    ...validationNotes,
    ...partedSubjectNotes(source, validation),
    ...(seeksCopies ? [] : duplicateNotes({ ...sample, validation })),
  ];
  const columns = choices.map(({ profile: { name }, type, missing, role, reason }, j) => ({
    name,
    type,
    missing,
    role,
    reason,
    formula: formulas.derived.get(table.columns[j])?.text,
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
