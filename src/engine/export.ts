import { spellingsOf } from '../core/export/script/cell-spellings';
import { pythonScript } from '../core/export/script/python';
import { quotingOf } from '../core/export/script/quoting';
import { rScript } from '../core/export/script/r';
import { scriptPlanOf } from '../core/export/script/script-plan';
import { fromUtf8 } from '../core/formats/csv/utf8';
import { Fault } from '../core/problem';
import type { Analysis } from '../core/report/build/analysis';
import { paced, type TaskContext } from '../core/task-context';
import { recordsOf } from './export-csv';
import type { Files } from './ports/platform';
import { reread, type ReadFile } from './ports/sources';
import { openText, textChunks } from './reading/text';

/** A script reads the file on disk, and a report vouches for it. */
function refuseUnsaved({ source, table }: ReadFile): void {
  if (source.text === undefined) return;
  throw new Fault(`${table.file} was fitted with unsaved changes. Save it, and then export.`);
}

/** The SHA-256 of the file that was fitted, in hex. */
export async function hashOf(files: Files, file: ReadFile): Promise<string> {
  refuseUnsaved(file);
  return files.sha256(reread(files, file, files.read(file.source.path)));
}

async function* textOf(files: Files, { source, table }: ReadFile): AsyncGenerator<string> {
  const file = await openText(files, source, table.dialect.encoding, 'data');
  for await (const chunk of textChunks(files, file, table.layout.dataOffset)) yield fromUtf8(chunk);
}

/** `read` holds the data file and any test file. The script finds them from `folder`. */
export async function exportScript(
  files: Files,
  analysis: Analysis,
  read: ReadFile[],
  language: 'r' | 'python',
  folder: string,
  context: TaskContext,
): Promise<string> {
  read.forEach(refuseUnsaved);
  const sources = await Promise.all(
    read.map(async (file) => ({
      path: files.relative(folder, file.source.path),
      folder: files.portable(folder),
      table: file.table,
      quoting: await quotingOf(reread(files, file, textOf(files, file)), file.table.dialect.delimiter),
      records: recordsOf(files, file),
    })),
  );
  const script = scriptPlanOf(
    analysis,
    await spellingsOf(analysis.plan, sources, paced(context, 'Writing the script')),
  );
  return language === 'r' ? rScript(script) : pythonScript(script);
}
