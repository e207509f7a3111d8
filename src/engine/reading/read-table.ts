// The one way into a table's file, whatever its format.
import type { Config } from '../../core/config/schema';
import { asDamage, type BinaryFile, type TypedFormat } from '../../core/formats/binary-file';
import { rawRecords } from '../../core/formats/csv/records';
import type { ColumnPool } from '../../core/formats/parquet/columns';
import { cellText } from '../../core/formats/typed-cells';
import { Fault } from '../../core/problem';
import { fileKindOf, hasLines, isTextFile } from '../../core/table/file-kind';
import type { Table, TableForm } from '../../core/table/table';
import { Cancelled, paced, type TaskContext } from '../../core/task-context';
import type { Source } from '../../protocol/calls';
import type { Files } from '../ports/platform';
import { reread, type ReadFile } from '../ports/sources';
import { nextTurn } from '../ports/waiting';
import { openFile } from './open-file';
import { readText, type Reader } from './read-text';
import { openText, textChunks } from './text';

// These and their libraries are set up only when a file needs them.
const xlsx = () => import('../../core/formats/xlsx/xlsx');
const parquet = () => import('../../core/formats/parquet/parquet');

async function typedFormatOf({ name }: BinaryFile): Promise<TypedFormat> {
  return fileKindOf(name) === 'workbook' ? (await xlsx()).workbookFormat : (await parquet()).format;
}

const damage = (name: string, error: unknown) => (error instanceof Cancelled ? error : asDamage(name, error));

/** For a test file or new rows, `like` is the training table, whose names and decimal mark settle what this file leaves open. */
export async function readTable(
  reader: Reader,
  source: Source,
  csv: Config['csv'],
  context: TaskContext,
  like?: TableForm,
): Promise<Table> {
  const name = reader.files.name(source.path);
  const stage = () => paced(context, `Reading ${name}`);
  if (hasLines(name)) {
    return readText(reader, source, csv, stage, like).catch((error: unknown) => {
      // No editor can show a line of a packed file, and there is no table to show it from.
      const isUnseen = !isTextFile(name) && error instanceof Fault && error.problem.place?.file !== 'config';
      throw isUnseen ? new Fault(error.message, { fixes: error.problem.fixes }) : error;
    });
  }
  const file = await openFile(reader.files, source);
  const format = await typedFormatOf(file);
  const pool: ColumnPool = {
    leastBytes: reader.leastBytes,
    store: (parts, checkpoint) =>
      reader.pool.read(
        'columns',
        parts.map((part) => ({ ...part, file: source })),
        checkpoint,
      ),
  };
  return format
    .table(file, { csv, like, sheet: source.sheet, pool }, stage())
    .catch((error: unknown) => Promise.reject(damage(name, error)));
}

/** The cells of a table's rows as they are written, in batches. `spell` gives the text of a cell that has a type. */
export function recordsOf(files: Files, read: ReadFile, spell = cellText): AsyncGenerator<string[][]> {
  const { source, table } = read;
  async function* written() {
    const text = await openText(files, source, table.dialect.encoding, 'data');
    yield* rawRecords(text, textChunks(files, text, table.layout.dataOffset), table);
  }
  async function* spelt() {
    const file = await openFile(files, source);
    try {
      for await (const records of (await typedFormatOf(file)).records(file, table)) {
        yield records.map((cells) => cells.map((cell) => spell(cell, table.dialect.decimal)));
        await nextTurn();
      }
    } catch (error) {
      throw damage(file.name, error);
    }
  }
  return reread(files, read, hasLines(table.file) ? written() : spelt());
}

/** The sheets that could hold a table. None for a file that is no workbook. */
export async function sheetsOf(files: Files, source: Source): Promise<string[]> {
  if (fileKindOf(files.name(source.path)) !== 'workbook') return [];
  const file = await openFile(files, source);
  return (await xlsx()).sheetNames(file).catch((error: unknown) => Promise.reject(damage(file.name, error)));
}
