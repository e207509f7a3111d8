import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { spellingsOf } from '../core/export/script/cell-spellings';
import { pythonScript } from '../core/export/script/python';
import { quotingOf } from '../core/export/script/quoting';
import { rScript } from '../core/export/script/r';
import { scriptPlanOf } from '../core/export/script/script-plan';
import { Fault } from '../core/problem';
import type { Analysis } from '../core/report/build/analysis';
import { paced, type TaskContext } from '../core/task-context';
import { movedPath, relativePath } from '../platform/node/paths';
import { reread, type ReadFile } from '../platform/node/stamp';
import { recordsOf } from './export-csv';
import { openText, textChunks } from './reading/text';

/** A script reads the file on disk, and a report vouches for it. */
function refuseUnsaved({ source }: ReadFile): void {
  if (source.text === undefined) return;
  throw new Fault(`${path.basename(source.path)} was fitted with unsaved changes. Save it, and then export.`);
}

/** The SHA-256 of the file that was fitted, in hex. */
export async function hashOf(file: ReadFile): Promise<string> {
  refuseUnsaved(file);
  const hash = createHash('sha256');
  const read = () => createReadStream(file.source.path, { highWaterMark: 2 ** 20 });
  for await (const chunk of reread<Buffer>(file, read)) hash.update(chunk);
  return hash.digest('hex');
}

async function* textOf({ source, table }: ReadFile): AsyncGenerator<string> {
  const file = await openText(source, table.dialect.encoding, 'data');
  for await (const chunk of textChunks(file, table.layout.dataOffset)) yield chunk.toString();
}

/** A script may be shared, so it does not spell out the user's own folder. */
function withTilde(folder: string): string {
  return (movedPath(folder, os.homedir(), '~') ?? folder).replaceAll(path.sep, '/');
}

/** `files` are the data file and any test file. The script finds them from `folder`. */
export async function exportScript(
  analysis: Analysis,
  files: ReadFile[],
  language: 'r' | 'python',
  folder: string,
  context: TaskContext,
): Promise<string> {
  files.forEach(refuseUnsaved);
  const sources = await Promise.all(
    files.map(async (file) => ({
      path: relativePath(folder, file.source.path),
      folder: withTilde(path.resolve(folder)),
      table: file.table,
      quoting: await quotingOf(
        reread(file, () => textOf(file)),
        file.table.dialect.delimiter,
      ),
      records: recordsOf(file),
    })),
  );
  const script = scriptPlanOf(
    analysis,
    await spellingsOf(analysis.plan, sources, paced(context, 'Writing the script')),
  );
  return language === 'r' ? rScript(script) : pythonScript(script);
}
