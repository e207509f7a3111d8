import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import { snapshotOf } from '../core/export/page/snapshot';
import { spellingsOf } from '../core/export/script/cell-spellings';
import { pythonScript } from '../core/export/script/python';
import { quotingOf } from '../core/export/script/quoting';
import { rScript } from '../core/export/script/r';
import { scriptPlanOf } from '../core/export/script/script-plan';
import { fromUtf8, joinedBytes, toUtf8 } from '../core/formats/csv/utf8';
import { bareText } from '../core/formats/typed-cells';
import { Fault } from '../core/problem';
import type { Analysis } from '../core/report/build/analysis';
import type { Snapshot } from '../core/report/questions';
import { hasLines } from '../core/table/file-kind';
import { paced, type TaskContext } from '../core/task-context';
import type { Calls } from '../protocol/calls';
import type { Files } from './ports/platform';
import { reread, type ReadFile } from './ports/sources';
import { recordsOf } from './reading/read-table';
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

async function* asChunks(bytes: Uint8Array): AsyncGenerator<Uint8Array> {
  yield bytes;
}

async function bytesIfThere(files: Files, path: string): Promise<Uint8Array | undefined> {
  const chunks: Uint8Array[] = [];
  try {
    for await (const chunk of files.read(path)) chunks.push(chunk.slice());
  } catch (error) {
    if (error instanceof Fault) return undefined;
    throw error;
  }
  return joinedBytes(chunks);
}

/** The config's file, if that holds the very text that was used. Otherwise the text is hashed. */
async function configInput(files: Files, text: string, path?: string): Promise<Snapshot['inputs'][number]> {
  const bytes = path === undefined ? undefined : await bytesIfThere(files, path);
  const plain = (own: string) => own.replace(/^\uFEFF/, '');
  const isSaved = bytes && plain(new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8').decode(bytes)) === plain(text);
  const sha256 = await files.sha256(asChunks(isSaved ? bytes : toUtf8(text)));
  return { role: 'Config', ...(isSaved && { file: files.name(path!) }), sha256 };
}

/** `read` holds the data file and any test file. */
export async function exportSnapshot(
  files: Files,
  analysis: Analysis,
  read: ReadFile[],
  input: Calls['snapshot']['input'],
  context: TaskContext,
): Promise<Snapshot> {
  const inputs: Snapshot['inputs'] = [];
  for (const [i, file] of read.entries())
    inputs.push({ role: i ? 'Test file' : 'Table', file: file.table.file, sha256: await hashOf(files, file) });
  inputs.push(await configInput(files, input.configText, input.configPath));
  const date = new Date().toLocaleDateString('en-GB', { dateStyle: 'long' });
  return { ...(await snapshotOf(analysis, input, context)), date, inputs };
}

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
