import { spellingsOf } from '../core/export/script/cell-spellings';
import { pythonScript } from '../core/export/script/python';
import { quotingOf } from '../core/export/script/quoting';
import { rScript } from '../core/export/script/r';
import { scriptPlanOf } from '../core/export/script/script-plan';
import { fromUtf8 } from '../core/text/utf8';
import { bareText } from '../core/formats/typed-cells';
import type { Analysis } from '../core/report/build/analysis';
import { hasLines } from '../core/table/file-kind';
import { paced, type TaskContext } from '../core/task-context';
import type { Files } from './ports/platform';
import { refuseUnsaved, reread, type ReadFile } from './ports/sources';
import { recordsOf } from './reading/read-table';
import { openText, textChunks } from './reading/text';

async function* textOf(files: Files, { source, table }: ReadFile): AsyncGenerator<string> {
  if (!hasLines(table.file)) return;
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
      records: recordsOf(files, file, bareText),
    })),
  );
  const script = scriptPlanOf(
    analysis,
    await spellingsOf(analysis.plan, sources, paced(context, 'Writing the script')),
  );
  return language === 'r' ? rScript(script) : pythonScript(script);
}
