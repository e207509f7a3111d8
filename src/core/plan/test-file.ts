import { neededFor } from '../formula/derivation';
import { concatenated, sharedFloats, sharedInts } from '../math/shared-arrays';
import { withLevels } from '../predict/derived-inputs';
import { derivedInputs, inputOf } from '../predict/inputs';
import { matchInputs, matchResponse, type MatchedColumn } from '../predict/match';
import { Fault, type Note } from '../problem';
import type { CategoricalColumn, Column } from '../table/column';
import { labelOrder } from '../table/labels';
import type { Decimal } from '../table/number';
import { rowsWhere } from '../table/profile';
import { straysOf } from '../table/strays';
import type { Table } from '../table/table';
import { counted, listed, quote } from '../text/wording';
import { unreadDateNotes } from './checks/formula-notes';
import { missingCodeNotes } from './checks/number-notes';
import { variablesOn } from './design';
import { filteredRows } from './filter';
import { completeRows, incompleteNotes } from './missing';
import type { Plan } from './plan';

export type Sample = Pick<
  Plan,
  | 'rowsRead'
  | 'rows'
  | 'lines'
  | 'y'
  | 'features'
  | 'response'
  | 'classes'
  | 'missing'
  | 'notes'
  | 'design'
  | 'derivation'
  | 'filter'
  | 'testSources'
>;

/** No column can have this name. */
const FILTER = '';

/** The test file gets the same derived columns and the same filter, with any summary as the data file gave it. */
function matchedTo(sample: Sample, test: Table) {
  const { features, response, classes, filter, rows } = sample;
  const all = {
    ...sample.derivation,
    columns: [...sample.derivation.columns, ...(filter ? [{ ...filter, name: FILTER }] : [])],
  };
  const derivation = neededFor(all, [response, FILTER, ...features.map(({ name }) => name)]);
  const inputs = {
    features: features.map((column) => inputOf(column, rows)),
    derived: derivedInputs(derivation, rows),
  };
  try {
    const { derived, ...matched } = matchInputs(inputs, test);
    const [own, passes] = [derived.get(response), derived.get(FILTER) as CategoricalColumn | undefined];
    const holds = passes && Float64Array.from(passes.codes, (code) => (code < 0 ? NaN : code));
    const filtered = filteredRows(test, filter && holds && { text: filter.text, holds });
    return { ...matched, filtered, truth: own ? withLevels(own, classes) : matchResponse(sample, test) };
  } catch (error) {
    // A test file has no encoding of its own to name.
    if (!(error instanceof Fault) || error.problem.retry !== 'encoding') throw error;
    throw new Fault(`${error.message} Save both files in one encoding.`);
  }
}

/** The sample with a test file's rows after its own. Types and classes are the training file's alone. */
export function withTestRows(sample: Sample, test: Table, decimal: Decimal): Sample {
  const { response, classes } = sample;
  const { truth, features, matched, sources, filtered } = matchedTo(sample, test);
  if (!truth) {
    throw new Fault(
      `The test file ${test.file} lacks ${quote(response)}. To score rows with no response, predict on it instead.`,
      {
        place: { file: 'other', line: test.dialect.headerLine || 1 },
      },
    );
  }
  const labelled = rowsWhere(filtered.rows, (row) => truth.codes[row] >= 0 && truth.codes[row] < classes.length);
  const variables = variablesOn(sample.design, features, labelled);
  const rows = sample.missing === 'drop' ? completeRows(variables, labelled) : labelled;
  const strangers = listed(truth.levels.slice(classes.length).map(quote));
  if (rows.length === 0) {
    const cause =
      labelled.length > 0
        ? 'Each lacks a cell'
        : `Its ${response} holds ${strangers || 'nothing'}, not ${listed(classes.map(quote))}`;
    throw new Fault(`No row of ${test.file} can be tested. ${cause}.`, {
      place: { file: 'other', line: test.lines[0] },
    });
  }

  const notes = test.notes.map(({ code, severity, message, place }): Note => {
    const line = place?.line ?? 1;
    return { code, severity, message: `${test.file}: ${message}`, place: { file: 'other', line } };
  });
  if (labelled.length < filtered.rows.length) {
    const line = test.lines[filtered.rows.find((row) => truth.codes[row] < 0 || truth.codes[row] >= classes.length)!];
    const cause = strangers ? `missing, or a class that the training rows lack (${strangers})` : 'missing';
    const message = `Dropped ${counted(filtered.rows.length - labelled.length, 'row')} of ${test.file} whose ${response} is ${cause}.`;
    notes.push({
      code: 'dropped-rows',
      severity: strangers ? 'warning' : 'info',
      message,
      place: { file: 'other', line },
    });
  }
  notes.push(
    ...filtered.notes,
    ...unreadDateNotes({ derivation: { sources, columns: [] }, table: test }, 'other'),
    ...incompleteNotes(variables, labelled.length, rows.length, test.file),
    ...strayNotes(matched, test),
    ...matched.flatMap(unlikeNotes),
    ...missingCodeNotes(
      matched.map(({ column }) => column).filter((column) => column.type === 'numeric'),
      test,
    ),
  );

  const y = new Int32Array(test.rows).fill(-1);
  for (const row of rows) y[row] = truth.codes[row];
  return {
    ...sample,
    rowsRead: sample.rowsRead + test.rows,
    rows: concatenated(
      sharedInts,
      sample.rows,
      rows.map((row) => sample.rowsRead + row),
    ),
    lines: concatenated(sharedInts, sample.lines, test.lines),
    y: concatenated(sharedInts, sample.y, y),
    features: sample.features.map((column, j) => stacked(column, features[j], decimal)),
    testSources: sources,
    notes: [...sample.notes, ...notes],
  };
}

/** Any column of the data file, typed on `rows`, with the test file's cells after its own. */
export function withTestCells(
  column: Column,
  { derivation, rows }: Pick<Sample, 'derivation' | 'rows'>,
  test: Table,
  decimal: Decimal,
): Column {
  const derived = derivedInputs(neededFor(derivation, [column.name]), rows);
  return stacked(column, matchInputs({ features: [inputOf(column, rows)], derived }, test).features[0], decimal);
}

/** A test file is there to show how the model does on it, so a column that is unlike the training file's is still tested. */
function unlikeNotes({ column, doubt }: MatchedColumn): Note[] {
  return doubt
    ? [
        {
          code: 'unlike-training',
          columns: [column.name],
          severity: 'warning',
          message: doubt.message,
          place: doubt.place,
        },
      ]
    : [];
}

function strayNotes(matched: MatchedColumn[], test: Table): Note[] {
  const strays = matched
    .filter(({ column, census }) => column.type === 'numeric' && census.numbers < census.filled)
    .map(({ census }) => straysOf({ name: census.cells.name, census }, test));
  if (strays.length === 0) return [];
  const message = `${test.file}: not numbers, so read as missing: ${listed(
    strays.map(({ phrase }) => phrase),
    4,
  )}.`;
  return [{ code: 'not-a-number', severity: 'warning', message, place: { file: 'other', line: strays[0].line } }];
}

function stacked(upper: Column, lower: Column, decimal: Decimal): Column {
  const missing = upper.missing + lower.missing;
  if (upper.type === 'numeric' && lower.type === 'numeric') {
    return { ...upper, missing, values: concatenated(sharedFloats, upper.values, lower.values) };
  }
  if (upper.type === 'numeric' || lower.type === 'numeric') throw new TypeError('Matched columns differ in type.');
  // A word among the test file's numbers must not reorder the training levels, and so move the reference level.
  const inOrder = lower.levels.toSorted(labelOrder(lower.levels, decimal));
  const trained = new Set(upper.levels);
  const isStable = inOrder.filter((label) => trained.has(label)).every((label, level) => label === upper.levels[level]);
  const levels = isStable ? inOrder : lower.levels;
  const places = new Map(levels.map((label, level) => [label, level]));
  const moved = lower.levels.map((label) => places.get(label) ?? -1);
  const codes = concatenated(sharedInts, upper.codes, lower.codes);
  for (let i = 0; i < codes.length; i++) if (codes[i] >= 0) codes[i] = moved[codes[i]];
  return { ...upper, missing, levels, codes };
}
