import { newRows, type ListChoice } from '../core/export/new-rows';
import { sum } from '../core/math/vector';
import type { FittedModel } from '../core/predict/fitted-model';
import type { ModelInputs } from '../core/predict/inputs';
import { matchTable, type MatchedTable } from '../core/predict/match';
import { Fault } from '../core/problem';
import { paced, type TaskContext } from '../core/task-context';
import type { Calls, RowsToScore } from '../protocol/calls';
import { writeWithColumns } from './export-csv';
import { fileHash } from './hashes';
import type { Files } from './ports/platform';
import type { ReadFile } from './ports/sources';
import { readFileToScore } from './second-file';
import type { TableCache } from './table-cache';

/** A model that can score another file: a saved one, or one that is yet to be fitted on a table. */
export interface RowScorer {
  classes: string[];
  positive: number | null;
  /** The share that a `topShare` rule tunes its threshold for. */
  topShare?: number;
  givesReasons: boolean;
  inputs: ModelInputs;
  /** Called only once the file's columns are known to suit. */
  fit(): Promise<FittedModel>;
  /** The name of the table that it learnt from. */
  file: string;
  /** The files that the model comes from, which no output may replace. */
  paths: string[];
  isSaved: boolean;
  /** The SHA-256 of the table that it learnt from, unless that has unsaved changes. */
  dataHash(): Promise<string | undefined>;
}

/** Reads the file like the training file, but in its own encoding, and matches its columns to the model's. */
export async function matchedRows(
  tables: TableCache,
  { classes, inputs, isSaved }: RowScorer,
  { rows, encoding, insist }: RowsToScore,
  context: TaskContext,
): Promise<ReadFile & MatchedTable> {
  const file = await readFileToScore(tables, rows, inputs.form, encoding, context);
  try {
    return { ...file, ...matchTable(inputs, classes, file.table, insist) };
  } catch (error) {
    // A saved model has no config to fix.
    throw isSaved && error instanceof Fault ? new Fault(error.message, { ...error.problem, fixes: undefined }) : error;
  }
}

export const hashIfSaved = async (files: Files, file: ReadFile) =>
  file.source.text === undefined ? fileHash(files, file) : undefined;

async function trainingRowsRemarks(files: Files, scorer: RowScorer, rows: ReadFile): Promise<string[]> {
  if (rows.table.dialect.sheet !== scorer.inputs.form.dialect.sheet) return [];
  const hash = rows.table.rows >= sum(scorer.inputs.classCounts) && (await hashIfSaved(files, rows));
  if (!hash || hash !== (await scorer.dataHash())) return [];
  return [
    'This is the table that the model learnt from, so these figures flatter it. Judge it by its held-out figures.',
  ];
}

export async function predictFile(
  files: Files,
  scorer: RowScorer,
  rows: ReadFile & MatchedTable,
  { out, ...choice }: ListChoice & { out?: string },
  context: TaskContext,
): Promise<Calls['predict']['output']> {
  const { table } = rows;
  const writing = paced(context, 'Writing the predictions');
  const { addition, summary } = newRows(
    await scorer.fit(),
    scorer.inputs,
    rows,
    choice,
    paced(context, `Scoring ${table.file}`),
    writing,
  );
  const copy = await writeWithColumns(files, rows, addition, scorer.paths, out, writing);
  // Matching has settled the decimal mark of each column that the model uses.
  const notes = table.notes.filter(({ code }) => code !== 'decimal-mark').map(({ message }) => message);
  const scoring = summary();
  const flattered = scoring.performance ? await trainingRowsRemarks(files, scorer, rows) : [];
  const remark = [...flattered, ...notes, copy.remark ?? ''].join(' ').trim() || undefined;
  return { scoring: { ...scoring, topShare: scorer.topShare, remark }, encoding: copy.encoding };
}
