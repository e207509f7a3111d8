import { newRows, type ListChoice } from '../core/export/new-rows';
import { sum } from '../core/math/vector';
import { neededColumns } from '../core/predict/inputs';
import { matchTable, type MatchedTable } from '../core/predict/match';
import { Fault } from '../core/problem';
import { paced, type TaskContext } from '../core/task-context';
import type { Calls, RowsToScore } from '../protocol/calls';
import { writeWithColumns } from './export-csv';
import { hashIfSaved } from './hashes';
import type { Files } from './ports/platform';
import type { ReadFile } from './ports/sources';
import type { RowScorer } from './row-scorer';
import { readFileToScore } from './second-file';
import type { TableCache } from './table-cache';

/** Reads the file like the training file, but in its own encoding, and matches its columns to the model's. */
export async function matchedRows(
  tables: TableCache,
  { classes, inputs, isSaved }: RowScorer,
  { rows, encoding, insist }: RowsToScore,
  context: TaskContext,
): Promise<ReadFile & MatchedTable> {
  const units = neededColumns(inputs).flatMap((input) => (input.type === 'numeric' && input.unit) || []);
  const file = await readFileToScore(tables, rows, { ...inputs.form, units }, encoding, context);
  try {
    return { ...file, ...matchTable(inputs, classes, file.table, insist) };
  } catch (error) {
    // A saved model has no config to fix.
    throw isSaved && error instanceof Fault ? new Fault(error.message, { ...error.problem, fixes: undefined }) : error;
  }
}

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
