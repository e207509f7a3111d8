// What a file's name says of the table in it. The reader checks that the content agrees.
import { countText } from '../text/wording';

export type FileKind = 'text' | 'gzip' | 'workbook' | 'parquet';

/** The endings of the files that menus and dialogs offer. Any other file is read as text. */
export const TABLE_ENDINGS = ['csv', 'tsv', 'csv.gz', 'tsv.gz', 'xlsx', 'xlsm', 'parquet'];

/** Excel keeps a hidden `~$churn.xlsx` beside a workbook that is open. */
export const isTableName = (name: string) =>
  !name.startsWith('~$') && TABLE_ENDINGS.some((ending) => name.toLowerCase().endsWith(`.${ending}`));

export function fileKindOf(file: string): FileKind {
  if (/\.gz$/i.test(file)) return 'gzip';
  if (/\.xls[xm]$/i.test(file)) return 'workbook';
  return /\.parquet$/i.test(file) ? 'parquet' : 'text';
}

/** Whether an editor can show the file's lines. */
export const isTextFile = (file: string) => fileKindOf(file) === 'text';

/** Whether its rows were parsed from lines of text, packed or not. */
export const hasLines = (file: string) => isTextFile(file) || fileKindOf(file) === 'gzip';

/** What a message calls a place in the file. */
export const lineWord = (file: string) => (hasLines(file) ? 'line' : 'row');

/** "line 7", or "row 7" where the file has no lines. */
export const lineName = (file: string, line: number | string) => `${lineWord(file)} ${line}`;

/** "line 7" for one cell, and "3 cells, from line 7" for more. */
export const cellsAt = (file: string, count: number, line: number) =>
  `${count > 1 ? `${countText(count)} cells, from ` : ''}${lineName(file, line)}`;

/** A file's name, with the sheet that was read. */
export const tableTitle = (file: string, sheet: string | undefined) =>
  sheet === undefined ? file : `${file} (${sheet})`;

/** The ending of a copy of the table with more columns, which is always plain text. */
export const copyEnding = (name: string) =>
  (hasLines(name) && /(?<=.)\.[^.]+$/.exec(name.replace(/\.gz$/i, ''))?.[0]) || '.csv';

/** `churn` for `churn.csv`, `churn.csv.gz` and `churn.xlsx`. */
export const tableStem = (name: string) => name.replace(/(?<=.)(\.(csv|tsv|txt)\.gz|\.[^./\\]+)$/i, '');
