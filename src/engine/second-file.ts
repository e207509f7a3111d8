// Reads a test file or a file to score. A fix to the config's `csv` keys would also change how the training file is
// read, so these files' faults offer one only where that does no harm.
import { isAscii } from '../core/formats/csv/encoder';
import { Fault, type Problem } from '../core/problem';
import { hasLines } from '../core/table/file-kind';
import type { Table, TableForm } from '../core/table/table';
import type { TaskContext } from '../core/task-context';
import type { Source } from '../protocol/calls';
import type { ReadFile } from './ports/sources';
import type { CachedFile, TableCache } from './table-cache';

const isOfEncoding = ({ fixes = [] }: Problem) => fixes.some(({ edits }) => edits[0].path.at(-1) === 'encoding');

/** The sentence that gives a fault's cause, without the advice that follows it. */
const causeOf = ({ message }: Problem) => message.replace(/ Set csv\.encoding .*/s, '');

/** Whether a table reads the same whatever `csv.encoding` says. */
const suitsAnyEncoding = (table: Table) => !hasLines(table.file) || table.layout.bom || isAscii(table);

/** A fault in the choice of a sheet, as one of the test file's key. */
function atTestSheet({ message, fixes }: Problem): Fault {
  const path = ['validation', 'sheet'];
  const moved = fixes?.map(({ title, edits }) => ({ title, edits: edits.map((edit) => ({ ...edit, path })) }));
  return new Fault(message.replace(/\.$/, ', in validation.sheet.'), { place: { file: 'config', path }, fixes: moved });
}

export function readTestFile(
  tables: TableCache,
  source: Source,
  training: Table,
  held: CachedFile[],
  context: TaskContext,
) {
  return tables.read(source, training.csv, context, training, held).catch((error: unknown) => {
    if (error instanceof Fault && error.problem.retry === 'sheet') throw atTestSheet(error.problem);
    if (!(error instanceof Fault) || !isOfEncoding(error.problem) || suitsAnyEncoding(training)) throw error;
    const { place } = error.problem;
    throw new Fault(`${causeOf(error.problem)} Save it in the same encoding as ${training.file}.`, { place });
  });
}

/** `encoding` replaces the training file's `csv.encoding`, for this file alone. */
export function readFileToScore(
  tables: TableCache,
  source: Source,
  training: TableForm,
  encoding: string | undefined,
  context: TaskContext,
): Promise<ReadFile> {
  const csv = { ...training.csv, encoding: encoding ?? training.csv.encoding };
  return tables.read(source, csv, context, { ...training, csv }).catch((error: unknown) => {
    if (!(error instanceof Fault)) throw error;
    const { problem } = error;
    const place = problem.place?.file === 'other' ? problem.place : undefined;
    if (!isOfEncoding(problem)) throw new Fault(problem.message, { place, retry: problem.retry });
    throw new Fault(`${causeOf(problem)} Name the encoding that the file was saved in.`, { place, retry: 'encoding' });
  });
}
