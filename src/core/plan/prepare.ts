// The rows, features and validation of a plan, with the notes on them.
import type { Config } from '../config/schema';
import { configFault, Fault } from '../problem';
import type { Column } from '../table/column';
import { findColumn } from '../table/find-column';
import { profileOf, type Profile } from '../table/profile';
import type { Cells, Table } from '../table/table';
import { counted } from '../text/wording';
import { columnNotes } from './checks/column-notes';
import { duplicateNotes } from './checks/duplicates';
import { formulaNotes, givenAwayNotes } from './checks/formula-notes';
import { leakNotes } from './checks/leak';
import { skewNotes } from './checks/skew-notes';
import { spellingNotes } from './checks/spelling-notes';
import { partedSubjectNotes } from './checks/subject-notes';
import { givingAway, type FileFormulas } from './derive';
import { sizedDesign, variablesOn } from './design';
import { columnOf, readingColumns, selectFeatures, type FeatureSelection } from './features';
import { filteredRows } from './filter';
import { completeRows, IMPUTE, imputedNotes, incompleteNotes, missingPhrase } from './missing';
import type { Plan, Validation } from './plan';
import { smallClassNotes, withoutLoneClasses, type LabelledRows } from './response';
import { withTestRows, type Sample } from './test-file';
import { resolveValidation, validationColumn } from './validation';

/** The part of a plan that takes passes over the rows. */
export type Prepared = Sample & Pick<Plan, 'reading' | 'validation'> & { counts: number[] };

/** The formulas that are worked out on every row of the file, and the rows that the filter keeps. */
export type Filtered = FileFormulas & ReturnType<typeof filteredRows>;

export function prepare(
  config: Config,
  formulas: Filtered,
  response: Cells,
  labelled: LabelledRows,
  test?: Table,
): Prepared {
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
      ...spellingNotes(config, table, labelColumns(formulas, response, selection, validation)),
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
    ...leakNotes(
      config,
      features.filter((_, j) => isApart[j]),
      response.name,
      outcome,
    ),
    ...validationNotes,
    ...partedSubjectNotes(source, validation),
    ...(seeksCopies ? [] : duplicateNotes({ ...sample, file: table.file, validation })),
    ...skewNotes(config, table, selection),
  ];
  const columns = readingColumns(choices, formulas);
  return { ...sample, notes, validation, counts: outcome.counts, reading: { ...table.dialect, columns } };
}

/**
 * The file's columns that are read as labels. One that a formula reads comes on every row, as the formula saw it,
 * since a filter drops the very rows that have another spelling. So a column may come twice.
 */
function labelColumns(
  { table, rows, derivation, filter, where }: Filtered,
  response: Cells,
  { choices, behind }: FeatureSelection,
  validation: Validation,
): Profile[] {
  const categories = choices.filter(({ type, role }) =>
    role === 'validation' ? validation.method !== 'time' && !where : role === 'feature' && type !== 'numeric',
  );
  const inFormulas = new Set([...behind.map(({ profile }) => profile.census.cells), ...(filter?.uses ?? [])]);
  const sources = derivation.sources
    .flatMap(({ type, name }) => (type === 'categorical' ? findColumn(table, name)! : []))
    .filter((cells) => inFormulas.has(cells))
    .map((cells) => profileOf(table, cells))
    .filter((profile) => !profile.leftOut());
  return [profileOf(table, response, rows), ...categories.map(({ profile }) => profile), ...sources].filter(
    ({ census }) => !census.cells.derived,
  );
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
